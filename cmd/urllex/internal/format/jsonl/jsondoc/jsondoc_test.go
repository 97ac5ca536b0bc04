package jsondoc

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// journal writes down what a walk tells, and puts the text together again.
type journal struct {
	events []string
	text   []byte
}

func (j *journal) Text(text []byte) { j.text = append(j.text, text...) }
func (j *journal) Begin(Place)      { j.events = append(j.events, "(") }
func (j *journal) End()             { j.events = append(j.events, ")") }
func (j *journal) NoRecord()        { j.events = append(j.events, "none") }

func (j *journal) Value(v Value) {
	j.Text(v.Written)
	name := []string{string(v.Written), "null", "long", "no-string", "no-array", "replaced"}[v.Kind]
	j.events = append(j.events, fmt.Sprintf("%d:%d:%s", v.Place.Line, v.Place.Col, name))
}

func (j *journal) Line(line []byte, number int, isBroken bool) bool {
	if isBroken {
		j.Text(line)
		j.events = append(j.events, fmt.Sprintf("%d:broken", number))
	}
	return isBroken
}

func options(path string) Options {
	return Options{Path: path, FirstLine: 1, MaxString: 20, IsComment: func([]byte) bool { return false }}
}

func inPieces(text string, size func() int) func() ([]byte, error) {
	return func() ([]byte, error) {
		if text == "" {
			return nil, io.EOF
		}
		piece := text[:min(len(text), size())]
		text = text[len(piece):]
		return []byte(piece), nil
	}
}

func TestWalk(t *testing.T) {
	long := strings.Repeat(`ab\"\\\u00e9\ud83d\ude00é`, 20_000)
	random := rand.New(rand.NewPCG(1, 4))
	for _, c := range []struct{ path, text, want string }{
		{"[]", `["a", null, 1, {}]`, `( 1:2:"a" ) ( 1:7:null ) ( 1:13:no-string ) ( 1:16:no-string )`},
		{".[].u", "[{\"u\":\r\n \"a\"},\n{}, 7]", `( 2:2:"a" ) ( ) ( )`},
		{"a[].b[]", `{"a":[{"b":["x","y"]},{"b":"z"},{"b":null}]}`, `( 1:13:"x" ) ( 1:17:"y" ) ( 1:28:no-array )`},
		{"a.b[].c.d", `{"a.b":[{"c.d":"x"}],"a":{"b":[{"\u0063":{"d":"y"}}]}}`, `( 1:16:"x" ) ( 1:47:"y" )`},
		{"[].NaN", `[NaN,{"x":-Infinity,"NaN":"Infinity NaN"},{"NaN":Infinity}]`, `( ) ( 1:27:"Infinity NaN" ) ( 1:50:no-string )`},
		{"[].u", `[1NaN]`, `( ) the JSON is not valid`},
		{"[].u", `[-NaN]`, `( the JSON is not valid`},
		{"[].a.b", `[{"a":{"b":"x"},"a":{}}]`, `( 1:12:"x" 0:0:replaced )`},
		{"u[]", `{"u":["a"],"u":["b"]}`, `( 1:17:"b" )`},
		{"u[]", "{\n\"u\":[\"a\"],\"u\":[]}", `( 2:6:"a" ) the JSON has a key twice`},
		{"[][]", `[["a"],[]]`, `( 1:3:"a" )`},
		{"[].1", `[["a","b"]]`, `( 1:7:"b" )`},
		{"[].k[]", `[{"k[]":"a"}]`, `( 1:9:"a" )`},
		{"u[]", `{"u":[]}`, `none`},
		{"u[]", "", ""},
		{"u[]", "{\"u\":[\"a\"]}{\"u\":[\"b\"]}\n{\n\"u\":[\"c\"]} {}", `( 1:7:"a" ) ( 1:18:"b" ) ( 3:6:"c" ) none`},
		{"u[]", "{\"u\":[\"a\"]}\n{\"u\":[\"b\",\n{\"u\":[\n{\"u\":[\"c\"]}\n{\"u", `( 1:7:"a" ) 2:broken 3:broken ( 4:7:"c" ) 5:broken`},
		{"u[]", "x\"]}\n{\"u\":[\"a\"]}", `1:broken ( 2:7:"a" )`},
		{"u[]", "{\"u\":[]}\n{\"u\": [\"a\",\n  \"b\"]}", `none ( 2:8:"a" ) ( 3:3:"b" )`},
		{"[].u", "[{\"u\":\"a\"},\n{\"u\":\"b\"}\n]", `( 1:7:"a" ) ( 2:6:"b" )`},
		{"[].u", `[{"x":"` + long + `","u":"a"}]`, fmt.Sprintf(`( 1:%d:"a" )`, len(long)+14)},
		{"[]", `["` + long + "\",\n\"a\", \"123456789012345678901\"]", `( 1:2:long ) ( 2:1:"a" ) ( 2:6:long )`},

		{"[]", `["a", "b`, `( 1:2:"a" ) ( the JSON is cut short at line 1, column 9`},
		{"[]", "[\"a\",\n \"b\" x]", `( 1:2:"a" ) ( 2:2:"b" ) the JSON is not valid at line 2, column 6`},
		{"[].u", `[{[1]}]`, `( the JSON is not valid at line 1, column 3`},
		{"[].u", `[{"x":"` + long + `\x"}]`, fmt.Sprintf(`( the JSON is not valid at line 1, column %d`, len(long)+8)},
		{"[].u", `[{"x":"` + long, fmt.Sprintf(`( the JSON is cut short at line 1, column %d`, len(long)+8)},
		{"[].u", "[" + strings.Repeat("1", 100_000), `( the number at line 1, column 2 is over the limit`},
		{"[].u", "[" + strings.Repeat(" ", 100_000), `the white space at line 1, column 2 is over the limit`},
		{"[].u", strings.Repeat("[", 20_000), `( the JSON at line 1, column 10001 is nested deeper than the limit of 10000 levels`},
		{"a[].url", `{"a":[{"uri":1},{"n":2}]}`, `( ) ( ) a[] is an object [uri n]`},
		{"a.b[]", `{"a":[1]}`, `none a is an array []`},
	} {
		for _, most := range []int{1, 9, 5000, 1 << 20} {
			var j journal
			err := Walk(options(c.path), inPieces(c.text, func() int { return 1 + random.IntN(most) }), &j)
			if miss, ok := errors.AsType[*Miss](err); ok {
				j.events = append(j.events, fmt.Sprint(miss.Reached, " is ", miss.Kind, " ", miss.Keys))
			} else if err != nil {
				j.events = append(j.events, err.Error())
			}
			got := strings.Join(j.events, " ")
			if !strings.HasPrefix(got, c.want) || err == nil && got != c.want {
				t.Fatalf("%s in %.60q, in pieces up to %d:\n got %s\nwant %s", c.path, c.text, most, got, c.want)
			}
			if !strings.HasPrefix(c.text, string(j.text)) || err == nil && len(j.text) != len(c.text) {
				t.Fatalf("%s in %.60q: the text came back as %.60q", c.path, c.text, j.text)
			}
		}
	}
}

