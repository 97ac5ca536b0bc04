package logformat

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// splitRequest returns the length of a request line's method, and where its target
// lies. The target may hold spaces, and HTTP/0.9 names no protocol after it.
func splitRequest(request string) (method int, target Span, err error) {
	const usualEnd = len(" HTTP/1.1")
	method = methodLength(request)
	if method == 0 || method == len(request) || request[method] != ' ' || request[0] == '-' {
		return 0, Span{}, whyNoRequest(request)
	}
	start, end := method, len(request)-usualEnd
	if end < start || request[end:end+len(" HTTP/")] != " HTTP/" {
		end = protocolStart(request, start)
	}
	for start < end && request[start] == ' ' {
		start++
	}
	for start < end && request[end-1] == ' ' {
		end--
	}
	if start == end || end == len(request) && !isUpper(request[:method]) {
		return 0, Span{}, errNotRequest
	}
	return method, Span{start, end}, nil
}

var isMethodByte = func() (is [256]bool) {
	for b := range is {
		is[b] = text.IsAlphanumeric(byte(b)) || b == '-' || b == '_'
	}
	return is
}()

func methodLength(s string) (n int) {
	for n < len(s) && isMethodByte[s[n]] {
		n++
	}
	return n
}

func isUpper(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < 'A' || r > 'Z' })
}

// protocolStart returns the space before a last word such as HTTP/2 or RTSP/1.0,
// or else the request's end.
func protocolStart(request string, from int) int {
	trimmed := strings.TrimRight(request, " ")
	space := strings.LastIndexByte(trimmed, ' ')
	name, version, _ := strings.Cut(trimmed[space+1:], "/")
	isProtocol := name != "" && isUpper(name) || text.EqualLower(name, "http")
	if space < from || !isProtocol || version == "" || !number.fits(version) {
		return len(request)
	}
	return space
}

// whyNoRequest returns nil if the server logged that there was none, as "- - -".
func whyNoRequest(request string) error {
	if strings.Trim(request, "- ") == "" {
		return nil
	}
	for _, start := range []string{`\x16\x03`, `\u0016\u0003`, "\x16\x03"} {
		if strings.HasPrefix(request, start) {
			return errTLS
		}
	}
	return errNotRequest
}

// IsHost reports whether a URL that is made with a host names that host, if it is
// valid at all. The grammar judges the rest.
func IsHost(s string) bool {
	return s[0] != ':' && hostBytes.Skip(s, 0, false) == len(s)
}

var hostBytes = search.NewSet(func(b byte) bool { return b > ' ' && strings.IndexByte(`/?#@\`, b) < 0 })

func hasPort(host string) bool {
	return strings.LastIndexByte(host, ':') > strings.LastIndexByte(host, ']')
}

// IsScheme reports whether s could be a URL's scheme.
func IsScheme(s string) bool {
	for i := range len(s) {
		if b := s[i]; !text.IsAlphanumeric(b) && b != '+' && b != '-' && b != '.' {
			return false
		}
	}
	return s != "" && text.IsLetter(s[0])
}
