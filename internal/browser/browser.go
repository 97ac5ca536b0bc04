// Package browser holds the grammars behind package whatwg.
package browser

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/engine/builtin"
)

//go:generate go run ../../gen/mktables -private -checks-lines plain plain other href

var (
	// Plain is a subset of the URLs that a browser takes: see plain.abnf.
	Plain = builtin.NewGrammar("whatwg", &plain, plainPrograms).(*urllex.Grammar)
	// Other is another subset, of those that are not of the web: see other.abnf.
	Other = builtin.NewGrammar("whatwg", &other, nil).(*urllex.Grammar)
	// Href splits any URL that a browser has written: see href.abnf.
	Href = builtin.NewGrammar("whatwg", &href, nil).(*urllex.Grammar)
)

// DotStarts finds each segment that may be "." or "..", which [Plain] leaves in.
var DotStarts = search.Pair{First: '/', Second: '.', OrSecond: '%'}

// HeadLength returns where the host or port ends if [Plain] got past it, or else 0.
// A browser takes any URL with such a head, as it can repair all that follows.
func HeadLength(t *urllex.Tokens, src string) int {
	last, ok := t.Span(urllex.Port)
	if !ok {
		last, ok = t.Span(urllex.Host)
	}
	if !ok || last.End < len(src) && strings.IndexByte("/?#", src[last.End]) < 0 {
		return 0
	}
	return last.End
}
