package measure

import (
	"net/url"
	"unsafe"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/whatwg"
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

// WHATWG parses the URLs as a browser does, with one call each.
//
//go:noinline
func WHATWG(urls []string) func() int {
	inputs := make([][]byte, len(urls))
	for i, u := range urls {
		inputs[i] = unsafe.Slice(unsafe.StringData(u), len(u)) // the very bytes that the others read
	}
	var parser whatwg.Parser
	return func() (accepted int) {
		var t urllex.Tokens
		for _, input := range inputs {
			if _, ok := parser.Scan(&t, input); ok {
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
