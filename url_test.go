package urllex_test

import (
	"bytes"
	"encoding/json"
	"iter"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/accesslog"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/scheme"
	"github.com/urllex/urllex/urlutil"
	"github.com/urllex/urllex/whatwg"
)

// parts collects what the library returns of one input.
type parts [][]byte

func (p *parts) add(some ...[]byte) { *p = append(*p, some...) }

func (p *parts) addAll(all iter.Seq[[]byte]) {
	for part := range all {
		p.add(part)
	}
}

func (p *parts) addPairs(all iter.Seq2[[]byte, []byte]) {
	for a, b := range all {
		p.add(a, b)
	}
}

func partsOf(t *testing.T, src []byte) (p parts) {
	u := urllex.MustParse(urllex.Lenient, src)
	for k := urllex.Scheme; k <= urllex.Fragment+1; k++ {
		p.add(u.Token(k))
	}
	value, _ := urlutil.Lookup(src, "k")
	p.add(u.Source(), u.Scheme(), u.User(), u.Password(), u.Host(), u.Port(), u.Path(), u.Query(), u.Fragment(),
		scheme.Hostname(u), urlutil.Extension(src), value)
	p.addAll(urlutil.Segments(src))
	p.addPairs(urlutil.Pairs(src))
	strict, _ := urllex.Parse(urllex.RFC1738, src) // it leaves an unknown scheme's host in the path
	p.add(scheme.Hostname(strict))
	if v, err := scheme.AsFTP(u); err == nil {
		p.addAll(v.Segments())
	}
	if v, err := scheme.AsFile(u); err == nil {
		p.addAll(v.Segments())
	}
	if v, err := scheme.AsNews(u); err == nil {
		p.add(v.Name())
	}
	if v, err := scheme.AsMailto(u); err == nil {
		p.add(v.Address())
		p.addPairs(v.Recipients())
		p.addPairs(v.Headers())
	}

	var finder find.Finder
	for match := range finder.All(src) {
		p.add(match.Value, match.URL().Host())
	}
	var parser whatwg.Parser
	href, _ := parser.Scan(new(urllex.Tokens), src)
	out := whatwg.Columns{Href: make([][]byte, 1)}
	parser.ScanColumn(&out, src[:cap(src)], []int32{0}, []int32{int32(len(src))})
	logs, err := accesslog.NewParser("$request_uri", accesslog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	field, _ := logs.Parse(src)
	p.add(href, out.Href[0], field)
	return p
}

func TestAppendingToAPartLeavesTheInputAlone(t *testing.T) {
	for _, url := range []string{
		"https://u:p@[::1]:81/a/b.html?x=1&k=v&y#f", "https://a.example/b.c", "ftp://a/b/c;type=i", "file:///a/b", "news:a.b", "news://a/b",
		"mailto:a@b.example,c@d.example?subject=e&body=f", "mailto:a@b.example", "s3://a", "s3://a/b",
	} {
		buf := []byte(url + " and what follows")
		want := bytes.Clone(buf)
		for i, part := range partsOf(t, buf[:len(url)]) {
			_ = append(part, 0)
			if !bytes.Equal(buf, want) {
				t.Fatalf("%s: appending to part %d, %q, gave %q", url, i, part, buf)
			}
		}
	}
}

func TestURLAsText(t *testing.T) {
	src := []byte("http://a.example/b?c")
	u := urllex.MustParse(urllex.RFC3986, src)
	encoded, err := json.Marshal(map[urllex.URL[string]]urllex.URL[[]byte]{urllex.MustParse(urllex.RFC3986, "a:b"): u})
	if want := `{"a:b":"http://a.example/b?c"}`; string(encoded) != want || err != nil {
		t.Errorf("got %s, %v; want %s", encoded, err, want)
	}
	marshaled, _ := u.MarshalText()
	appended, _ := u.AppendText([]byte("at "))
	asString := u.String()
	clear(src)
	if got := string(marshaled) + string(appended) + asString; got != "http://a.example/b?cat http://a.example/b?chttp://a.example/b?c" {
		t.Errorf("the copies changed with the input: %q", got)
	}
}
