package urllist_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/urllist"
	"github.com/urllex/urllex/whatwg"
)

func matchAll(t *testing.T, list string, urls []string) []bool {
	t.Helper()
	builder := urllist.NewBuilder()
	if _, err := builder.Load(strings.NewReader(list)); err != nil {
		t.Fatalf("%q: %v", list, err)
	}
	var (
		parser whatwg.Parser
		tokens urllex.Tokens
		keyer  urllist.Keyer
		keys   []string
	)
	for _, url := range urls {
		href, ok := parser.ScanString(&tokens, url)
		if !ok {
			t.Fatalf("%s: %v", url, parser.Fault())
		}
		keys = append(keys, string(keyer.AppendKey(nil, href, &tokens)))
	}
	matched := make([]bool, len(urls))
	builder.Build().MatchAll(matched, keys)
	return matched
}

func TestEntries(t *testing.T) {
	for _, c := range []struct{ entry, matches, misses string }{
		{"https://a.example/x?id=1", `HTTP://u:p@A.example.:80/y/../x?id=1#top ftp://a.example:21/x?id=1 git://A.example/x?id=1 http:\\a.example\x?id=1`,
			"https://a.example/x?id=12 https://a.example/x https://a.example/X?id=1 https://www.a.example/x?id=1 https://a.example:8443/x?id=1"},
		{"a.example", "https://a.example ssh://a.example wss://a.example/#a", "https://a.example/x https://a.example/?"},
		{"a.example:443/x", "https://a.example/x http://a.example/x http://a.example:443/x", "http://a.example:4430/x"},
		{"a.example:8080/x", "https://a.example:08080/x", "https://a.example/x"},
		{"localhost:8080", "http://localhost:8080/", "http://localhost/"},
		{"u:p@a.example/x#top", "https://a.example/x", "https://a.example/"},
		{"//intranet/x", "https://intranet/x", "https://intranet/"},
		{"Bücher.example/é 1?q='", "https://xn--bcher-kva.example/%C3%A9%201?q=%27 git://bücher.example/é%201?q='", "https://bücher.example/é+1?q='"},
		{"a.example/%7e", "https://a.example/%7e", "https://a.example/~ https://a.example/%7E"},
		{"192.0.2.1/x", "http://0xc0.0.2.1/x http://[::ffff:c000:201]/x", "http://192.0.2.10/x"},
		{"[2001:DB8:0::1]:81", "http://[2001:db8::1]:81", "http://[2001:db8::1]"},
		{"magnet:?xt=1", "MAGNET:?xt=1#a", "magnet:?xt=12 other:?xt=1"},
		{"http://tel:123/", "http://tel:123/", "tel:123/"},
		{"a.example/*/x", "http://a.example/*/x", "http://a.example/y/x"},
		{"a.example/x#/*", "http://a.example/x", "http://a.example/xy"},
		{"a.example/x\u00a0", "http://a.example/x http://a.example/x%C2%A0", "http://a.example/x%20"},
		{"a.example/x\t# why", "http://a.example/x", "http://a.example/"},
		{"a.example/x ; why", "http://a.example/x", "http://a.example/"},
		{"a.example/x !.jpg", "http://a.example/x%20!.jpg", "http://a.example/x"},

		{"a.example/x/*", "http://a.example/x/ http://a.example/y/../x/1?a", "http://a.example/x http://a.example/x/../y"},
		{"a.example/.*", "http://a.example/.git", "http://a.example/git"},
		{"a.example?*", "http://a.example/? http://a.example?a", "http://a.example/"},
		{"a.example/x?id=1*", "http://a.example/x?id=1 http://a.example/x?id=12", "http://a.example/x?id=2"},
		{"https://u@A.example*", "http://a.example http://a.example:81/x http://a.example.org/", "http://www.a.example/"},
		{"bücher.example*", "http://bücher.example/x", "http://bucher.example/"},
		{"a.example.*", "http://a.example.org/ http://a.example./x", "http://a.examples/"},
		{"192.0.2.*", "http://192.0.2.77/x", "http://192.0.20.1/ http://192.0.0.2/"},
		{"[2001:DB8:*", "http://[2001:db8::1]/", "http://[2001:db9::1]/"},
		{"a.example:80*", "http://a.example:80/x http://a.example:8080/", "http://a.example:81/"},
		{"a.example:9*", "http://a.example:9000/", "http://a.example/"},
		{"data:image/*", "data:image/png,a", "data:text/plain,a"},
	} {
		matches := strings.Fields(c.matches)
		urls := slices.Concat(matches, strings.Fields(c.misses))
		for i, matched := range matchAll(t, c.entry, urls) {
			if matched != (i < len(matches)) {
				t.Errorf("%q on %s: matched is %v", c.entry, urls[i], matched)
			}
		}
	}
}

