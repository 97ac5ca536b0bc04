package urllex

// A program of package streams accepts most valid lines, many at once and with
// no tokens. The lines that it leaves are scanned one by one. Where a program
// would not pay, all lines are scanned, as in ScanLines.

import (
	"bytes"

	"github.com/urllex/urllex/internal/streams"
	"github.com/urllex/urllex/internal/text"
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
	if g.kernel.Vector && len(g.programs) > 0 {
		for c.unfinished() && len(buf)-c.Advance >= 2*streams.MinBytes {
			c.scanFew()
			if c.suitsPrograms() {
				c.tryPrograms()
			} else {
				c.scanUpTo(c.Advance + shortestReach)
			}
		}
	}
	c.scanUpTo(len(buf))
	return c.LineCounts
}

// checker is one call of CheckLines.
type checker struct {
	LineCounts
	grammar *Grammar
	invalid []InvalidLine
	buf     []byte
	// scanned is what the scanner has read since a program was last chosen.
	scanned streams.Sample
}

func (c *checker) unfinished() bool { return c.Invalid < len(c.invalid) && c.Advance < len(c.buf) }

// reach guesses how many more bytes will be checked before invalid is full.
func (c *checker) reach() int {
	const usualLine, far = 64, 1 << 15
	bytesPerReject := (c.Advance + usualLine) / (c.Invalid + 1)
	return min(bytesPerReject, far) * min(len(c.invalid)-c.Invalid, far)
}

// A list may change as it goes on, but a trial of programs takes time. These say
// for how many bytes a choice holds.
const (
	shortestChoice = 256 << 10
	longestChoice  = 2 << 20
	// pauseAfterLoss is what the scanner gets once a program has lost to it.
	pauseAfterLoss = 64 << 10
)

// shortestReach is how far a call must be likely to get, to win a trial back.
const shortestReach = 32 << 10

// suitsPrograms is false for a call that stops soon, or finds many rejects. The
// caller's work on those takes most of the time, and some CPUs run it at a lower
// clock after wide vectors.
func (c *checker) suitsPrograms() bool {
	return c.reach() >= shortestReach && c.Invalid <= c.Valid/3
}

// tryPrograms chooses a program or the scanner, and checks lines with that until
// it is time to choose again.
func (c *checker) tryPrograms() {
	var round streams.Round
	g, scanned, start := c.grammar, c.scanned, c.Advance
	c.scanned = streams.Sample{}
	scanned.Labels = g.checksLabels
	program := round.Choose(g.kernel, g.programs, c.buf, start, scanned)
	if program == nil {
		c.scanUpTo(start + shortestChoice)
		return
	}
	saved := 0 // lately: each round halves what the earlier ones saved
	for c.unfinished() && c.Advance-start < longestChoice && len(c.buf)-c.Advance >= streams.MinBytes {
		// Lines after the last place in invalid would be work for nothing.
		if !round.Run(g.kernel, program, c.buf, c.Advance, max(c.reach(), streams.MinBytes)) {
			c.scanFew() // past a long line
			continue
		}
		missed, invalid := c.scanLeftovers(&round)
		saved = saved/2 + round.Saving(missed, invalid, scanned)
		if saved < 0 {
			c.scanUpTo(c.Advance + pauseAfterLoss)
			return
		}
		if c.Advance-start >= shortestChoice && round.MissedTooMany(missed) {
			return
		}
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
	for c.unfinished() && c.Advance < end {
		if min(len(c.buf)-c.Advance, c.reach()) < streams.MinBytes {
			c.scanFew()
		} else {
			c.scanMany(end)
		}
	}
}

// scanFew and scanMany differ in their room for lines, which takes time to clear.
func (c *checker) scanFew() {
	var lines [24]Line
	c.scanInto(lines[:])
}

func (c *checker) scanMany(end int) {
	var lines [128]Line // more would crowd their text out of the first cache
	for c.unfinished() && c.Advance < end {
		c.scanInto(lines[:])
	}
}

// scanInto scans one batch, of about as many lines as can be of use.
func (c *checker) scanInto(lines []Line) {
	linesPerReject := min((c.Lines+1)/(c.Invalid+1), len(lines))
	useful := linesPerReject * min(len(c.invalid)-c.Invalid, len(lines))
	start := c.Advance
	count, advance, strays := c.grammar.scanLines(lines[:min(useful, len(lines))], c.buf[start:])
	valid, invalidBefore := 0, c.Invalid
	for i := range lines[:count] {
		line := &lines[i]
		if line.Span.Start == line.Span.End {
			continue
		}
		if line.Tokens.valid {
			valid++
			continue
		}
		reject := &c.invalid[c.Invalid]
		reject.Tokens = line.Tokens
		reject.Span = Span{start + line.Span.Start, start + line.Span.End}
		reject.Index = c.Lines + i
		c.Invalid++
		if c.Invalid == len(c.invalid) {
			count, advance = i+1, afterLine(c.buf[start:], line.Span.End)
			break
		}
	}
	c.Valid += valid
	c.Lines += count
	c.Advance += advance

	c.scanned.Bytes += advance
	c.scanned.Lines += count
	c.scanned.Strays += strays
	c.scanned.Invalid += c.Invalid - invalidBefore
}

// afterLine returns where the line after the one at pos starts.
func afterLine(buf []byte, pos int) int {
	if n := bytes.IndexByte(buf[pos:], '\n'); n >= 0 {
		return pos + n + 1
	}
	return len(buf)
}
