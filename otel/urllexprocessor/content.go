package urllexprocessor

import (
	"regexp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/text"
)

// content is what the conventions say an attribute holds.
type content uint8

const (
	anyText content = iota
	oneURL
	// fullURL is one URL that must have no user name.
	fullURL
	// bareTarget has lost its host, bareQuery also its '?', and bareFragment its '#'.
	bareTarget
	bareQuery
	bareFragment
)

var contents = []struct {
	name  string
	holds content
}{
	{"url.full", fullURL},
	{"url.original", oneURL},
	{"http.url", oneURL},
	{"url.path", bareTarget},
	{"http.target", bareTarget},
	{"url.query", bareQuery},
	{"url.fragment", bareFragment},
}

// contentOf also knows a name that has a prefix.
func contentOf(name string) content {
	for _, known := range contents {
		prefix, matches := strings.CutSuffix(name, known.name)
		if matches && (prefix == "" || !text.IsAlphanumeric(prefix[len(prefix)-1])) {
			return known.holds
		}
	}
	return anyText
}

// hostIn returns the host that the attributes name, if any.
func hostIn(attributes pcommon.Map) string {
	for _, key := range [...]string{"url.domain", "server.address", "http.host"} {
		if value, ok := attributes.Get(key); ok && value.Str() != "" {
			return value.Str()
		}
	}
	return ""
}

var urlStart = regexp.MustCompile(`^([A-Za-z][-+.A-Za-z0-9]*:)?/`)

// isMessage reports whether a body is plainly more than one URL. If it were taken for
// one, a secret in it would have no end, and the mask would swallow the rest.
func isMessage(body string) bool {
	return strings.Contains(body, "\n") || strings.ContainsAny(body, " \t\"") && !urlStart.MatchString(body)
}
