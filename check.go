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
// no place at all, it checks nothing.
//
// It does not allocate, but for one call in the life of a grammar from [Compile]:
// once that has checked some megabytes, it prepares its fastest method.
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
		// A call that stops soon is not worth a round.
		for c.unfinished() && c.reach() < streams.MinBytes {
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

// A choice of program holds for a while, as a trial takes time and a list may change.
const (
	shortestChoice = 128 << 10
	longestChoice  = 1 << 20
)

// runPrograms checks lines until invalid is full or too little is left.
func (c *checker) runPrograms(programs []streams.Program) {
	var round streams.Round
	// The narrowest program suits most lists, and needs no trial while it does well.
	wasteful := c.runRound(&round, &programs[0], 2*streams.MinBytes)
	for c.unfinished() && !wasteful {
		wasteful = c.runRound(&round, &programs[0], c.reach())
	}
	for c.unfinished() && len(c.buf)-c.Advance >= streams.MinBytes {
		program := round.Choose(c.grammar.kernel, programs, c.buf, c.Advance)
		start := c.Advance
		if program == nil {
			c.scanUpTo(start + longestChoice)
		}
		for c.unfinished() && c.Advance-start < longestChoice {
			wasteful := c.runRound(&round, program, c.reach())
			if wasteful && c.Advance-start >= shortestChoice {
				break
			}
		}
	}
}

// runRound checks about limit bytes, and reports whether the program did badly.
func (c *checker) runRound(round *streams.Round, p *streams.Program, limit int) (wasteful bool) {
	if !round.Run(c.grammar.kernel, p, c.buf, c.Advance, limit) {
		c.scanUpTo(c.Advance + 1)
		return true
	}
	missed := c.scanLeftovers(round)
	return round.Wasteful(p, missed)
}

// scanLeftovers settles the lines of a round, and returns how many of those
// that the program left were valid.
func (c *checker) scanLeftovers(round *streams.Round) (missed int) {
	src := text.View(c.buf)
	lines, next := round.Lines, round.End
	notValid := 0
	for left := range round.Leftovers {
		start, end := text.TrimBlanks(src, left.Start, left.End)
		if start == end {
			notValid++
			continue
		}
		var tokens Tokens
		scan(c.grammar, &tokens, src[start:end])
		if tokens.valid {
			missed++
			continue
		}
		notValid++
		c.invalid[c.Invalid] = InvalidLine{Line{tokens, Span{start, end}}, c.Lines + left.Index}
		c.Invalid++
		if c.Invalid == len(c.invalid) {
			lines, next = left.Index+1, left.End+1
			break
		}
	}
	c.Valid += lines - notValid
	c.Lines += lines
	c.Advance = next
	return missed
}

// scanUpTo scans lines until it is at or past end, or invalid is full.
func (c *checker) scanUpTo(end int) {
	var lines [64]Line
	for c.unfinished() && c.Advance < end {
		start := c.Advance
		// Scan about as many lines as are likely to be needed.
		linesPerReject := min((c.Lines+1)/(c.Invalid+1), len(lines))
		wanted := linesPerReject * min(len(c.invalid)-c.Invalid, len(lines))
		count, advance := c.grammar.ScanLines(lines[:min(wanted, len(lines))], c.buf[start:])
		c.Advance += advance
		for i := range lines[:count] {
			line := &lines[i]
			if line.Span.Start == line.Span.End {
				continue
			}
			if line.Tokens.valid {
				c.Valid++
				continue
			}
			span := Span{start + line.Span.Start, start + line.Span.End}
			c.invalid[c.Invalid] = InvalidLine{Line{line.Tokens, span}, c.Lines + i}
			c.Invalid++
			if c.Invalid == len(c.invalid) {
				count = i + 1
				c.Advance = afterLine(c.buf, span.End)
				break
			}
		}
		c.Lines += count
	}
}

// afterLine returns where the line after the one at pos starts.
func afterLine(buf []byte, pos int) int {
	if n := bytes.IndexByte(buf[pos:], '\n'); n >= 0 {
		return pos + n + 1
	}
	return len(buf)
}

// programSource holds a grammar's programs. Those of a user's grammar take some
// milliseconds to derive, which a short list would never win back.
type programSource struct {
	generated []streams.Program
	derived   atomic.Pointer[[]streams.Program]
	scanned   atomic.Int64 // the bytes that were checked with no program
	deriving  atomic.Bool
}

const deriveAfterBytes = 8 << 20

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
