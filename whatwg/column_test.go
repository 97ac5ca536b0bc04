package whatwg

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func newColumns(rows int) *Columns {
	return &Columns{Valid: make([]bool, rows), Href: make([][]byte, rows), Tokens: make([]urllex.Tokens, rows), Fault: make([]Fault, rows)}
}

func describe(href string, t *urllex.Tokens) string {
	u := urllex.NewURL(href, t)
	parts := []string{href}
	for k := urllex.Scheme; k <= urllex.Fragment; k++ {
		parts = append(parts, fmt.Sprint(u.Has(k), u.Token(k)))
	}
	return strings.Join(parts, " ")
}

func TestScanColumnAndScanStringAreScan(t *testing.T) {
	random := rand.New(rand.NewPCG(31, 32))
	var buf []byte
	var starts, ends []int32
	for i := range 20_000 {
		url := randomURL(random)
		if i%3 != 0 { // the search for dots covers runs of plain URLs
			url = "https://a.example/b" + []string{"", "", "/", "/.", "/..", "/%2e", "/.a", "?/./"}[random.IntN(1+i/400%8)]
		}
		starts = append(starts, int32(len(buf)))
		buf = append(buf, url...)
		ends = append(ends, int32(len(buf)))
		buf = append(buf, []string{"", "", "\n", ".", "/"}[random.IntN(5)]...)
	}
	for _, base := range []URL{{}, mustParse(t, bases[0])} {
		single, bulk := Parser{Base: base}, Parser{Base: base}
		out, bare := newColumns(len(starts)), Columns{Href: make([][]byte, len(starts))}
		wantValid := new(Parser{Base: base}).ScanColumn(&bare, buf, starts, ends)
		valid := bulk.ScanColumn(out, buf, starts, ends)
		if valid != wantValid {
			t.Errorf("%d are valid with all columns, and %d with one", valid, wantValid)
		}
		for i := range starts {
			var tokens, ofString urllex.Tokens
			url := buf[starts[i]:ends[i]]
			asString, _ := single.ScanString(&ofString, string(url))
			href, ok := single.Scan(&tokens, url)
			want, wantFault := describe(string(href), &tokens), Fault{}
			if ok {
				valid--
			} else {
				wantFault = single.Fault()
			}
			got := describe(string(out.Href[i]), &out.Tokens[i])
			if got != want || out.Valid[i] != ok || out.Fault[i] != wantFault || string(bare.Href[i]) != string(href) {
				t.Fatalf("%q: got %s, %v; want %s, %v", url, got, out.Fault[i], want, wantFault)
			}
			if got := describe(asString, &ofString); got != want {
				t.Fatalf("%q as a string: got %s, want %s", url, got, want)
			}
		}
		if valid != 0 {
			t.Errorf("the count of valid URLs is off by %d", valid)
		}
		random.Shuffle(len(starts), func(i, j int) {
			starts[i], starts[j] = starts[j], starts[i]
			ends[i], ends[j] = ends[j], ends[i]
		})
	}
}

func TestScanColumnAllocatesNothingOnceGrown(t *testing.T) {
	var parser Parser
	buf, out := []byte("https://a.example/HTTP://B.example/../cnope"), newColumns(3)
	testkit.NoAllocs(t, "ScanColumn", func() { parser.ScanColumn(out, buf, []int32{0, 18, 39}, []int32{18, 39, 43}) })
	if got := fmt.Sprintf("%s", out.Href); got != "[https://a.example/ http://b.example/c ]" {
		t.Errorf("got %s", got)
	}
}

func TestURLAsText(t *testing.T) {
	var page struct{ Link, None URL }
	if err := json.Unmarshal([]byte(`{"Link": "HTTP://Example.com:80/a b", "None": ""}`), &page); err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(page)
	if want := `{"Link":"http://example.com/a%20b","None":""}`; string(encoded) != want || err != nil || page.Link.Path() != "/a%20b" {
		t.Errorf("got %s, %v; want %s", encoded, err, want)
	}
	err = json.Unmarshal([]byte(`{"Link": "http://a:b"}`), &page)
	if fault, _ := errors.AsType[Fault](err); fault.Reason != urllex.BadPort || page.Link.Host() != "example.com" {
		t.Errorf("a bad URL gave %v, and left %v", err, page.Link)
	}
}

func TestFaultIsALexerFaultToo(t *testing.T) {
	_, err := Parse("http://a:8x")
	fault, ok := errors.AsType[urllex.Fault](fmt.Errorf("reading: %w", err))
	if !ok || fault.Offset != 10 || fault.Reason != urllex.BadPort || fault.Part != urllex.Port || fault.Message() != "the port is not a number" {
		t.Errorf("got %+v, %t", fault, ok)
	}
}

func TestScanColumnNamesTheBadRow(t *testing.T) {
	starts, ends := make([]int32, 400), make([]int32, 400)
	ends[300] = 2
	defer func() {
		if got, want := recover(), "whatwg: ScanColumn: URL 300 is buf[0:2], and buf has 1 bytes"; got != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}()
	new(Parser).ScanColumn(&Columns{}, []byte("a"), starts, ends)
}
