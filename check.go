package urllex

// A program of package streams accepts most valid lines, many at once and with
// no tokens. The lines that it leaves are scanned one by one. Where a program
// would not pay, all lines are scanned, as in ScanLines.

import (
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/streams"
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
// tokens for the valid ones. It is fastest on 100 KiB or more, with a few hundred
// places in invalid.
//
// It fills invalid[:counts.Invalid] in order, and stops after the line that
// takes the last place; the caller then goes on with buf[counts.Advance:]. With
// no place at all, it checks nothing. It may write to places that it does not fill.
//
// It never allocates.
func (g *Grammar) CheckLines(invalid []InvalidLine, buf []byte) LineCounts {
	g.mustExist()
	c := checker{grammar: g, invalid: invalid, buf: buf}
	for c.unfinished() {
		end := min(c.Advance+choiceBytes, len(buf))
		if streams.RunsOn(g.kernel) && len(g.programs) > 0 && min(c.reach(), len(buf)-c.Advance) >= shortestReach {
			c.runPrograms(end)
		}
		c.scanUpTo(end)
	}
	return c.LineCounts
}

const (
	// choiceBytes is for how long a choice of program holds, as a list may change.
	choiceBytes = 256 << 10
	// shortestReach is how far a call must be likely to get, for programs to pay.
	shortestReach = 2 * streams.MinBytes
)

// checker is one call of CheckLines.
type checker struct {
	LineCounts
	grammar *Grammar
	invalid []InvalidLine
	buf     []byte
}

func (c *checker) unfinished() bool { return c.Invalid < len(c.invalid) && c.Advance < len(c.buf) }

// reach guesses how many more bytes will be checked before invalid is full.
func (c *checker) reach() int {
	const usualLine, far = 64, 1 << 15
	bytesPerReject := (c.Advance + usualLine) / (c.Invalid + 1)
	return min(bytesPerReject, far) * min(len(c.invalid)-c.Invalid, far)
}

// runPrograms checks lines until it is near end, or no program pays.
func (c *checker) runPrograms(end int) {
	var round streams.Round
	programs := c.grammar.programs
	// A program's first rounds are short, so that a bad one loses little.
	limit := streams.MinBytes
	for len(programs) > 0 && c.unfinished() && c.Advance < end {
		// Lines after the last place in invalid would be work for nothing.
		if !round.Run(c.grammar.kernel, &programs[0], c.buf, c.Advance, min(limit, c.reach())) {
			return
		}
		missed, invalid := c.scanLeftovers(&round)
		next := round.Next(programs, missed, invalid)
		limit = min(2*limit, choiceBytes)
		if len(next) < len(programs) {
			limit = streams.MinBytes
		}
		programs = next
	}
}

// scanLeftovers settles the lines of a round. It returns how many of those that
// the program left were valid, and how many invalid.
func (c *checker) scanLeftovers(round *streams.Round) (missed, invalid int) {
	src := text.View(c.buf)
	lines, next := round.Lines, round.End
	blank := 0
	for left := range round.Leftovers {
		start, end := text.TrimBlanks(src, left.Start, left.End)
		if start == end {
			blank++
			continue
		}
		line := &c.invalid[c.Invalid]
		scan(c.grammar, &line.Tokens, src[start:end])
		if line.Tokens.valid {
			missed++
			continue
		}
		line.Span = Span{start, end}
		line.Index = c.Lines + left.Index
		invalid++
		c.Invalid++
		if c.Invalid == len(c.invalid) {
			lines, next = left.Index+1, left.End+1
			break
		}
	}
	c.Valid += lines - blank - invalid
	c.Lines += lines
	c.Advance = next
	return missed, invalid
}

// scanUpTo scans lines until it is at or past end, or invalid is full.
func (c *checker) scanUpTo(end int) {
	const fewest = 8 // a batch of fewer lines costs more to set up than it saves
	for c.unfinished() && c.Advance < end {
		if c.usefulLines() >= fewest && c.grammar.kernel.Vector && len(c.buf)-c.Advance >= batchSlack {
			c.scanBatches(end)
		} else {
			c.checkLine()
		}
	}
}

// usefulLines guesses how many more lines will be checked before invalid is full,
// up to a batch or more.
func (c *checker) usefulLines() int {
	linesPerReject := min((c.Lines+1)/(c.Invalid+1), batchSize)
	return linesPerReject * min(len(c.invalid)-c.Invalid, batchSize)
}

// scanBatches is scanUpTo by batches.
func (c *checker) scanBatches(end int) {
	var b lineBatch
	var tokens [batchSize]Tokens
	b.tokens = &tokens[0]
	b.stride = unsafe.Sizeof(tokens[0])
	b.wide = c.grammar.kernel.HasVBMI
	for c.unfinished() && c.Advance < end {
		b.buf = text.View(c.buf[c.Advance:])
		length := b.split(c.grammar, c.usefulLines())
		if length == 0 {
			c.checkLine()
		} else {
			c.checkBatch(&b, length)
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

func (c *checker) checkBatch(b *lineBatch, length int) {
	valid, blank := b.scan(c.grammar)
	count := b.count
	for invalid := firstBits(count) &^ (valid | blank); invalid != 0; invalid &= invalid - 1 {
		i := bits.TrailingZeros64(invalid)
		line := &c.invalid[c.Invalid]
		line.Tokens = *b.tokensOf(i)
		line.Span = Span{c.Advance + int(b.starts[i]), c.Advance + int(b.ends[i])}
		line.Index = c.Lines + i
		c.Invalid++
		if c.Invalid == len(c.invalid) {
			count = i + 1
			length = text.IndexFrom(b.buf, int(b.ends[i]), '\n') + 1
			break
		}
	}
	c.Valid += bits.OnesCount64(valid & firstBits(count))
	c.Lines += count
	c.Advance += length
}
