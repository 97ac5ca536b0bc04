package urllex

// Scanning a list one URL at a time costs a search for each line's end, and a
// mispredicted branch on each line's length. A batch avoids both, in two passes
// over many lines.
//
// Most URLs have one shape: a known prefix, a name, a path and a query. The
// tables hold a shortcut for that shape, called a lane (see package automaton).
//
// The first pass lists the stops: the bytes that a lane cannot skip in a path or
// query. Most lines have only their line feed, and perhaps one '?'.
//
//	https://a.example/b?c LF mailto:d@e.example LF
//	                   ^  ^                     ^     stops
//
// The second pass checks each line's prefix and name, and reads the rest off
// that list. A line that fits no lane, like the second one here, is a stray.
// Strays are then scanned one by one, so they cost more than with no batch.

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
	g.mustExist()
	count, advance, _ = g.scanLines(lines, buf)
	return count, advance
}

// scanLines also returns how many of the lines it scanned one by one.
func (g *Grammar) scanLines(lines []Line, buf []byte) (count, advance, strays int) {
	src := text.View(buf)
	for count < len(lines) && advance < len(src) {
		if g.kernel.Vector && g.machine.SuitsBatches {
			filled, next, strayed := g.scanBatch(lines[count:], buf, advance)
			if filled > 0 {
				count += filled
				advance = next
				strays += strayed
				continue
			}
		}
		advance = g.scanLine(&lines[count], src, advance)
		count++
		strays++
	}
	return count, advance, strays
}

const (
	maxStops  = 192
	lineSlack = 64 // how far the kernels may read past a line
)

// batch is the scratch space of the batch kernels.
type batch struct {
	// stops holds positions in the buffer. The last block of 64 bytes may add
	// 64 more than were asked for, and the assembly stores three at a time.
	stops [maxStops + 66]int
	// strays are the indexes of the lines that are on no lane.
	strays     [maxStops + 64]uint8
	strayCount int
}

// scanBatch fills lines from buf[start:]. It returns how many it filled, where the
// next one starts, and how many were strays. It leaves to scanLine the last lines of
// buf, and any line that has too many bytes or stops for one call into assembly.
func (g *Grammar) scanBatch(lines []Line, buf []byte, start int) (count, next, strays int) {
	src := text.View(buf)
	end := min(start+maxVectorBytes, len(buf)-lineSlack)
	if end-start < 64 {
		return 0, start, 0
	}
	var b batch
	found := findStops(g, &b, src[:end], start, min(len(lines)*3/2+2, maxStops))
	for found > 0 && src[b.stops[found-1]] != '\n' {
		found--
	}
	if found == 0 {
		return 0, start, 0
	}
	count, next = followLanes(g, &b, &buf[0], start, found, lines)
	for _, i := range b.strays[:b.strayCount] {
		line := &lines[i]
		start, end := text.TrimBlanks(src, line.Span.Start, line.Span.End)
		line.Span = Span{start, end}
		if start < end && (src[end] == '\n' || src[end] == '\r') {
			scanInPlace(g, &line.Tokens, src[start:end])
		} else {
			scan(g, &line.Tokens, src[start:end])
		}
	}
	return count, next, b.strayCount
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
