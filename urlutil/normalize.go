package urlutil

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/scheme"
)

// AppendNormalized appends u in the normal form of RFC 3986 section 6.2.2: the
// scheme and host in lower case, escapes in upper case, unreserved bytes not
// escaped, and no "." or ".." segments in an absolute path. An empty or default
// port is removed, and a '%' that starts no escape becomes %25. An empty path
// after a host becomes "/" if the scheme has a default port (section 6.2.3). An
// invalid URL is appended as it is.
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
	standard := schemes.Lookup(u.Scheme()).Port
	port, err := scheme.Port(u)
	return standard != 0 && err == nil && port == standard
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
