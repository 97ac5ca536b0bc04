package urllex

// A program of package streams accepts most valid lines, many at once and with
// no tokens. The lines that it leaves are scanned one by one. Where a program
// would not pay, all lines are scanned, as in ScanLines.

import (
	"bytes"
	"sync/atomic"

	"github.com/urllex/urllex/internal/automaton"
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
// It does not allocate, but for one call in the life of a grammar from [Compile]:
// once that has checked 128 MiB, it prepares its fastest method.
func (g *Grammar) CheckLines(invalid []InvalidLine, buf []byte) LineCounts {
	g.mustExist()
	c := checker{grammar: g, invalid: invalid, buf: buf}
	if g.kernel.Vector && len(buf) >= streams.MinBytes {
		programs := g.programs.get(&g.machine)
		if programs == nil {
			c.scanUpTo(deriveAfterBytes)
			g.programs.scanned.Add(int64(c.Advance))
			programs = g.programs.get(&g.machine)
		}
		// Programs are no use to a call that stops soon, or finds many rejects.
		if c.unfinished() {
			c.scanFew()
		}
		for c.unfinished() && (c.reach() < streams.MinBytes || c.Invalid > c.Valid/3) {
			c.scanUpTo(c.Advance + 1)
		}
		if c.unfinished() && programs != nil {
			c.runPrograms(programs)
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
}

func (c *checker) unfinished() bool { return c.Invalid < len(c.invalid) && c.Advance < len(c.buf) }

// reach guesses how many more bytes will be checked before invalid is full.
func (c *checker) reach() int {
	const usualLine, far = 64, 1 << 15
	bytesPerReject := (c.Advance + usualLine) / (c.Invalid + 1)
	return min(bytesPerReject, far) * min(len(c.invalid)-c.Invalid, far)
}

// A list may change as it goes on, but trying a program takes time.
const (
	// probeBytes is the length of a round that may turn out badly.
	probeBytes = streams.MinBytes
	// A choice of program, or of none, holds for at least shortestChoice bytes.
	shortestChoice = 256 << 10
	// After longestChoice bytes, a narrower program gets another chance.
	longestChoice = 2 << 20
)

// runPrograms checks lines until invalid is full or too little is left.
func (c *checker) runPrograms(programs []streams.Program) {
	var round streams.Round
	k := c.grammar.kernel
	// The narrowest program suits most lists, and needs no trial while it does well.
	narrowest := &programs[0]
	program, limit, chosenAt := narrowest, probeBytes, -shortestChoice
	for c.unfinished() && len(c.buf)-c.Advance >= streams.MinBytes {
		if !round.Run(k, program, c.buf, c.Advance, min(limit, c.reach())) {
			c.scanUpTo(c.Advance + 1)
			limit = len(c.buf) // longer stretches hold longer lines
			continue
		}
		missed, invalid := c.scanLeftovers(&round)
		limit = len(c.buf)

		held := c.Advance - chosenAt
		isStale := held >= longestChoice && program != narrowest
		switch {
		case !c.unfinished():
		case isStale || held >= shortestChoice && round.MissedTooMany(program, missed):
			chosenAt = c.Advance
			program = round.Choose(k, programs, c.buf, c.Advance)
			if program == nil {
				c.scanUpTo(c.Advance + longestChoice)
				program, limit = narrowest, probeBytes
			}
		case round.LostToScanner(program, invalid):
			c.scanUpTo(c.Advance + shortestChoice)
			limit = probeBytes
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
	var lines [256]Line
	for c.unfinished() && c.Advance < end {
		c.scanInto(lines[:])
	}
}

// scanInto scans one batch, of about as many lines as can be of use.
func (c *checker) scanInto(lines []Line) {
	linesPerReject := min((c.Lines+1)/(c.Invalid+1), len(lines))
	useful := linesPerReject * min(len(c.invalid)-c.Invalid, len(lines))
	start := c.Advance
	count, advance := c.grammar.ScanLines(lines[:min(useful, len(lines))], c.buf[start:])
	valid := 0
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
}

// afterLine returns where the line after the one at pos starts.
func afterLine(buf []byte, pos int) int {
	if n := bytes.IndexByte(buf[pos:], '\n'); n >= 0 {
		return pos + n + 1
	}
	return len(buf)
}

// programSource holds a grammar's programs. Those of a user's grammar take tens
// of milliseconds to derive, which only a long list wins back.
type programSource struct {
	generated []streams.Program
	derived   atomic.Pointer[[]streams.Program]
	scanned   atomic.Int64 // the bytes that were checked with no program
	deriving  atomic.Bool
}

const deriveAfterBytes = 128 << 20

// get returns nil if there are no programs, or none yet. It never waits for
// another goroutine that derives them.
func (s *programSource) get(m *automaton.Machine) []streams.Program {
	if s.generated != nil {
		return s.generated
	}
	if s.scanned.Load() >= deriveAfterBytes && s.deriving.CompareAndSwap(false, true) {
		programs := streams.Derive(m)
		s.derived.Store(&programs)
	}
	if programs := s.derived.Load(); programs != nil {
		return *programs
	}
	return nil
}
