package route_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/route"
)

func routeOf(g *urllex.Grammar, link string, patterns *route.Patterns) string {
	return string(route.Append(nil, urllex.MustParse(g, link), patterns))
}

func TestGoldenCases(t *testing.T) {
	for _, row := range testkit.Rows[struct{ Path, Route string }](t, "route.jsonl") {
		if got := routeOf(urllex.Target, row.Path, nil); got != row.Route {
			t.Errorf("%s: got %s, want %s", row.Path, got, row.Route)
		}
	}
}

func TestIdentifiers(t *testing.T) {
	for segment, want := range map[string]string{
		"0": "{id}", "-12": "{id}", "1,2,3": "{id}", "1.2.3": "{id}", "192.0.2.1": "{id}", "%34%32": "{id}",
		"2026-01-31T10%3A00%3A00.5Z": "{id}", "7.tar.gz": "{id}.tar.gz", "7.mp4": "{id}.mp4", "1.2.3.woff2": "{id}.woff2",
		"9fceb02": "{id}", "3F2504E0-4F89-11D3-9A0C-0305E82C3301.json": "{id}.json", "main.3f2504e0.js": "main.{id}.js",
		"a1b2c3d4.e5f6a7b8.js": "{id}.js", "dQw4w9WgXcQ": "{id}", "cus_NffrFeUfNV2Hib": "{id}", "a-title-1234567": "{id}",
		"a%40example.com": "{id}", "a.b+c@163.com": "{id}", "cart;jsessionid=1A": "cart", "7;v=2": "{id}",
	} {
		if got := string(route.AppendPath(nil, "/a/"+segment+"/b")); got != "/a/"+want+"/b" {
			t.Errorf("%s: got %s, want %s", segment, got, want)
		}
	}
}

