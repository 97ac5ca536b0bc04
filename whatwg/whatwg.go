// Package whatwg parses URLs as a browser does, by the WHATWG URL Standard.
//
// The grammars of package urllex say whether a URL is written correctly. A browser
// instead repairs what it can, and then writes the URL out again:
//
//	HTTP://Bücher.example:80/a/../b c     http://xn--bcher-kva.example/b%20c
//
// This package returns the repaired URL, with its tokens. [Parse] is the easiest way to
// get it, and a [Parser] is the fastest. Unlike a browser, the package has no setters, and
// always encodes a query as UTF-8. docs/grammars.md lists its limits.
package whatwg

import (
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/schemes"
)

// URL is a URL as a browser writes it. Its String method returns what JavaScript calls
// href. Methods such as Host and Query return its tokens, without their delimiters. A
// default port and an empty password are absent. The zero value is not a valid URL. To
// compare two URLs, compare their strings; do not use ==.
//
// Pass the embedded URL to packages such as urlutil and domain. If you set it yourself,
// use only a result of [Parser.Scan]. Any other URL may be in a form that a browser never
// writes, and links would then resolve wrongly against it.
type URL struct{ urllex.URL[string] }

// Parse parses an absolute URL. If a browser would refuse the input, the error is a
// [Fault]. Parse neither copies nor allocates for input that needs no repair.
func Parse(input string) (URL, error) { return URL{}.Resolve(input) }

// UnmarshalText sets u to the result of [Parse], so that a URL can be read from JSON or a
// flag. Empty text gives the zero value, because MarshalText writes the zero value as
// empty text.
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

// Resolve parses a link as a browser would on the page at u. The link may be relative.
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

// Origin returns the scheme, host and port by which a browser keeps sites apart, such as
// "https://example.com:8443". A blob URL has the origin of the http or https URL inside
// it. For any other scheme than http, https, ws, wss and ftp, including file, the origin
// is "null".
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
