package redact

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/dev/testkit"
)

// requireSound checks that all ways to redact agree, that twice equals once, and
// that nothing changes outside the ranges that are reported.
func requireSound(tb testing.TB, r *Redactor, input string, chunk int) string {
	tb.Helper()
	var pieced []byte
	pos := 0
	for i, hidden := range r.AppendRanges(nil, input) {
		if hidden.Start >= hidden.End || i > 0 && hidden.Start <= pos {
			tb.Fatalf("%.200q: range %v is empty, or does not lie after %d", input, hidden, pos)
		}
		pieced = r.AppendMask(append(pieced, input[pos:hidden.Start]...), input[hidden.Start:hidden.End])
		pos = hidden.End
	}
	once := string(pieced) + input[pos:]
	for name, got := range map[string]string{
		"String": r.String(input), "twice": r.String(once),
		"Append": string(r.Append(nil, []byte(input))), "Writer": throughWriter(tb, r, input, chunk),
	} {
		if got != once {
			tb.Fatalf("%.200q\nonce: %.200q\n%s: %.200q", input, once, name, got)
		}
	}
	if again := r.AppendRanges(nil, once); len(again) > 0 {
		tb.Fatalf("%.200q: its redaction %.200q has secrets at %v", input, once, again)
	}
	return once
}

func testRedactors(tb testing.TB) []*Redactor {
	strict, err := Policy{
		SecretKeys: []string{"a*"}, KeepOnly: []string{"b"}, SecretPaths: []string{"/a/{secret}"}, HideUser: true, HashKey: []byte("k"),
	}.NewRedactor()
	if err != nil {
		tb.Fatal(err)
	}
	return []*Redactor{nil, strict}
}

var pieces = []string{
	"://", "://", ":", "@", "/", "/a/", "?", "&", "#", ";", "=", "token=", "?token=", "&key=", "80", "a", "b", "n", "0123456789abcdef",
	"[", "]", "(", ")", "{", "}", "'", "'", "<", ">", "</", "|", "*", "_", "`", ",", ".", " ", "\n", `"`, "，", "\u00a0",
	`\`, `\\`, `\/`, `\n`, `\u0040`, `\x22`, `\x5C`, `\ud83d`, "&amp;", "&quot;", "&#39;", "%", "%3D", "%26", "%40", "%253D", "%22", "%2F",
	"@tcp(", "jdbc:oracle:thin:", "eyJhbGciOiJ.ey.", "api.telegram.org/bot", Mask, "-0123456789ab", "://a", "@a.b", "//",
	`parse "`, `": `, `invalid URL escape "`, `port ":`, `" after host`, ` token="`, `"token":"`, "Authorization: Basic ", "${A}", " pass=1", "](",
	": invalid port ", `""`, "'token':", "'token': '", `"authorization":["Bearer `, "x://a:1/", "@a:80",
}

func randomText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(20) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestRandomText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range testRedactors(t) {
		for range 20_000 {
			input := randomText(random)
			requireSound(t, r, input, 1+random.IntN(9))
			once := string(r.AppendMasked(nil, input, Range{0, len(input)}, r.AppendURLRanges(nil, input)))
			if again := r.AppendURLRanges(nil, once); len(again) > 0 {
				t.Fatalf("%q as one URL: its redaction %q has secrets at %v", input, once, again)
			}
		}
	}
}

// record is a JSON document that may hold another as a string.
type record struct {
	Before, After string
	Count         int
	Inner         string `json:",omitempty"`
}

func TestJSONKeepsItsStructure(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, r := range testRedactors(t) {
		for range 3000 {
			depth, escapesSlashes := 1+random.IntN(6), random.IntN(2) == 0
			document := ""
			for level := range depth {
				encoded, _ := json.Marshal(record{randomText(random), randomText(random), level, document})
				document = string(encoded)
				if escapesSlashes {
					document = strings.ReplaceAll(document, "/", `\/`)
				}
			}
			rest := r.String(document)
			for level := depth - 1; level >= 0; level-- {
				var got record
				decoder := json.NewDecoder(strings.NewReader(rest))
				decoder.DisallowUnknownFields()
				if err := decoder.Decode(&got); err != nil || got.Count != level {
					t.Fatalf("%s\nhas at level %d\n%s\n%v", document, level, rest, err)
				}
				rest = got.Inner
			}
		}
	}
}

// Escaping a text as JSON, however often, changes nothing about what is hidden in it.
func TestJSONHidesWhatItsTextWould(t *testing.T) {
	var r Redactor
	for _, row := range testkit.Rows[goldenRow](t, "redact.jsonl") {
		input, want := row.Input+"\nnext", row.Redacted+"\nnext"
		for range 8 {
			encodedInput, _ := json.Marshal([]string{input})
			encodedWant, _ := json.Marshal([]string{want})
			input, want = string(encodedInput), string(encodedWant)
			if diff := cmp.Diff(want, r.String(input)); diff != "" {
				t.Fatalf("%s:\n%s", row.Input, diff)
			}
		}
	}
}

// Each of these would take minutes if the time were quadratic.
func TestHostileText(t *testing.T) {
	for _, filler := range []string{
		"://", "://[", "://:", "://a:1/", "?token=", "?", "=", "@", `\`, `\n@`, "://a:b@", "://h:1?token=/&", "a://b:c@d‹", "'?token=a' ",
		"%3D", "%253D", "a:", "a:'@tcp(", "jdbc:oracle:", "-eyJ", "eyJhbGciOiJ.", "/a/", "/", "1/", ";key={", "key=*&", "( @",
		`://a\nb:`, "://a:b@c/", "=//", "@a.b?", "/a/.", "/a/..", "ws:", "=xoxb-", "=ghp_", "&token=a", "%26sig", "@/", "//a/@", `\u0026`, "&#38;",
		"api.telegram.org/../", "hooks.slack.com/../",
		`parse "`, `parse \"a`, `token="a `, `token=&quot;a`, "](/，", "</，", "[/，", "://a:1,b", "=sk-",
		"x://a:b: invalid port ", `parse ""a`, "'token':'", "'token': '", "x://a:1/", "?token=a，a", "%41",
	} {
		for _, r := range testRedactors(t) {
			requireSound(t, r, strings.Repeat(filler, 100_000/len(filler))+"@", 1<<16)
		}
	}
}

func FuzzRedact(f *testing.F) {
	for _, row := range testkit.Rows[goldenRow](f, "redact.jsonl") {
		f.Add(row.Input, uint8(3))
	}
	redactors := testRedactors(f)
	f.Fuzz(func(t *testing.T, input string, chunk uint8) {
		for _, r := range redactors {
			requireSound(t, r, input, int(chunk)+1)
		}
	})
}