func TestBadEntries(t *testing.T) {
	for want, entries := range map[string][]string{
		"neither a scheme":  {"url", "/x", "/*", "images/a.jpg", "Note: a", "a.example:/x", "https:*", `"https://a.example/"`},
		"no name":           {`"a.example/x"`, "a.example,why", "../x"},
		"only at the end":   {"*.a.example/x", "https://a*.example/*"},
		"every URL":         {"*", ".*", "https://*", "//u@*"},
		"more than a URL":   {"a.example/x\twhy", "https://a.example/ https://b.example/"},
		"not UTF-8":         {"a.example/\xe9"},
		"over 65535":        {"https://a.example:99999/"},
		"longer than 1 MiB": {strings.Repeat("a", 1<<20)},
	} {
		for _, entry := range entries {
			_, err := urllist.NewBuilder().Load(strings.NewReader("a.example\n\n" + entry + "\n"))
			if err == nil || !strings.HasPrefix(err.Error(), "line 3") || !strings.Contains(err.Error(), want) {
				t.Errorf("%.40q: got %v, want line 3 and %q", entry, err, want)
			}
		}
	}
}

func TestLoadCountsLinesHoweverTheyArrive(t *testing.T) {
	const list = "\ufeff# a\r\n! b\r\n; c\r\r a.example/1 \r\n\ufeffa.example/2 3\na.example/4 5*"
	loaded, err := urllist.NewBuilder().Load(iotest.OneByteReader(strings.NewReader(list)))
	if want := (urllist.Loaded{Entries: 3, WithBlanks: 2, FirstWithBlank: 6}); loaded != want || err != nil {
		t.Errorf("got %+v and %v, want %+v", loaded, err, want)
	}
}

func TestListThatIsCutShortFails(t *testing.T) {
	for _, start := range []string{"a.example/x", "a.example/x\nhttps://"} {
		_, err := urllist.NewBuilder().Load(io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrUnexpectedEOF)))
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%q: got %v", start, err)
		}
	}
}

// page is a URL with no scheme, in its plainest spelling.
type page struct{ host, port, rest string }

func (p page) String() string { return p.host + p.port + p.rest }

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomPage(random *rand.Rand) page {
	p := page{pick(random, "a.test", "a.test.org", "a.tests", "b.a.test", "b.test"), pick(random, "", "", ":81", ":810"), "/"}
	for range random.IntN(5) {
		p.rest += pick(random, "a", "b", "/", "?")
	}
	return p
}

func (p page) respelled(random *rand.Rand) string {
	if p.port == "" {
		p.port = pick(random, "", "", ":80", ":443")
	}
	return pick(random, "", "", "u:p@") + pick(random, p.host, p.host, strings.ToUpper(p.host), p.host+".") + p.port + pick(random, "", "", "/.", "/x/%2e.") + p.rest
}

func TestMatchesAsALoopOverTheEntriesWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	answers := map[bool]int{}
	for range 300 {
		var list, exact, prefixes, urls, plain []string
		for range random.IntN(60) {
			p, scheme := randomPage(random), pick(random, "", "//", "https://", "FTP://", "git://")
			switch kind := random.IntN(40); {
			case kind == 0:
				list, prefixes = append(list, scheme+p.host+p.port+"*"), append(prefixes, p.host+p.port)
			case kind < 10:
				list, prefixes = append(list, scheme+p.respelled(random)+"*"), append(prefixes, p.String())
			default:
				list, exact = append(list, scheme+p.respelled(random)+pick(random, "", "#a")), append(exact, p.String())
			}
		}
		for range 200 {
			p := randomPage(random)
			urls = append(urls, pick(random, "http://", "https://", "wss://", "s3://")+p.respelled(random)+pick(random, "", "#", "#b?"))
			plain = append(plain, p.String())
		}
		for i, matched := range matchAll(t, strings.Join(list, "\n"), urls) {
			want := slices.Contains(exact, plain[i]) || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(plain[i], prefix) })
			if matched != want {
				t.Fatalf("%s: matched is %v by %q", urls[i], matched, list)
			}
			answers[want]++
		}
	}
	if min(answers[true], answers[false]) < 5000 {
		t.Errorf("the answers are too one-sided: %v", answers)
	}
}
