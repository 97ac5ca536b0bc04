package urllex

import (
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/bulk"
)

// InvalidLine is a line that [Grammar.CheckLines] rejected.
type InvalidLine struct {
	Line
	// Index is how many lines, blank ones included, precede it in the buffer.
	Index int
}

// LineCounts says how far [Grammar.CheckLines] got, and what it found.
type LineCounts struct {
	// Lines is the number of lines that were checked, blank ones included.
	Lines int
	// Valid and Invalid count the URLs among them. A blank line is neither.
	Valid, Invalid int
	// Advance is how many bytes of the buffer those lines cover.
	Advance int
}

// CheckLines finds the invalid lines in a buffer that holds one URL a line. It
// reads lines as [Grammar.ScanLines] does, and is faster because it gives no
// tokens for the valid ones. It is fastest on a thousand lines or more, with at least 64
// places in invalid.
//
// It fills invalid[:counts.Invalid] in order, and stops after the line that
// takes the last place; the caller then goes on with buf[counts.Advance:]. With
// no place at all, it checks nothing. It may write to places that it does not fill.
//
// It never allocates.
func (g *Grammar) CheckLines(invalid []InvalidLine, buf []byte) LineCounts {
	g.mustHaveRules()
	c := checker{grammar: g, invalid: invalid, buf: buf}
	const fewest = 8 // a batch of fewer lines costs more to set up than it saves
	for c.unfinished() {
		if c.usefulLines() >= fewest && g.parts().Kernel.Vector && len(buf)-c.Advance >= bulk.Slack {
			c.checkBatches()
		} else {
			c.checkLine()
		}
	}
	return c.LineCounts
}

// checker is one call of CheckLines.
type checker struct {
	LineCounts
	grammar *Grammar
	invalid []InvalidLine
	buf     []byte
}

func (c *checker) unfinished() bool { return c.Invalid < len(c.invalid) && c.Advance < len(c.buf) }

// usefulLines guesses how many more lines will be checked before invalid is full,
// up to a batch or more.
func (c *checker) usefulLines() int {
	linesPerReject := min((c.Lines+1)/(c.Invalid+1), bulk.Size)
	return linesPerReject * min(len(c.invalid)-c.Invalid, bulk.Size)
}

// checkBatches checks all that is left.
func (c *checker) checkBatches() {
	var b bulk.Batch
	var room tokenRoom
	b.Engine, b.SkipsValid = c.grammar.engine(), true
	for c.unfinished() {
		src := text.View(c.buf[c.Advance:])
		if count, length := b.Split(src, c.usefulLines()); count > 0 {
			c.checkBatch(&b, room.tokens(), src, count, length)
		} else {
			c.checkLine()
		}
	}
}

func (c *checker) checkLine() {
	line := &c.invalid[c.Invalid]
	line.Index = c.Lines
	c.Advance = c.grammar.scanLine(&line.Line, text.View(c.buf), c.Advance)
	c.Lines++
	switch {
	case line.Span.Start == line.Span.End:
	case line.Tokens.valid:
		c.Valid++
	default:
		c.Invalid++
	}
}

func (c *checker) checkBatch(b *bulk.Batch, tokens *[bulk.Size]Tokens, src string, count, length int) {
	valid, blank := c.grammar.scanSplit(b, src, count, &tokens[0], unsafe.Sizeof(tokens[0]))
	for invalid := bulk.FirstBits(count) &^ (valid | blank); invalid != 0; invalid &= invalid - 1 {
		i := bits.TrailingZeros64(invalid) % bulk.Size
		line := &c.invalid[c.Invalid]
		line.Tokens = tokens[i]
		line.Span = Span{c.Advance + int(b.Starts[i]), c.Advance + int(b.Ends[i])}
		line.Index = c.Lines + i
		c.Invalid++
		if c.Invalid == len(c.invalid) {
			count, length = i+1, text.IndexFrom(src, int(b.Ends[i]), '\n')+1
			break
		}
	}
	c.Valid += bits.OnesCount64(valid & bulk.FirstBits(count))
	c.Lines += count
	c.Advance += length
}