func TestNoPartOfAnUnfinishedStringIsPassedOn(t *testing.T) {
	o := options("[]")
	o.AllStrings = true
	for _, end := range []string{"", `\x"]`, strings.Repeat("x", 30) + `"]`, strings.Repeat("x", 200_000) + `"]`} {
		var j journal
		err := Walk(o, inPieces(`[{"k":["a"]},"secret`+end, func() int { return 1000 }), &j)
		if want := `[{"k":["a"]},`; err == nil || string(j.text) != want || !slices.Contains(j.events, `1:8:"a"`) {
			t.Errorf("%.20s: got %.40q, %v, %v", end, j.text, j.events, err)
		}
	}
}

type forgetful struct{ journal }

func (*forgetful) Text([]byte) {}

func TestMemoryDoesNotGrowWithAString(t *testing.T) {
	piece := []byte(strings.Repeat("x", 1<<18))
	pieces := slices.Concat([][]byte{[]byte(`[{"x":"`)}, slices.Repeat([][]byte{piece}, 400), [][]byte{[]byte(`","u":"a"}]`)})
	var before, after runtime.MemStats
	var v forgetful
	runtime.ReadMemStats(&before)
	err := Walk(options("[].u"), func() ([]byte, error) {
		if len(pieces) == 0 {
			return nil, io.EOF
		}
		next := pieces[0]
		pieces = pieces[1:]
		return next, nil
	}, &v)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || len(v.events) != 3 || used > 16<<20 {
		t.Errorf("got %v, %v, with %d bytes for a string of 100 MiB", v.events, err, used)
	}
}

func TestURLPaths(t *testing.T) {
	const cut = `{"home":"http://h/","e":[{"u":"http://a/","h":["x","y","http://r/"]},{"u":"ftp://b/"},{"u":"ht`
	if diff := cmp.Diff([]string{"e[].u", "home"}, URLPaths([]byte(cut))); diff != "" {
		t.Error(diff)
	}
}
