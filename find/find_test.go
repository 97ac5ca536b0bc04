package find

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/redact"
)

type goldenRow struct {
	Text string
	URLs []string
}

func TestGolden(t *testing.T) {
	rows := append(testkit.Rows[goldenRow](t, "find.jsonl"), []goldenRow{
		{`\u0068ttp\u003a\u002f\/a/b\u002e`, []string{"http://a/b"}},
		{`new\u0073:a.b MAILTO:\u0061@b`, []string{"news:a.b", "MAILTO:a@b"}},
		{`\\nftp://a \nftp://b \\u0068://c`, []string{"ftp://a", "ftp://b", "h://c"}},
		{`http://a/\ud83d\ude00\\b`, []string{"http://a/😀"}},
		{`\u0027http://a/b\u0027c`, []string{"http://a/b"}},
		{"\x1b[01;31m\x1b[Khttp://a \\u001b[1;4mftp://b [34mx://c", []string{"http://a", "ftp://b", "mx://c"}},
		{"http://a/{b}] http://a/[b) http://a/b\u00a0c", []string{"http://a/{b}", "http://a/", "http://a/b"}},
		{"12://a +://b news:. mailto:?! http://...", nil},
		{"http://a/b?!.", []string{"http://a/b"}},
	}...)
	padding := strings.Repeat(" ", 70)
	for _, row := range rows {
		for _, src := range []string{row.Text, padding + row.Text + padding} {
			var f Finder
			var got []string
			for m := range f.AllString(src) {
				got = append(got, string(m.Value))
				written := src[m.Start:m.End]
				if string(appendUnescaped(nil, written, false)) != string(m.Value) && string(appendUnescaped(nil, written, true)) != string(m.Value) {
					t.Errorf("%q: %q lies at %q", src, m.Value, written)
				}
			}
			if !slices.Equal(got, row.URLs) {
				t.Errorf("%q: got %q, want %q", src, got, row.URLs)
			}
			requireAllWaysAgree(t, src, 0, 1)
		}
	}
}

