package urllex

import (
	"strings"

	"github.com/urllex/urllex/internal/text"
)

// Line is one line of a buffer, scanned.
type Line struct {
	// Tokens count their offsets from Span.Start.
	Tokens Tokens
	// Span is where the URL lies in the buffer: the line without its end, and
	// without spaces, tabs and CRs around it. It is empty for a blank line.
	Span Span
}

// ScanLines scans a buffer that holds one URL a line, and is faster than
// splitting it and calling [Grammar.Scan]. It fills lines, blank ones included,
// until they or buf run out, and returns how many it filled and how many bytes
// of buf they cover. Lines end in LF or CRLF; the last needs no line end.
// It never allocates. A few hundred lines at a time stay in the CPU's cache.
func (g *Grammar) ScanLines(lines []Line, buf []byte) (count, advance int) {
	src := text.View(buf)
	for count < len(lines) && advance < len(src) {
		if g.vectorLimit != 0 {
			filled, next := scanLines(g, lines[count:], src[:advance+min(g.vectorLimit, len(src)-advance)], advance)
			if count, advance = count+filled, next; count == len(lines) {
				break
			}
		}
		advance = g.scanLine(&lines[count], src, advance)
		count++
	}
	return count, advance
}

// scanLine scans the line at start, and returns where the next one starts.
func (g *Grammar) scanLine(line *Line, src string, start int) (next int) {
	end, next := len(src), len(src)
	if n := strings.IndexByte(src[start:], '\n'); n >= 0 {
		end, next = start+n, start+n+1
	}
	start, end = text.TrimBlanks(src, start, end)
	line.Span = Span{start, end}
	scan(g, &line.Tokens, src[start:end])
	return next
}
