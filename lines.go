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
		if g.vectorLimit != 0 && g.machine.HasLanes() {
			if filled, next := g.scanBatch(lines[count:], buf, advance); filled > 0 {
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
	maxStops  = 192
	lineSlack = 64 // how far the kernels may read past a line
)

// batch is the scratch space of the batch kernels.
type batch struct {
	// stops are the positions of the bytes that the lanes' runs do not take: in
	// most lines the line feed, and one '?' before it. The last block may add
	// 64, which are stored three at a time.
	stops [maxStops + 66]int
	// strays are the indexes of the lines that are on no lane.
	strays     [maxStops + 64]uint8
	strayCount int
}

// scanBatch finds the stops of many lines at once, so that a line's length costs
// no branch, and then has little more than each line's name to test. It leaves
// out the last lines of buf, and one that has too many bytes or stops for a call.
func (g *Grammar) scanBatch(lines []Line, buf []byte, start int) (count, next int) {
	src, end := text.View(buf), min(start+g.vectorLimit, len(buf)-lineSlack)
	if end-start < 64 {
		return 0, start
	}
	var b batch
	found := findStops(g, &b, src[:end], start, min(len(lines)*3/2+2, maxStops))
	for found > 0 && src[b.stops[found-1]] != '\n' {
		found--
	}
	if found == 0 {
		return 0, start
	}
	count, next = followLanes(g, &b, &buf[0], start, found, lines)
	for _, i := range b.strays[:b.strayCount] {
		line := &lines[i]
		start, end := text.TrimBlanks(src, line.Span.Start, line.Span.End)
		if line.Span = (Span{start, end}); start < end && (src[end] == '\n' || src[end] == '\r') {
			scanInPlace(g, &line.Tokens, src[start:end])
		} else {
			scan(g, &line.Tokens, src[start:end])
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
