// Package whatwg parses URLs as a browser does, by the WHATWG URL Standard.
//
// The grammars of package urllex say whether a URL is written correctly. A browser
// instead repairs what it can, and then writes the URL out again:
//
//	HTTP://Bücher.example:80/a/../b c     http://xn--bcher-kva.example/b%20c
//
// The result here is that serialised URL, with its tokens. [Parse] is the friendly
// way to get it, and a [Parser] the fastest. There are no setters, and queries are
// always encoded as UTF-8. docs/grammars.md has the limits.
package whatwg

import (
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/schemes"
)

// URL is a URL as a browser writes it. Its String method returns what JavaScript
// calls href, and the others its tokens, which leave out delimiters. A default
// port and an empty password are absent. The zero value is no URL, and is not valid.
// To compare two, take their strings and not ==.
//
// The embedded URL suits packages urlutil, domain and redact. Set it only to a
// result of [Parser.Scan]: a base that a browser has not written gives wrong links.
type URL struct{ urllex.URL[string] }

// Parse parses an absolute URL. An error is a [Fault]. Input that needs no repair
// is not copied, and takes no allocation.
func Parse(input string) (URL, error) { return URL{}.Resolve(input) }

// UnmarshalText is [Parse], so that a URL can be read from JSON or a flag. Empty text
// gives the zero value, as that is how MarshalText writes it.
func (u *URL) UnmarshalText(input []byte) error {
	if len(input) == 0 {
		*u = URL{}
		return nil
	}
	parsed, err := Parse(string(input))
	if err != nil {
		return err
	}
	*u = parsed
	return nil
}

var parsers = sync.Pool{New: func() any { return new(Parser) }}

// Resolve parses a link, which may be relative, on the page at u.
func (u URL) Resolve(link string) (URL, error) {
	var tokens urllex.Tokens
	if scanPlain(&tokens, link) {
		return URL{urllex.NewURL(link, &tokens)}, nil
	}
	p := parsers.Get().(*Parser)
	defer p.release()
	p.Base = u
	href, ok := p.repairString(&tokens, link)
	if !ok {
		return URL{}, p.Fault()
	}
	return URL{urllex.NewURL(href, &tokens)}, nil
}

func (p *Parser) release() {
	const maxPooled = 64 << 10
	if cap(p.out)+cap(p.cleaned) <= maxPooled {
		p.Base = URL{}
		parsers.Put(p)
	}
}

// Origin returns the scheme, host and port by which a browser keeps sites apart,
// such as "https://example.com:8443". It is "null" for a file, and for any scheme
// other than http, https, ws, wss and ftp. A blob has that of its inner web URL.
func (u URL) Origin() string {
	if u.Scheme() == "blob" {
		inner, err := Parse(u.Path())
		if err != nil || schemes.Lookup(inner.Scheme()).View != schemes.HTTP {
			return "null"
		}
		u = inner
	}
	if row := schemes.Lookup(u.Scheme()); !row.Special || row.View == schemes.File {
		return "null"
	}
	host, _ := u.Span(urllex.Host)
	path, _ := u.Span(urllex.Path)
	if !u.Has(urllex.User) {
		return u.String()[:path.Start]
	}
	return u.Scheme() + "://" + u.String()[host.Start:path.Start]
}
