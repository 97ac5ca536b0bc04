package domain

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/idna"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/host/suffix"
)

func TestAppendRegistered(t *testing.T) {
	for host, want := range map[string]string{
		"WWW.Example.co.uk": "example.co.uk", "example.com.": "example.com", "a.b.github.io": "b.github.io",
		"www.例子.公司.cn": "xn--fsqu00a.xn--55qx5d.cn", "co.uk": "", "localhost": "", "a..com": "",
		"192.0.2.1": "", "[::1.2.3.4]": "", "": "",
		"192.0.2.1.": "", "192.0.2.%31": "", "192.0.2%2E1%2e": "", "a.b%31": "a.b1",
	} {
		u, _ := urllex.Parse(urllex.Lenient, "x://"+host+"/")
		if got := string(AppendRegistered([]byte(">"), u)); got != ">"+want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}

func TestHostInPathToken(t *testing.T) {
	for src, want := range map[string]string{
		"wss://u@www.example.com:8443/s.org": "example.com", "x://192.0.2.1/": "", "x:www.example.com": "", "mailto:a@example.com": "",
	} {
		u, err := urllex.Parse(urllex.RFC1738, src)
		if got := string(AppendRegistered(nil, u)); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", src, got, err, want)
		}
	}
}

func TestCases(t *testing.T) {
	type row struct {
		URL  string `json:"url"`
		Want string `json:"registered_domain"`
	}
	for _, c := range testkit.Rows[row](t, "domain.jsonl") {
		if got := string(AppendRegistered(nil, urllex.MustParse(urllex.Lenient, c.URL))); got != c.Want {
			t.Errorf("%s: got %q, want %q", c.URL, got, c.Want)
		}
	}
}

func TestTheListsOwnCases(t *testing.T) {
	count := 0
	for _, line := range testkit.SharedLines(t, "conformance/public-suffix-tests.txt") {
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		host, expected, _ := strings.Cut(strings.ReplaceAll(line, "null", ""), " ")
		want, err := idna.ToASCII(expected)
		got := string(AppendRegistered(nil, urllex.MustParse(urllex.Lenient, "x://"+host+"/")))
		if got != want || err != nil {
			t.Errorf("%s: got %q, want %q (%v)", host, got, want, err)
		}
		count++
	}
	if count < 70 {
		t.Errorf("only %d cases", count)
	}
}

func TestParts(t *testing.T) {
	for _, c := range []struct {
		host  string
		rules Rules
		want  string // subdomain, registered domain, public suffix and Unicode host
	}{
		{"a.b.Example.co.uk.", AllRules, "a.b|example.co.uk|co.uk|a.b.example.co.uk."},
		{"a.b.pages.dev", AllRules, "a|b.pages.dev|pages.dev|a.b.pages.dev"},
		{"a.b.pages.dev", ICANNOnly, "a.b|pages.dev|dev|a.b.pages.dev"},
		{"a.www.ck", ICANNOnly, "a|www.ck|ck|a.www.ck"},
		{"co.uk", AllRules, "||co.uk|co.uk"},
		{"localhost", AllRules, "||localhost|localhost"},
		{".example.com", AllRules, "|||.example.com"},
		{"WWW.xn--bcher-kva.de", AllRules, "www|xn--bcher-kva.de|de|www.bücher.de"},
		{"xn--0.example.com", AllRules, "xn--0|example.com|com|xn--0.example.com"},
		{"www.e" + strings.Repeat("%C2%AD", 500) + "xample.com", AllRules, "www|example.com|com|www.example.com"},
		{"0x7f.1", AllRules, "|||127.0.0.1"},
		{"[0:0::1]", AllRules, "|||[::1]"},
		{"example.0x1", AllRules, "|||"},
		{"a%2Fb.example.com", AllRules, "|||"},
	} {
		u := urllex.MustParse(urllex.Lenient, "http://"+c.host+"/")
		got := append(AppendSubdomain(nil, u, c.rules), '|')
		got = append(AppendRegisteredBy(got, u, c.rules), '|')
		got = append(AppendPublicSuffix(got, u, c.rules), '|')
		got = AppendUnicodeHost(got, u)
		if string(got) != c.want {
			t.Errorf("%s: got %s, want %s", c.host, got, c.want)
		}
	}
}

func TestPlainHostsAgreeWithTheHostParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields(". . . . . com co uk ck www pages dev 1 0x 0x1 09 f - _ xn-- A %2e %31 ü a-long-label")
	for range 50_000 {
		host := ""
		for range 1 + random.IntN(8) {
			host += pieces[random.IntN(len(pieces))]
		}
		u := urllex.MustParse(urllex.Lenient, "x://"+host+"/"+strings.Repeat("p", random.IntN(40)))
		part, rules := suffix.Part(random.IntN(3)), Rules(random.IntN(2))
		got, want := appendPart(nil, &u, part, rules), appendPartOfAny(nil, host, part, rules)
		if string(got) != string(want) {
			t.Fatalf("part %d of %s: got %q, want %q", part, host, got, want)
		}
	}
}

func TestASCIIHostsAllocateNothing(t *testing.T) {
	buf := make([]byte, 0, 100)
	for _, host := range []string{"www.example.co.uk", "WWW.%65xample.com", "192.0.2.1", "[::1]"} {
		u := urllex.MustParse(urllex.Lenient, []byte("http://"+host+"/"))
		testkit.NoAllocs(t, host, func() {
			AppendRegistered(buf, u)
			AppendUnicodeHost(buf, u)
		})
	}
}

func TestSplitHost(t *testing.T) {
	for host, want := range map[string]Parts{
		"a.b.example.co.uk":      {"a.b", "example.co.uk", "co.uk"},
		"WWW.Example.com.:8443":  {"www", "example.com", "com"},
		"bücher.de:":             {"", "xn--bcher-kva.de", "de"},
		"localhost:80":           {"", "", "localhost"},
		"a.b.pages.dev":          {"a", "b.pages.dev", "pages.dev"},
		"192.0.2.1:80":           {},
		"[::1]:80":               {},
		"::1":                    {},
		"example.com:http":       {},
		"https://example.com:80": {},
		"":                       {},
	} {
		if got := SplitHost(host, AllRules); got != want || SplitHost([]byte(host), AllRules) != want {
			t.Errorf("%q: got %+v, want %+v", host, got, want)
		}
	}
	testkit.NoAllocs(t, "a plain host", func() { SplitHost("www.example.com:8443", ICANNOnly) })
}

func TestStringsAreWhatIsAppended(t *testing.T) {
	for _, url := range []string{"https://a.b.pages.dev/", "http://WWW.xn--bcher-kva.co.uk./", "http://192.0.2.1/", "s3://www.example.com/", "mailto:a@b.example"} {
		src := []byte(url)
		u := urllex.MustParse(urllex.RFC3986, src)
		want := []string{
			string(AppendRegistered(nil, u)), string(AppendRegisteredBy(nil, u, ICANNOnly)), string(AppendPublicSuffix(nil, u, AllRules)),
			string(AppendSubdomain(nil, u, ICANNOnly)), string(AppendUnicodeHost(nil, u)),
		}
		got := []string{Registered(u), RegisteredBy(u, ICANNOnly), PublicSuffix(u, AllRules), Subdomain(u, ICANNOnly), UnicodeHost(u)}
		clear(src)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}
