package measure

import (
	"bytes"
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

// columnRows is how many URLs one bulk call gets.
const columnRows = 1024

// offsets returns where the lines of buf lie. Each ends in a line feed.
func offsets(buf []byte) (starts, ends []int32) {
	start := 0
	for line := range bytes.Lines(buf) {
		starts = append(starts, int32(start))
		start += len(line)
		ends = append(ends, int32(start-1))
	}
	return starts, ends
}

// Column scans the lines of a buffer from their offsets, for verdicts and all tokens.
func Column(g *urllex.Grammar, buf []byte) func() int {
	return column(g, buf, &urllex.Columns{Valid: make([]bool, columnRows), Tokens: make([]urllex.Tokens, columnRows)})
}

// HostColumn is [Column] for verdicts and the spans of the hosts.
func HostColumn(g *urllex.Grammar, buf []byte) func() int {
	out := urllex.Columns{Valid: make([]bool, columnRows)}
	out.Spans[urllex.Host] = make([]urllex.Span, columnRows)
	return column(g, buf, &out)
}

func column(g *urllex.Grammar, buf []byte, out *urllex.Columns) func() int {
	return byRows(buf, func(starts, ends []int32) int { return g.ScanColumn(out, buf, starts, ends) })
}

func byRows(buf []byte, scan func(starts, ends []int32) int) func() int {
	starts, ends := offsets(buf)
	return func() (accepted int) {
		for row := 0; row < len(starts); row += columnRows {
			next := min(row+columnRows, len(starts))
			accepted += scan(starts[row:next], ends[row:next])
		}
		return accepted
	}
}

// WHATWGColumn is [Column] for a browser's answer.
func WHATWGColumn(buf []byte) func() int {
	var parser whatwg.Parser
	out := whatwg.Columns{Href: make([][]byte, columnRows), Tokens: make([]urllex.Tokens, columnRows)}
	return byRows(buf, func(starts, ends []int32) int { return parser.ScanColumn(&out, buf, starts, ends) })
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
