package find

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/urllex/urllex/redact"
)

// requireFinds holds a whole text, and a stream of single bytes, to the same values.
func requireFinds(t *testing.T, f *Finder, text string, want ...string) {
	t.Helper()
	var whole, streamed []string
	for m := range f.All([]byte(text)) {
		whole = append(whole, string(m.Value))
	}
	for s := f.NewScanner(iotest.OneByteReader(strings.NewReader(text))); s.Scan(); {
		streamed = append(streamed, string(s.Match().Value))
	}
	if !slices.Equal(whole, want) || !slices.Equal(streamed, want) {
		t.Errorf("%.80q: got %.80q, and %.80q from a stream; want %.80q", text, whole, streamed, want)
	}
}

func TestSquareBracketsAndComments(t *testing.T) {
	long := "https://a.example/?q=[" + strings.Repeat("1,", longestLabelWord) + "1]"
	for text, want := range map[string]string{
		"https://a.example:8443[site]":             "https://a.example:8443",
		"ftp://me@a.example[files]":                "ftp://me@a.example",
		"mailto:ann@a.example[Ann]":                "mailto:ann@a.example",
		`<a href="https://a.example/s?q=[a&p=2">`:  "https://a.example/s?q=[a&p=2",
		"http://u[1]:pw@a.example/x":               "http://u[1]:pw@a.example/x",
		"http://[::1][site]":                       "http://[::1]",
		"https://a.example[ann@b.example]":         "https://a.example",
		"https://a.example/b[":                     "https://a.example/b",
		"https://a.example/b?c=1[see, here] now":   "https://a.example/b?c=1",
		"https://a.example/b[[1] c":                "https://a.example/b",
		`{"a":"https://a.example/3[the\ndocs]"}`:   "https://a.example/3",
		"https://a.example/b[1][the docs]":         "https://a.example/b[1]",
		"https://a.example/?a[0][b[1]]=1 c":        "https://a.example/?a[0][b[1]]=1",
		"http://[::1]:80/a and [b]":                "http://[::1]:80/a",
		"ftp://u:p@[::1]/":                         "ftp://u:p@[::1]/",
		long + " c":                                long,
		"<!--https://a.example/b.-->":              "https://a.example/b",
		"https://a.example/b--->":                  "https://a.example/b-",
		`\u003c!-- https://a.example/b--\u003e`:    "https://a.example/b",
		"&lt;!-- https://a.example/b?c=1--&gt;":    "https://a.example/b?c=1",
		"<https://a.example/b-->":                  "https://a.example/b--",
		"<!-- https://a.example/a--b/c-- and --> ": "https://a.example/a--b/c--",
	} {
		requireFinds(t, new(Finder), text, want)
	}
	// This would take minutes if each '[' were a new look to the word's end.
	for _, filler := range []string{"[", "a://b/[", "[]"} {
		for range new(Finder).AllString("a://b/" + strings.Repeat(filler, 1<<20/len(filler))) {
			continue
		}
	}
}

func TestWWWLinks(t *testing.T) {
	f := &Finder{DefaultScheme: "https"}
	for text, want := range map[string][]string{
		"www.example.com": {"https://www.example.com"},
		"See WWW.Example.co.uk/a?b=1, or (www.example.org:81).":                                                  {"https://WWW.Example.co.uk/a?b=1", "https://www.example.org:81"},
		"http://www.a.example and www.b.example/?u=http://c.d/e":                                                 {"http://www.a.example", "https://www.b.example/?u=http://c.d/e"},
		`{"t":"Site:\nwww.a.example\/b"}`:                                                                        {"https://www.a.example/b"},
		"网站：www.bücher.example。**www.a.example**":                                                                {"https://www.bücher.example", "https://www.a.example"},
		"[docs](www.a.example/b) www.a.example[site]":                                                            {"https://www.a.example/b", "https://www.a.example"},
		"awww.so.cute /var/www.old.d ann@www.a.example www.ann@b.example a.www.b.example www. www.end. www.a..b": nil,
	} {
		requireFinds(t, f, text, want...)
	}
	requireFinds(t, new(Finder), "www.example.com")
	for n := wwwStretch - 6; n < wwwStretch+2; n++ {
		requireFinds(t, f, strings.Repeat(" ", n)+"www.a.example http://b", "https://www.a.example", "http://b")
	}
}

func TestWWWLinkKeepsItsPlaceAndSecrets(t *testing.T) {
	const text = "at (www.a.example/?token=abc) now"
	f := Finder{DefaultScheme: "http"}
	var got []string
	for m := range f.AllString(text) {
		value := string(m.Value)
		masked := redact.AppendMasked(nil, value, redact.Range{End: len(value)}, m.AppendSecrets(nil, nil))
		got = append(got, text[m.Start:m.End], string(m.URL().Host()), string(masked))
	}
	if want := []string{"www.a.example/?token=abc", "www.a.example", "http://www.a.example/?token=REDACTED"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