func TestNamesStay(t *testing.T) {
	for name := range strings.FieldsSeq(`v2 v1.2 v1beta1 s3 k8s i18n x86_64 utf8mb4 oauth2client base64url getUserByIdV2 rfc3986 iso-8859-1
		deadbeef facade ed448 2fa 3d 1080p 5T html5css3 report-2026.pdf jquery-3.7.1.min.js logo@2x.png logo@1.5x.png react@18.2.0 @scope
		%E4%B8%AD%E6%96%87 a%202026%20b Top%20100 . .. .well-known a..1b 1a. 100%x`) {
		path := "/" + name + "//" + name
		if got := string(route.AppendPath(nil, path)); got != path {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestMostRandomTokensAreFound(t *testing.T) {
	const digits, small, capital = "0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	random := rand.New(rand.NewPCG(1, 2))
	for _, kind := range []struct {
		alphabet      string
		length, least int
	}{
		{digits + "abcdef", 8, 995},
		{digits + "abcdef", 24, 1000},
		{digits + capital, 26, 980},
		{digits + small, 24, 950},
		{digits + small + capital, 11, 600},
		{digits + small + capital, 22, 900},
		{digits + small + capital + "-_", 43, 970},
	} {
		found := 0
		for range 1000 {
			token := make([]byte, kind.length)
			for i := range token {
				token[i] = kind.alphabet[random.IntN(len(kind.alphabet))]
			}
			if string(route.AppendPath(nil, token)) == "{id}" {
				found++
			}
		}
		t.Logf("%d of %d letters: %d in 1000", kind.length, len(kind.alphabet), found)
		if found < kind.least {
			t.Errorf("%d of %q: found %d in 1000, want %d", kind.length, kind.alphabet, found, kind.least)
		}
	}
}

func TestWhichURLsHaveARoute(t *testing.T) {
	for _, c := range []struct {
		grammar    *urllex.Grammar
		link, want string
	}{
		{urllex.RFC1738, "http://example.com", "/"},
		{urllex.RFC1738, "http://example.com/a/1?b=2", "/a/{id}"},
		{urllex.RFC1738, "ftp://example.com/a/1;type=i", "/a/{id}"},
		{urllex.RFC1738, "wss://user@example.com/1", ""},
		{urllex.RFC3986, "file:/a/1", "/a/{id}"},
		{urllex.RFC3986, "mailto:a@example.com", ""},
		{urllex.Reference, "../a/1", "../a/{id}"},
		{urllex.Reference, "?a", ""},
		{urllex.Target, "//a/1", "//a/{id}"},
		{urllex.Target, "*", ""},
		{urllex.Target, "example.com:443", ""},
	} {
		if got := routeOf(c.grammar, c.link, nil); got != c.want {
			t.Errorf("%s: got %q, want %q", c.link, got, c.want)
		}
	}
}

// register reports whether the mux takes a pattern, which it refuses with a panic.
func register(mux *http.ServeMux, pattern string) (taken bool) {
	defer func() { taken = recover() == nil }()
	mux.Handle(pattern, http.NotFoundHandler())
	return true
}

func TestPatternsMatchAsServeMuxDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	matches := 0
	for range 300 {
		mux, patterns := http.NewServeMux(), new(route.Patterns)
		for range 6 {
			pattern := pick("", "", "GET ") + pick("", "", "example.com")
			for range random.IntN(3) {
				pattern += "/" + pick("a", "b", "%61", "a%2Fb", "{x}", "{y}", "{y}", "{1}")
			}
			pattern += "/" + pick("", "{$}", "{rest...}", "{z}", "a", "b", "{$}/a", "{rest...}/a")
			isValid := register(http.NewServeMux(), pattern)
			if err := new(route.Patterns).Add(pattern); (err == nil) != isValid {
				t.Fatalf("%s: ServeMux takes it: %t, but the error is %v", pattern, isValid, err)
			}
			// A URL has no method, so one must not set two patterns apart.
			if register(mux, strings.TrimPrefix(pattern, "GET ")) {
				_ = patterns.Add(pattern) // it is valid
			}
		}
		for range 30 {
			link := "http://" + pick("example.com", "example.com:81", "example.org")
			for range 1 + random.IntN(3) {
				link += "/" + pick("a", "b", "c", "%61", "a%2fb")
			}
			link += pick("", "/")
			parsed, _ := url.Parse(link)
			handler, want := mux.Handler(&http.Request{Method: http.MethodGet, Host: parsed.Host, URL: parsed})
			if _, isRegistered := handler.(http.HandlerFunc); !isRegistered || want == "" {
				continue // a redirect, or no match
			}
			matches++
			if got := routeOf(urllex.RFC3986, link, patterns); got != strings.TrimPrefix(want, "example.com") {
				t.Fatalf("%s: got %s, want %s", link, got, want)
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d matches", matches)
	}
}

func TestPatternsBeyondServeMux(t *testing.T) {
	var patterns route.Patterns
	for _, pattern := range []string{"GET /a/{first}", "POST /a/{second}", "/{x}/b", " Example.COM/a/{own}\r", "[::1]/{v6}"} {
		if err := patterns.Add(pattern); err != nil {
			t.Fatal(err)
		}
	}
	for link, want := range map[string]string{
		"/a/b": "/a/{first}", "/c/b": "/{x}/b", "/a/": "/a/", "/a/1/2": "/a/{id}/{id}",
		"http://EXAMPLE.com./a/b": "/a/{own}", "http://[::1]:80/a": "/{v6}",
	} {
		if got := routeOf(urllex.Target, link, &patterns); got != want {
			t.Errorf("%s: got %s, want %s", link, got, want)
		}
	}
	for _, pattern := range []string{"", "users", "https://example.com/a", "example.com:80/a", "/a?b", "/a/:id", "/a/*", "GET,POST /a"} {
		if patterns.Add(pattern) == nil {
			t.Errorf("%q is taken", pattern)
		}
	}
}

func TestNoAllocations(t *testing.T) {
	var patterns route.Patterns
	_ = patterns.Add("example.com/a/{b}")
	dst := make([]byte, 0, 100)
	for _, link := range []string{"http://Example.com/%61/b", "/users/42/main.3f2504e0.js"} {
		u := urllex.MustParse(urllex.Target, []byte(link))
		testkit.NoAllocs(t, link, func() { route.Append(dst, u, &patterns) })
	}
}

func TestVerbsAndKeysStay(t *testing.T) {
	for path, want := range map[string]string{
		"/ops/9fceb02d0ae5:batchGet":   "/ops/{id}:batchGet",
		"/ops/7%3Aadd":                 "/ops/{id}%3Aadd",
		"/users/a@b.example:disable":   "/users/{id}:disable",
		"/v1/books:search":             "/v1/books:search",
		"/nic/00:1b:44:11:3a:bf":       "/nic/00:1b:44:11:3a:bf",
		"/Products(7)/Parts(id=1,n=2)": "/Products({id})/Parts({id})",
		"/Customers('ALFKI'):merge":    "/Customers({id}):merge",
		"/Customers(%27ALFKI%27)":      "/Customers({id})",
		"/wiki/Heat_(1995)/Top()":      "/wiki/Heat_(1995)/Top()",
	} {
		if got := route.OfPath(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestWildcardsWithinASegment(t *testing.T) {
	var p route.Patterns
	for _, pattern := range []string{"/f/{any}", "/f/{name}.json", "/f/{name}.min.json", "/f/all.json", "/f/v{a.b}-{c-d}/x", "/f/{id}/y"} {
		if err := p.Add(pattern); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"/f/a.json": "/f/{name}.json", "/f/a%2Ejson": "/f/{name}.json", "/f/a.min.json": "/f/{name}.min.json", "/f/all.json": "/f/all.json",
		"/f/.json": "/f/{any}", "/f/v1-2-3/x": "/f/v{a.b}-{c-d}/x", "/f/v--a/x": "/f/v{a.b}-{c-d}/x", "/f/v1-2/y": "/f/{id}/y",
		"/f/v-a/x": "/f/v-a/x", "/f/va-/x": "/f/va-/x",
	} {
		if got := route.Of(urllex.MustParse(urllex.Target, path), &p); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	for _, pattern := range []string{"/{a}{b}", "/x{a...}", "/{a}.{a}", "/{a-}", "/x{$}"} {
		if p.Add(pattern) == nil {
			t.Errorf("%s was taken", pattern)
		}
	}
}

func TestOnlyOverlappingPatternsAreLimited(t *testing.T) {
	var apart, overlapping route.Patterns
	taken := 0
	for i := range 10_000 {
		if err := apart.Add(fmt.Sprintf("/s%d/{a}/r%d/{b}", i%100, i)); err != nil {
			t.Fatal(err)
		}
		pattern := ""
		for bit := range 14 {
			pattern += []string{"/a", fmt.Sprintf("/{w%d}", bit)}[i>>bit&1]
		}
		if overlapping.Add(pattern+"/end") == nil {
			taken++
		}
	}
	if taken < 100 || taken > 2000 {
		t.Errorf("%d overlapping patterns were taken", taken)
	}
}
