package field

// Most URLs need no mask and no change of case, so their attributes are stretches of
// them. Cutting all at once costs a third of reading each. A test holds the two equal.

import (
	"unicode/utf8"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/urlutil"
)

// Part is an index of [Parts].
type Part uint8

// NoPart is that of a field that must be read.
const (
	NoPart Part = iota
	wholePart
	schemePart
	hostNamePart
	portPart
	pathPart
	queryPart
	fragmentPart
	extensionPart
	partCount
)

// Parts holds the text of some fields. An empty one is absent.
type Parts [partCount]string

var simpleBytes = search.NewSet(func(b byte) bool { return b < utf8.RuneSelf && b != '@' })

// Cut sets the parts, and reports whether the URL is simple enough for that: a valid
// web URL or request target, in ASCII, in lower case up to its path, with no login, port or secret.
func (p *Parts) Cut(u *masked.URL) bool {
	url, tokens, isBare := u.Bare()
	if !isBare || u.Decodes() || !tokens.Valid() || simpleBytes.Skip(url, 0, search.Vector) < len(url) {
		return false
	}
	cut := func(k urllex.Token) string {
		span, _ := tokens.Span(k)
		return url[span.Start:span.End]
	}
	scheme := cut(urllex.Scheme)
	host, hasHost := tokens.Span(urllex.Host)
	switch {
	case scheme == "" && !hasHost:
		p[wholePart] = ""
	case (scheme == "https" || scheme == "http") && suffix.IsPlain(url, host):
		p[wholePart] = url
	default:
		return false
	}
	if cut(urllex.Port) != "" || cut(urllex.User) != "" {
		return false
	}
	p[schemePart] = scheme
	p[hostNamePart] = url[host.Start:host.End]
	p[portPart] = ""
	p[pathPart] = cut(urllex.Path)
	p[queryPart] = cut(urllex.Query)
	p[fragmentPart] = cut(urllex.Fragment)
	p[extensionPart] = urlutil.Extension(p[pathPart])
	return true
}
