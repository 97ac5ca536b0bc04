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
			if filled, next := g.scanVectorLines(lines[count:], buf, advance); filled > 0 {
				count, advance = count+filled, next
				continue
			}
		}
		advance = g.scanLine(&lines[count], src, advance)
		count++
	}
	return count, advance
}

const (
	maxLineEnds = 128
	lineSlack   = 32
)

// lineEnds has room for a last block that is all line feeds.
type lineEnds [maxLineEnds + 64]uint32

// scanVectorLines finds a batch of line ends first and scans the lines second,
// so that no scan waits for a search. It leaves out the last lines of buf, and
// one that is over the limit of a call.
func (g *Grammar) scanVectorLines(lines []Line, buf []byte, start int) (count, next int) {
	src, reach := text.View(buf), min(g.vectorLimit, len(buf)-start-lineSlack)
	if reach < 64 {
		return 0, start
	}
	var ends lineEnds
	wanted := min(len(lines), maxLineEnds)
	found := min(wanted, findLineEnds(&ends, src[start:start+reach], wanted))
	for next = start; count < found; {
		filled := scanLines(g, lines[count:found], &buf[0], next, &ends[count], start)
		if count += filled; filled > 0 {
			next = start + int(ends[count-1]) + 1
		}
		if count < found {
			next = g.scanLine(&lines[count], src, next)
			count++
		}
	}
	return count, next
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
