// Package browser holds the grammars behind package whatwg.
package browser

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/engine/grammar"
)

//go:generate go run ../../gen/mktables -private plain other href

var (
	// Plain is a subset of the URLs that a browser takes: see plain.abnf.
	Plain = (*urllex.Grammar)(grammar.New("whatwg", &plain))
	// Other is another subset, of those that are not of the web: see other.abnf.
	Other = (*urllex.Grammar)(grammar.New("whatwg", &other))
	// Href splits any URL that a browser has written: see href.abnf.
	Href = (*urllex.Grammar)(grammar.New("whatwg", &href))
)

// Fault returns a browser's refusal as the fault of a grammar. Only a diagnosis can
// give one a message, so this asks a copy of [Plain] that has no other.
func Fault(offset int, part urllex.Token, reason urllex.Reason, message string) urllex.Fault {
	if message == "" {
		return urllex.Fault{Offset: offset, Part: part, Reason: reason}
	}
	refusing := grammar.Grammar(*Plain)
	refusing.Parts().Refusal = message
	fault, _ := urllex.Diagnose((*urllex.Grammar)(&refusing), "")
	fault.Offset, fault.Part, fault.Reason = offset, part, reason
	return fault
}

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
