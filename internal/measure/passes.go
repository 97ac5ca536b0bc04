package measure

import (
	"net/url"

	"github.com/urllex/urllex"
)

// EachURL scans the URLs with one call each. If it were inlined, the compiler
// would stop inlining the calls in its closure, as it does in a user's loop.
//
//go:noinline
func EachURL(g *urllex.Grammar, urls []string) func() int {
	return func() (accepted int) {
		var t urllex.Tokens
		for _, u := range urls {
			if g.ScanString(&t, u) {
				accepted++
			}
		}
		return accepted
	}
}

// Batch scans a buffer of lines.
//
//go:noinline
func Batch(g *urllex.Grammar, buf []byte) func() int {
	lines := make([]urllex.Line, 128)
	return func() (accepted int) {
		for rest := buf; len(rest) > 0; {
			count, advance := g.ScanLines(lines, rest)
			for i := range lines[:count] {
				if lines[i].Tokens.Valid() {
					accepted++
				}
			}
			rest = rest[advance:]
		}
		return accepted
	}
}

// Verdicts asks only which lines of a buffer are invalid.
//
//go:noinline
func Verdicts(g *urllex.Grammar, buf []byte) func() int {
	invalid := make([]urllex.InvalidLine, 128)
	return func() (accepted int) {
		for rest := buf; len(rest) > 0; {
			counts := g.CheckLines(invalid, rest)
			accepted += counts.Valid
			rest = rest[counts.Advance:]
		}
		return accepted
	}
}

// NetURL gives the URLs to one of net/url's parsers.
func NetURL(parse func(string) (*url.URL, error), urls []string) func() int {
	return func() (accepted int) {
		for _, u := range urls {
			if _, err := parse(u); err == nil {
				accepted++
			}
		}
		return accepted
	}
}
