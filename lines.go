package urllex

import (
	"math/bits"
	"strings"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/text"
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
	var b lineBatch
	b.stride = unsafe.Sizeof(Line{})
	b.wide = g.kernel.HasVBMI
	src := text.View(buf)
	for count < len(lines) && advance < len(src) {
		rest := lines[count:]
		b.buf = src[advance:]
		length := b.split(g, len(rest))
		if length == 0 {
			advance = g.scanLine(&rest[0], src, advance)
			count++
			continue
		}
		b.tokens = &rest[0].Tokens
		b.scan(g)
		fillLineSpans(rest[:b.count], b.starts[:], b.ends[:], advance)
		count += b.count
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

// lineBatch is a batch whose URLs are the first lines of its buffer.
type lineBatch struct {
	batch
	// findFeeds may list a block's worth of lines too many, and writes a vector past those.
	starts, ends [batchSize + feedBlock + 8]int32
}

// feedBlock is how many bytes findFeeds tests at a time.
const feedBlock = 64

// split finds at most the wanted number of lines, and returns their length. It
// leaves to scanLine what vectors cannot take: the last bytes of the buffer, and a
// line too long for one call into assembly.
func (b *lineBatch) split(g *Grammar, wanted int) (length int) {
	if !g.kernel.Vector || len(b.buf) < 2*feedBlock {
		return 0
	}
	wanted = min(wanted, batchSize)
	b.count = min(findFeeds(b, b.buf[:min(len(b.buf), maxVectorBytes)], wanted), wanted)
	return int(b.starts[b.count])
}

// scan returns a bit for each line that is valid, and for each that is blank.
//
// Most grammars reject a blank, so only the rejects need to be trimmed. Where the
// first line ends in one, as in CRLF, all lines are trimmed beforehand.
func (b *lineBatch) scan(g *Grammar) (valid, blank uint64) {
	all := firstBits(b.count)
	if g.takesBlanks || b.ends[0] > 0 && b.buf[b.ends[0]-1] <= ' ' {
		for i := range b.count {
			b.trim(i)
		}
	}
	valid, left := g.scanTogether(&b.batch, (*offsets)(b.starts[:]), (*offsets)(b.ends[:]))
	for rest := all &^ valid; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) % batchSize
		if b.trim(i) || left>>i&1 != 0 {
			tokens := b.tokensOf(i)
			scan(g, tokens, b.buf[b.starts[i]:b.ends[i]])
			valid |= bit(tokens.valid) << i
			blank |= bit(b.starts[i] == b.ends[i]) << i
		}
	}
	return valid &^ blank, blank
}

// trim drops the blanks around line i, and reports whether it had any.
func (b *lineBatch) trim(i int) bool {
	start, end := int(b.starts[i]), int(b.ends[i])
	if start == end || b.buf[start] > ' ' && b.buf[end-1] > ' ' {
		return false
	}
	start, end = text.TrimBlanks(b.buf, start, end)
	b.starts[i], b.ends[i] = int32(start), int32(end)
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
