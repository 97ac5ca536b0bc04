package urlutil

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func parse(tb testing.TB, g *urllex.Grammar, src string) urllex.URL[string] {
	tb.Helper()
	u, err := urllex.Parse(g, src)
	if err != nil {
		tb.Fatalf("%s: %v", src, err)
	}
	return u
}

func TestQuery(t *testing.T) {
	const query = "b=1&a=2;c=3&&b=%zz=&flag&my+k%65y=v"
	var got []string
	for key, value := range Pairs(query) {
		got = append(got, key+"|"+value)
	}
	if want := []string{"b|1", "a|2;c=3", "|", "b|%zz=", "flag|", "my+k%65y|v"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for key, want := range map[string]string{"b": "1 true", "my key": "v true", "flag": " true", "fla": " false", "c": " false"} {
		if value, found := Lookup(query, key); fmt.Sprint(value, " ", found) != want {
			t.Errorf("%s: got %q, %t", key, value, found)
		}
	}
}

func TestPaths(t *testing.T) {
	for path, want := range map[string]string{
		"": `[] `, "/": `[""] `, "/a%2Fb//c.tar.gz": `["a%2Fb" "" "c.tar.gz"] gz`, "a@b.c": `["a@b.c"] `,
		"/a.b/c": `["a.b" "c"] `, "/.profile": `[".profile"] `, "/f.txt;type=a": `["f.txt;type=a"] txt`,
	} {
		if got := fmt.Sprintf("%q %s", slices.Collect(Segments(path)), Extension(path)); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	const src = "a+b%2B%e4%B8%ad%25%34%zz%4"
	if got := string(AppendQueryDecoded(AppendDecoded([]byte(">"), src), src)); got != ">a+b+中%4%zz%4a b+中%4%zz%4" {
		t.Error(got)
	}
}

func TestDecodeToString(t *testing.T) {
	for _, test := range []struct{ src, path, query string }{
		{"", "", ""},
		{"plain", "plain", "plain"},
		{"100%%zz%4", "100%%zz%4", "100%%zz%4"},
		{"a+b", "a+b", "a b"},
		{"%%2B%2534%ff", "%+%34\xff", "%+%34\xff"},
	} {
		src := []byte(test.src)
		path, query := Decode(src), DecodeQuery(src)
		clear(src)
		if path != test.path || query != test.query || Decode(test.src) != path || DecodeQuery(test.src) != query {
			t.Errorf("%s: got %q and %q", test.src, path, query)
		}
	}
	var kept [2]string
	testkit.NoAllocs(t, "nothing to decode", func() {
		kept[0] = Decode("a+b, and longer than a buffer on the stack: 100%")
		kept[1] = DecodeQuery("longer than a buffer on the stack: %zz")
	})
}

func TestNormalize(t *testing.T) {
	for _, test := range []struct {
		g         *urllex.Grammar
		src, want string
	}{
		{urllex.RFC3986, "eXAMPLE://a/./b/../b/%63/%7bfoo%7d", "example://a/b/c/%7Bfoo%7D"},
		{urllex.RFC3986, "HTTP://U:P@Ex%41mple.COM:080/%2e%2E/a%2fb?%7e=/../#%41", "http://U:P@example.com/a%2Fb?~=/../#A"},
		{urllex.RFC3986, "https://a:80", "https://a:80/"},
		{urllex.RFC3986, "http://a.example", "http://a.example/"},
		{urllex.RFC3986, "HTTP://a:80?b", "http://a/?b"},
		{urllex.RFC3986, "ws://u@[::1]:#b", "ws://u@[::1]/#b"},
		{urllex.RFC3986, "news://a:119", "news://a/"},
		{urllex.RFC3986, "news:", "news:"},
		{urllex.RFC3986, "x://a?b", "x://a?b"},
		{urllex.RFC1738, "wss://a:443?b", "wss://a/?b"},
		{urllex.RFC1738, "ftp://a?b@c", "ftp://a?b@c/"},
		{urllex.Reference, "//a", "//a"},
		{urllex.RFC3986, "x://a:/b/..", "x://a/"},
		{urllex.RFC3986, "x:/a/..//evil", "x:/.//evil"},
		{urllex.RFC3986, "mailto:A/../b@C", "mailto:A/../b@C"},
		{urllex.RFC1738, "WSS://H:443/../a?b/../c", "wss://h/a?b/../c"},
		{urllex.Reference, "../a/./b", "../a/./b"},
		{urllex.Lenient, "http://[FE80::1%Eth0]/%%34%31", "http://[fe80::1%Eth0]/%2541"},
		{urllex.Target, "//a/../b", "//b"},
		{urllex.Target, "Example.com:443", "example.com:443"},
	} {
		got := string(AppendNormalized([]byte("/x"), parse(t, test.g, test.src)))[2:]
		if again := string(AppendNormalized(nil, parse(t, test.g, got))); got != test.want || again != got {
			t.Errorf("%s: got %s, then %s; want %s", test.src, got, again, test.want)
		}
	}
}

func requireResolves(t *testing.T, base, ref, want string) {
	t.Helper()
	got, err := AppendResolved([]byte("/x"), parse(t, urllex.RFC3986, base), parse(t, urllex.Reference, ref))
	if string(got) != "/x"+want || err != nil {
		t.Errorf("%s + %s: got %s, %v; want %s", base, ref, got[2:], err, want)
	}
}

func TestResolve(t *testing.T) {
	for _, test := range [][3]string{
		{"https://u:p@h:1/a/b?q#f", "", "https://u:p@h:1/a/b?q"},
		{"https://h/a/b?q", "?", "https://h/a/b?"},
		{"https://h", "c", "https://h/c"},
		{"https://h/a/b", "../../../c/.#", "https://h/c/#"},
		{"https://h/a/b", "//[::1]:2/./c", "https://[::1]:2/c"},
		{"file:///a/b", "c", "file:///a/c"},
		{"x:/a", "..//evil", "x:/.//evil"},
		{"x:a", "../b", "x:b"},
	} {
		requireResolves(t, test[0], test[1], test[2])
	}
	relative := parse(t, urllex.Reference, "/a")
	if _, err := AppendResolved(nil, relative, relative); !errors.Is(err, ErrBase) {
		t.Errorf("a relative base gave %v", err)
	}
	if _, err := AppendResolved(nil, parse(t, urllex.RFC3986, "x:"), urllex.URL[string]{}); !errors.Is(err, ErrReference) {
		t.Errorf("an invalid reference gave %v", err)
	}
}

func TestResolveRFC3986Examples(t *testing.T) {
	for _, line := range testkit.SharedLines(t, "conformance/rfc3986-5.4-resolution.tsv")[1:] {
		if cells := strings.Split(line, "\t"); cells[1] != "http:g" {
			requireResolves(t, cells[0], cells[1], cells[2])
		}
	}
}

func TestNoAllocs(t *testing.T) {
	u, _ := urllex.Parse(urllex.RFC3986, []byte("HTTP://a:80/b/../%63.d?e=f+g"))
	ref, buf := parse(t, urllex.Reference, "../h?i"), make([]byte, 0, 100)
	testkit.NoAllocs(t, "all", func() {
		for _, value := range Pairs(u.Query()) {
			AppendQueryDecoded(buf, value)
		}
		for segment := range Segments(u.Path()) {
			AppendDecoded(buf, segment)
		}
		Lookup(u.Query(), "e")
		AppendNormalized(buf, u)
		_, _ = AppendResolved(buf, u, ref)
	})
}

func TestNormalizingTwiceEqualsOnce(t *testing.T) {
	starts := []string{"http://a", "WS://", "news:", "news://", "ftp://u@", "file:", "x:", "x://"}
	pieces := []string{"A", "/", "/", ".", "..", "?", "#", ":", ":80", "@", "%2e", "%41", "%2f", "%", "[::1]"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		src := starts[random.IntN(len(starts))]
		for range random.IntN(6) {
			src += pieces[random.IntN(len(pieces))]
		}
		u, err := urllex.Parse(urllex.Lenient, src)
		if err != nil {
			continue
		}
		once := string(AppendNormalized(nil, u))
		if twice := string(AppendNormalized(nil, parse(t, urllex.Lenient, once))); twice != once {
			t.Fatalf("%s: got %s, then %s", src, once, twice)
		}
	}
}
