package whatwg

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func mustParse(tb testing.TB, input string) URL {
	tb.Helper()
	u, err := Parse(input)
	if err != nil {
		tb.Fatalf("%q: %v", input, err)
	}
	return u
}

func TestRepairs(t *testing.T) {
	for input, want := range map[string]string{
		"https://example.com":                   "https://example.com/",
		" \tHTTP://Exam\nple.COM:080?a b#c`d\r": "http://example.com/?a%20b#c%60d",
		`https:\\example.com\a\..\%2E\b^`:       "https://example.com/b%5E",
		"http://u:p@ss@0x7f.1:0/é\xe9":          "http://u:p%40ss@127.0.0.1:0/%C3%A9%E9",
		"http://:@[0:0::FFFF:1.2.3.4]/a/..":     "http://[::ffff:102:304]/",
		"http://www.Bücher。%64e/.well-known":    "http://www.xn--bcher-kva.de/.well-known",
		`file://localhost/C|/../a`:              "file:///C:/a",
		"app://Host:1/a\\b?'":                   "app://Host:1/a\\b?'",
		"app:/a/..//b":                          "app:/.//b",
		"mailto:a b ?c":                         "mailto:a b%20?c",
	} {
		if got := mustParse(t, input).String(); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	// A ‸ marks the offset.
	for marked, want := range map[string]urllex.Reason{
		"‸": urllex.Empty, "  ‸www.example.com/a": urllex.NoScheme, "http://‸": urllex.NoHost, "http://u@‸/a": urllex.NoHost, "a://‸:1": urllex.NoHost,
		"http://‸\u00ad/": urllex.NoHost, "\thttp://a\nb‸ c/\td ": urllex.BadHost, "http://a‸%2Fb": urllex.BadHost, "a://b‸|": urllex.BadHost,
		"http://‸1.2.3.256/": urllex.BadHost, "http://‸a.1": urllex.BadHost, "http://xn--‸é-": urllex.BadHost, "http://a‸\u200db": urllex.BadHost, "file://a‸:1/": urllex.BadHost,
		"http://[1::2:‸:3]": urllex.BadIPLiteral, "http://[::1]‸a": urllex.BadIPLiteral, "http://[‸v1.a]": urllex.BadIPLiteral, "http://[::1‸": urllex.BadIPLiteral,
		"http://a:8‸x": urllex.BadPort, "http://a:‸65536/": urllex.BadPort, "http://‸" + strings.Repeat("é", 3000): urllex.TooLong,
	} {
		_, err := Parse(strings.Replace(marked, "‸", "", 1))
		fault, _ := errors.AsType[Fault](err)
		if fault.Reason != want || fault.Offset != strings.Index(marked, "‸") || fault.Message() == "" {
			t.Errorf("%.40q: got %s, %v", marked, fault.Reason, err)
		}
	}
}

var (
	starts = []string{
		"https://", "http://", "https://example.com", "http://example.com/", "HTTP://", "https://Example.COM", "ws://a", "ftp://a.b", "http:",
		"file://", "file:///", "file:", "app://", "app:", "blob:", "//", "/", "",
	}
	pieces = []string{
		"a", "example", "Z", "0", "0x", "1", "08", "255", "256", ".", ".", "..", "%2e", "%2E", "-", "_", "/", "/", "/", `\`, "?", "#", ":", ":80", ":443",
		":65535", "@", "%41", "%", "C:", "c|", "localhost", "xn--", "[::1]", "[1:0::1.2.3.4]", "[", "]", " ", "\t", "\n", "\x00", "\x7f", "é", "。", "ß",
		`"`, "'", "<", "^", "`", "{", "|", "1.2.3.4", "twenty-bytes-of.name",
	}
	bases = []string{"https://u:p@example.org:1/a/b?c#d", "file://host/C:/a", "file:///a/b?c", "app://host", "app:/.//a/b", "app:opaque?a"}
)

func randomURL(random *rand.Rand) string {
	url := starts[random.IntN(len(starts))]
	for range random.IntN(9) {
		url += pieces[random.IntN(len(pieces))]
	}
	return url
}

// requireWaysAgree holds the shorter ways against the whole algorithm.
// It returns which way the input took.
func requireWaysAgree(tb testing.TB, base URL, input string) (way string) {
	fast, full := Parser{Base: base}, Parser{Base: base}
	var tokens, want urllex.Tokens
	href, ok := fast.Scan(&tokens, []byte(input))
	if ok != full.parse(input) || ok != tokens.Valid() || ok && string(href) != string(full.out) {
		tb.Fatalf("%q on %q: got %q, %t; the whole algorithm gives %q, %v", input, base, href, ok, full.out, full.fault)
	}
	if !ok {
		if fault := fast.Fault(); fault != full.fault || fault.Offset < 0 || fault.Offset > len(input) {
			tb.Fatalf("%q on %q: got %v, want %v", input, base, fault, full.fault)
		}
		return "fault"
	}

	// The tokens are those of the result, which a browser would leave as it is.
	full.parse(string(href))
	again := full.out
	browser.Href.Scan(&want, again)
	if string(again) != string(href) && !strings.HasPrefix(string(href), "file:") {
		tb.Fatalf("%q on %q: %q becomes %q", input, base, href, again)
	}
	for k := urllex.Scheme; k <= urllex.Fragment && string(again) == string(href); k++ {
		gotSpan, gotOK := tokens.Span(k)
		wantSpan, wantOK := want.Span(k)
		if gotOK != wantOK || gotOK && gotSpan != wantSpan {
			tb.Fatalf("%q: the %s is %v, want %v", href, k, gotSpan, wantSpan)
		}
	}
	switch {
	case scanPlain(&tokens, input):
		return "plain"
	case scanOther(new(urllex.Tokens), input):
		return "other"
	case fast.mend(&tokens, input):
		return "mended"
	}
	return "standard"
}

func TestShortcutsAgreeWithTheWholeAlgorithm(t *testing.T) {
	random, ways := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 60_000 {
		var base URL
		if random.IntN(4) == 0 {
			base = mustParse(t, bases[random.IntN(len(bases))])
		}
		ways[requireWaysAgree(t, base, randomURL(random))]++
	}
	for _, way := range []string{"plain", "other", "mended", "standard", "fault"} {
		if ways[way] < 1000 {
			t.Errorf("only %d inputs went the %s way", ways[way], way)
		}
	}
}

func TestEveryByteInEveryPart(t *testing.T) {
	for _, url := range []string{
		"https://www.example.com:8443/a/b.html?key=value#part", "rtsp://u:p@Host:554/a/.?b#c", "file:///C:/a?b#c", "news:a?b#c",
	} {
		for pos := range len(url) + 1 {
			for b := range 256 {
				requireWaysAgree(t, URL{}, url[:pos]+string([]byte{byte(b)})+url[pos:])
				requireWaysAgree(t, URL{}, url[:max(pos-1, 0)]+string([]byte{byte(b)})+url[pos:])
			}
		}
	}
}

func TestCheapRepairsTakeTheShortWay(t *testing.T) {
	for input, want := range map[string]string{
		"https://example.com/a?b#c": "plain", "http://192.0.2.1:8080/.well-known/a..b": "plain",
		"https://example.com": "mended", "https://example.com?a": "mended", "HTTPS://Example.COM/A": "mended",
		"file:///C:/a": "other", "mailto:a@b.example": "other", "rtsp://u:p@192.0.2.1:554": "other",
		"https://example.com/a b/é": "mended", "https://example.com/a/../b": "mended",
	} {
		if got := requireWaysAgree(t, URL{}, input); got != want {
			t.Errorf("%q went the %s way, not the %s one", input, got, want)
		}
	}
}

func TestNoCopyAndNoAllocs(t *testing.T) {
	p := Parser{Base: mustParse(t, bases[0])}
	var tokens urllex.Tokens
	plain := []byte("https://example.com/a?b")
	if href, _ := p.Scan(&tokens, plain); &href[0] != &plain[0] {
		t.Error("a plain URL was copied")
	}
	random := rand.New(rand.NewPCG(3, 4))
	var inputs [][]byte
	for range 2000 {
		if input := randomURL(random); !strings.ContainsAny(input, "é。ß%") {
			inputs = append(inputs, []byte(input))
		}
	}
	testkit.NoAllocs(t, "Scan", func() {
		for _, input := range inputs {
			p.Scan(&tokens, input)
		}
		_, _ = Parse("mailto:a@example.com")
		u, _ := Parse("https://example.com/a?b")
		_ = u.Origin()
	})
}

// Each of these would take minutes if the time were quadratic.
func TestHostileInput(t *testing.T) {
	for _, start := range []string{"http://", "http://a/", "file:", "app:/"} {
		for _, filler := range []string{"/", "/.a", "/..", "a/../", "@", ":", ".", "0", "%", "\t", "é", "[", "<\u0338"} {
			requireWaysAgree(t, URL{}, start+strings.Repeat(filler, 100_000))
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, start := range starts {
		f.Add(start+pieces[i], uint8(i))
	}
	f.Fuzz(func(t *testing.T, input string, base uint8) {
		requireWaysAgree(t, URL{}, input)
		requireWaysAgree(t, mustParse(t, bases[int(base)%len(bases)]), input)
	})
}

func TestMixedLabels(t *testing.T) {
	for _, host := range []string{"xn--ü-", "XN--übcher-kva.com", "ｘｎ--ü-", "xn－﹣ü－", "xn--ü-\u00ad", "a。\u200bxn--ü-"} {
		if u, err := Parse("http://" + host); err == nil {
			t.Errorf("%+q is taken for %s", host, u)
		}
	}
	// This label is ASCII once it is mapped.
	if u, err := Parse("http://ｘｎ--bcher-kva\u00ad.ü-a"); err != nil || u.Host() != "xn--bcher-kva.xn---a-wka" {
		t.Errorf("got %s, %v", u, err)
	}
}

func TestBaseOfAnotherGrammar(t *testing.T) {
	var tokens urllex.Tokens
	urllex.RFC3986.ScanString(&tokens, "file://h")
	u, err := URL{urllex.NewURL("file://h", &tokens)}.Resolve("/a")
	if err != nil || u.String() != "file://h/a" {
		t.Errorf("got %s, %v", u, err)
	}
}
