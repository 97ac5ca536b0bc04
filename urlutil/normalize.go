package urlutil

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/scheme"
)

// AppendNormalized appends url to dst in the normal form of RFC 3986, section 6.2.2. It
// puts the scheme and the host in lower case, and the hex digits of escapes in upper case.
// It decodes the escapes of unreserved bytes, and removes the segments "." and ".." from
// an absolute path.
//
// It also removes an empty or default port, and writes a '%' that starts no escape as %25.
// An empty path after a host becomes "/" in schemes that give it that meaning, such as
// http (section 6.2.3). An invalid URL is appended unchanged.
//
// The schemes nntp, nntps and snews keep their default port and their empty path.
func AppendNormalized[T urllex.Text](dst []byte, url urllex.URL[T]) []byte {
	if !url.Valid() {
		return append(dst, url.Source()...)
	}
	src := text.View(url.Source())
	name, _ := url.Span(urllex.Scheme)
	host, hasHost := url.Span(urllex.Host)
	isCommon := hasHost && name.End <= host.Start && !url.Has(urllex.User) && !url.Has(urllex.Port)
	if !isCommon || !isNormal(src, host) {
		return appendNormalTokens(dst, generic(url))
	}
	if !url.Has(urllex.Path) && lacksRoot(src[name.Start:name.End], src[host.Start:host.End], src[host.End:]) {
		dst = append(dst, src[:host.End]...)
		dst = append(dst, '/')
		src = src[host.End:]
	}
	return append(dst, src...)
}

// appendNormalTokens takes any valid URL, and writes each token anew.
func appendNormalTokens(dst []byte, u urllex.URL[string]) []byte {
	src, pos := u.Source(), 0
	for k := urllex.Scheme; k <= urllex.Fragment; k++ {
		span, ok := u.Span(k)
		if k == urllex.Path && !ok && lacksRoot(u.Scheme(), u.Host(), src[pos:]) {
			dst = append(dst, '/')
		}
		if !ok || span.Start < pos {
			continue
		}
		if k != urllex.Port || !isNeedlessPort(u) {
			dst = appendNormalToken(append(dst, src[pos:span.Start]...), u, k)
		}
		pos = span.End
	}
	return append(dst, src[pos:]...)
}

// lacksRoot reports whether a URL with no path token means the path "/". rest
// follows its host and port: a user's grammar may leave a path there unmarked.
func lacksRoot(schemeName, host, rest string) bool {
	isEmpty := rest == "" || rest[0] == '?' || rest[0] == '#'
	return isEmpty && host != "" && schemes.Lookup(schemeName).EmptyPathIsRoot
}

func isNeedlessPort(u urllex.URL[string]) bool {
	if u.Port() == "" {
		return true
	}
	row := schemes.Lookup(u.Scheme())
	port, err := scheme.Port(u)
	return row.Port != 0 && !row.KeepsPort && err == nil && port == row.Port
}

func appendNormalToken(dst []byte, u urllex.URL[string], k urllex.Token) []byte {
	token, start := u.Token(k), len(dst)
	switch {
	case k == urllex.Host && strings.HasPrefix(token, "["):
		address, _, _ := strings.Cut(token, "%") // the case of a zone matters
		return append(text.AppendLower(dst, address), token[len(address):]...)
	case k == urllex.Scheme, k == urllex.Host:
		return appendNormalEscapes(dst, token, true)
	}
	dst = appendNormalEscapes(dst, token, false)
	switch {
	case k != urllex.Path || token[0] != '/':
		return dst
	case u.Has(urllex.Host), !u.Has(urllex.Scheme) && strings.HasPrefix(token, "//"):
		return removeDots(dst, start)
	case strings.HasPrefix(token, "//"): // RFC1738's opaque part, which has no segments
		return dst
	}
	return guardPath(removeDots(dst, start), start)
}

func appendNormalEscapes(dst []byte, s string, lower bool) []byte {
	for s != "" {
		if !lower && s[0] != '%' {
			literal := strings.IndexByte(s, '%')
			if literal < 0 {
				return append(dst, s...)
			}
			dst = append(dst, s[:literal]...)
			s = s[literal:]
		}
		b, width := text.FirstDecoded(s)
		isUnreserved := text.IsAlphanumeric(b) || b == '-' || b == '.' || b == '_' || b == '~'
		switch {
		case s[0] == '%' && !isUnreserved:
			dst = text.AppendEscape(dst, b)
		case lower:
			dst = append(dst, text.Lower(b))
		default:
			dst = append(dst, b)
		}
		s = s[width:]
	}
	return dst
}
