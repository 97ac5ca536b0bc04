package urllexprocessor

import (
	"regexp"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// content is what the conventions say an attribute holds.
type content uint8

const (
	anyText content = iota
	// oneURL may also be a bare target.
	oneURL
	// fullURL is one URL that must have no user name.
	fullURL
	// bareQuery has lost its '?', and bareFragment its '#'.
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
	{"url.path", oneURL},
	{"http.target", oneURL},
	{"url.query", bareQuery},
	{"url.fragment", bareFragment},
}

// holdsURL reports whether a name, with no prefix, is that of a URL or of a part that may hold secrets.
func holdsURL(name string) bool {
	for _, known := range contents {
		if name == known.name {
			return true
		}
	}
	return false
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

var urlStart = regexp.MustCompile(`^([A-Za-z][-+.A-Za-z0-9]*:)*/`)

// isMessage reports whether a body is plainly more than one URL. If it were taken for
// one, a secret in it would have no end, and the mask would swallow the rest.
func isMessage(body string) bool {
	return strings.Contains(body, "\n") || strings.ContainsAny(body, " \t\"'<([{") && !urlStart.MatchString(body)
}