func TestVerdictsAndLimit(t *testing.T) {
	f := Finder{Grammar: urllex.RFC1738, MaxLength: 20}
	var got []string
	for m := range f.All([]byte("http://a/~b http://twenty-one.bytes http://twenty.bytes/")) {
		got = append(got, fmt.Sprint(m.Start, m.End, m.Tokens.Valid(), m.TooLong, string(m.URL().Host())))
	}
	if want := []string{"0 11 false falsea", "12 35 false true", "36 56 true falsetwenty.bytes"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSecretsAroundTheURL(t *testing.T) {
	for src, want := range map[string]string{
		"postgres://app:p)w@db/x":        "postgres://app:REDACTED",
		"ftp://u:12<3@h":                 "ftp://u:REDACTED",
		"GET /cb?token=https://a/b HTTP": "REDACTED",
		"(http://localhost:8080) a@b":    "http://localhost:8080",
		`"ftp:\/\/u:pw@h"`:               "ftp://u:REDACTED@h",
	} {
		got := ""
		for m := range new(Finder).AllString(src) {
			got += string(redact.AppendMasked(nil, string(m.Value), redact.Range{End: len(m.Value)}, m.AppendSecrets(nil, redact.New())))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", src, got, want)
		}
	}
}

type description struct {
	start, end     int64
	line           int
	value          string
	valid, tooLong bool
	host           urllex.Span
	secrets        string
}

func describe(m *Match, line int) description {
	host, _ := m.Tokens.Span(urllex.Host)
	d := description{m.Start, m.End, line, string(m.Value), m.Tokens.Valid(), m.TooLong, host, ""}
	if secrets := m.AppendSecrets(nil, nil); len(secrets) > 0 {
		d.secrets = fmt.Sprint(secrets)
	}
	return d
}

type chunkReader struct {
	rest string
	size int
}

func (r *chunkReader) Read(p []byte) (int, error) {
	n := copy(p[:min(len(p), r.size)], r.rest)
	r.rest = r.rest[n:]
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

// requireAllWaysAgree compares the kernels, and the stream in chunks of some size.
func requireAllWaysAgree(tb testing.TB, src string, maxLength, chunk int) (count int) {
	tb.Helper()
	all := func(f Finder) (found []description) {
		line, counted := 1, int64(0)
		for m := range f.All([]byte(src)) {
			line, counted = line+strings.Count(src[counted:m.Start], "\n"), m.Start
			found = append(found, describe(m, line))
		}
		return found
	}
	want := all(Finder{Grammar: urllex.Lenient.Generic(), MaxLength: maxLength})
	f := Finder{MaxLength: maxLength}
	var streamed []description
	s := f.NewScanner(&chunkReader{src, chunk})
	for s.Scan() {
		streamed = append(streamed, describe(s.Match(), s.Line()))
	}
	for name, got := range map[string][]description{"vector": all(f), "stream": streamed} {
		if !slices.Equal(got, want) {
			i := 0
			for i < len(got) && i < len(want) && got[i] == want[i] {
				i++
			}
			tb.Fatalf("%s, chunks of %d, %.300q:\ngot  %.80v\nwant %.80v", name, chunk, src, got[i:min(i+1, len(got))], want[i:min(i+1, len(want))])
		}
	}
	if limit := 2*(f.newCursor().maxLength+reach+ahead) + 2*readSize; cap(s.buf) > limit {
		tb.Errorf("the stream held %d bytes", cap(s.buf))
	}
	return len(want)
}

var pieces = []string{
	"http", "://", "://", ":", "/", "news", "mailto:", "example.com", "a", "S", ".", ",", "(", ")", "]", "'", `"`, " ", "\n", `\`, `\/`, `\n`,
	"@", "?pwd=", `\u003a`, `\u0073`, `\ud83d`, "\x1b[1;3m", "文", "，", "\xe3",
	"&amp;", "&quot;", "&#39;", "<a href=", "<p>", "</", "<", ">", "|", "*", "**", "_", `\x22`, `\x5C`, `\xE4`, `\u0026`, "=", ";", "‹", "u:p", "%40",
	"a-long-stretch-of-plain-bytes-to-fill-a-window",
}

func TestKernelsAndChunkingsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var src strings.Builder
	for src.Len() < 1<<20 {
		src.WriteString(pieces[random.IntN(len(pieces))])
	}
	for _, chunk := range []int{1, 37, 4096, 1 << 20} {
		for _, maxLength := range []int{0, 30} {
			if requireAllWaysAgree(t, src.String(), maxLength, chunk) < 1000 {
				t.Error("the text has too few URLs to tell")
			}
		}
	}
}

// Together these would take many minutes if the time were quadratic.
func TestHostileText(t *testing.T) {
	for _, filler := range []string{"a://", "(", "a", ".", ":", `\`, "s:", `\u0061`, "1;", "news: ", "news:.", "文", "a://b:c@d‹", "'", "a'", "&amp;", `\x5C`, "*", ",a", "(a://b_) ", "<a b='c://&amp;'"} {
		long := strings.Repeat(filler, 150_000/len(filler))
		for _, src := range []string{long + "://x y://z", "http://" + long + " y://z", "http://a" + long + " y://z"} {
			requireAllWaysAgree(t, src, 1000, 50_000)
			requireAllWaysAgree(t, src, 0, 50_000)
		}
	}
}

func TestGuardPages(t *testing.T) {
	page := testkit.Guarded(t)
	for _, start := range []string{"", "http://"} {
		for n := range 200 {
			for _, src := range [][]byte{page[:n], page[len(page)-n:]} {
				copy(src, start+strings.Repeat("a", n))
				var f Finder
				for m := range f.All(src) {
					if start == "" || int(m.End) != n {
						t.Errorf("%q: found %q", src, m.Value)
					}
				}
			}
		}
	}
}

func TestNoAllocs(t *testing.T) {
	const src = `see http://example.com/a and {"u":"https:\/\/example.org\/b"} or http://[bad`
	var f Finder
	asBytes, count := []byte(src), 0
	testkit.NoAllocs(t, "All", func() {
		for range f.All(asBytes) {
			count++
		}
		for range f.AllString(src) {
			count++
		}
	})
	if count == 0 || count%6 != 0 {
		t.Errorf("%d matches", count)
	}
}

func TestScannerDropsURLCutByError(t *testing.T) {
	broken := errors.New("broken")
	s := new(Finder).NewScanner(io.MultiReader(strings.NewReader("http://a http://cut"), iotest.ErrReader(broken)))
	first := s.Scan()
	second := s.Scan()
	if !first || second || !errors.Is(s.Err(), broken) {
		t.Errorf("last URL %q, error %v", s.Match().Value, s.Err())
	}
}

// The search skips a colon with no slash after it, unless the letter before it
// can end a scheme that is found without slashes. Those letters are written into
// internal/bytes/search and its assembly, so a new row of the table can be missed.
func TestSearchStopsAtEverySlashlessScheme(t *testing.T) {
	padding := strings.Repeat(" ", 70) // enough for the vector search
	for _, g := range []*urllex.Grammar{urllex.Lenient, urllex.Lenient.Generic()} {
		for _, row := range schemes.All {
			for _, name := range []string{row.Name, strings.ToUpper(row.Name)} {
				f := Finder{Grammar: g}
				found := len(slices.Collect(f.AllString(padding+name+":a"+padding))) == 1
				if found != row.FoundInText {
					t.Errorf("%s, kernel %s: found is %t; compare the anchors of internal/bytes/search with the table", name, g.Kernel(), found)
				}
			}
		}
	}
}

func TestScannerWithoutReader(t *testing.T) {
	for _, s := range []*Scanner{{}, new(Finder).NewScanner(nil)} {
		found := s.Scan()
		if found || s.Err() == nil || !strings.Contains(s.Err().Error(), "NewScanner") {
			t.Errorf("got %t, %v", found, s.Err())
		}
		if m := s.Match(); m.URL().Valid() || len(m.AppendSecrets(nil, nil)) > 0 || s.Line() > 1 {
			t.Errorf("got %+v on line %d", m, s.Line())
		}
	}
}

func TestFinderDefaults(t *testing.T) {
	const src = "(http://a/b)"
	for _, f := range []*Finder{nil, {MaxLength: -1}, {MaxLength: -1000}} {
		var got []string
		for m := range f.AllString(src) {
			got = append(got, string(m.Value))
		}
		s := f.NewScanner(strings.NewReader(src))
		for s.Scan() {
			got = append(got, string(s.Match().Value))
		}
		if !slices.Equal(got, []string{"http://a/b", "http://a/b"}) {
			t.Errorf("%+v: got %q", f, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, row := range testkit.Rows[goldenRow](f, "find.jsonl") {
		f.Add(row.Text, uint8(0), uint8(3))
	}
	f.Fuzz(func(t *testing.T, src string, maxLength, chunk uint8) {
		requireAllWaysAgree(t, src, int(maxLength), int(chunk)+1)
	})
}
