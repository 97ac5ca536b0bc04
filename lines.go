package urllex

import (
	"math/bits"
	"strings"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/bulk"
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
	var b bulk.Batch
	b.Engine = g.engine()
	src := text.View(buf)
	for count < len(lines) && advance < len(src) {
		rest, unread := lines[count:], src[advance:]
		found, length := b.Split(unread, len(rest))
		if found == 0 {
			advance = g.scanLine(&rest[0], src, advance)
			count++
			continue
		}
		g.scanSplit(&b, unread, found, &rest[0].Tokens, unsafe.Sizeof(rest[0]))
		fillLineSpans(rest[:found], b.Starts[:], b.Ends[:], advance)
		count += found
		advance += length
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

// scanSplit scans the lines that a batch has split off a text. Their tokens go to the first, and on
// from there in steps of some bytes. It returns a bit for each line that is valid, and for each that is blank.
//
// Most grammars reject a blank, so only the rejects need to be trimmed. Where the
// first line ends in one, as in CRLF, all lines are trimmed beforehand.
func (g *Grammar) scanSplit(b *bulk.Batch, src string, count int, first *Tokens, stride uintptr) (valid, blank uint64) {
	if g.parts().Facts().TakesBlanks || b.Ends[0] > 0 && src[b.Ends[0]-1] <= ' ' {
		for i := range count {
			trimLine(b, i, src)
		}
	}
	invalid, left := b.Scan(src, (*bulk.Offsets)(b.Starts[:]), (*bulk.Offsets)(b.Ends[:]), count, unsafe.Pointer(first), stride)
	valid = bulk.FirstBits(count) &^ (invalid | left)
	for rest := invalid | left; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) % bulk.Size
		if trimLine(b, i, src) || left>>i&1 != 0 {
			tokens := (*Tokens)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*stride))
			scan(g, tokens, src[b.Starts[i]:b.Ends[i]])
			valid |= bit(tokens.valid) << i
			blank |= bit(b.Starts[i] == b.Ends[i]) << i
		}
	}
	return valid &^ blank, blank
}

// trimLine drops the blanks around a line, and reports whether it had any.
func trimLine(b *bulk.Batch, i int, src string) bool {
	start, end := int(b.Starts[i]), int(b.Ends[i])
	if start == end || src[start] > ' ' && src[end-1] > ' ' {
		return false
	}
	start, end = text.TrimBlanks(src, start, end)
	b.Starts[i], b.Ends[i] = int32(start), int32(end)
	return true
}

// fillLineSpans adds an offset to the starts and ends. Inlined, its loop would
// keep fewer values in registers.
//
//go:noinline
func fillLineSpans(lines []Line, starts, ends []int32, offset int) {
	starts, ends = starts[:len(lines)], ends[:len(lines)]
	for i := range lines {
		lines[i].Span = Span{offset + int(starts[i]), offset + int(ends[i])}
	}
}
