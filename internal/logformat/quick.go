package logformat

// Most logs have the request in a line's first quotes, and no host. Call a quote,
// a backslash or a line feed a mark. If a line's first two marks are quotes, the
// request lies between them and has no escape, and a few bytes on each side settle
// the rest:
//
//	192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 200 5 "-" "Bot"
//	                                         ===----  ---------==
//
// Any other line takes the general way. A test holds the two equal.

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

func isMark(b byte) bool { return b == '"' || b == '\\' || b == '\n' }

var (
	marks    = search.NewSet(isMark)
	notMarks = search.NewSet(func(b byte) bool { return !isMark(b) })
)

// quickPattern is the fixed text around such a request. Each side is four bytes
// that end or start with the quote, and a mask of those that are fixed.
type quickPattern struct {
	before, beforeMask uint32
	after, afterMask   uint32
}

// planQuick sets the quick pattern, if the layout has that shape.
func (l *Layout) planQuick() {
	if l.first == 0 || l.first != l.last || l.fields[l.first].role != request || l.wantsMethod {
		return
	}
	before, after := l.fields[l.first-1].after, l.fields[l.first].after
	if len(before) > 4 || len(after) > 4 || strings.IndexByte(before, '"') != len(before)-1 || !strings.HasPrefix(after, `"`) {
		return
	}
	const blank = "\x00\x00\x00\x00"
	l.quick = quickPattern{
		before:     load32((blank + before)[len(before):]),
		beforeMask: ^uint32(0) << (8 * (4 - len(before))),
		after:      load32(after + blank),
		afterMask:  ^uint32(0) >> (8 * (4 - len(after))),
	}
	l.isQuick = search.Vector // portable code finds marks no faster than the general way
}

func load32(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// target returns the target of a line whose first two marks are given, or an
// empty span if the line must take the general way.
func (q *quickPattern) target(line string, first, second int) Span {
	const protocol = len(" HTTP/1.1")
	if first < 3 || second-first <= len("GET /")+protocol || second+4 > len(line) ||
		load32(line[first-3:])&q.beforeMask != q.before || load32(line[second:])&q.afterMask != q.after {
		return Span{}
	}
	start, end := first+1, second-protocol
	if line[start:start+4] == "GET " {
		start += 4
	} else if line[start:start+5] == "POST " {
		start += 5
	} else if method := methodLength(line[start:end]); method > 0 && line[start] != '-' && line[start+method] == ' ' {
		start += method + 1
	} else {
		return Span{}
	}
	if start >= end || line[end:end+6] != " HTTP/" || line[start] == ' ' || line[end-1] == ' ' {
		return Span{}
	}
	return Span{start, end}
}

// quickTarget is for a line on its own. One look at its start finds both marks of most.
func (l *Layout) quickTarget(line string) Span {
	const wordBytes = 64
	if len(line) >= 2*wordBytes {
		var room [2]uint64
		words := marks.Bits(room[:0], line[:2*wordBytes], true)
		low, high := words[0], words[1]
		if low != 0 {
			first := bits.TrailingZeros64(low)
			second := bits.TrailingZeros64(low & (low - 1))
			second += second / wordBytes * bits.TrailingZeros64(high) // a branch would be a guess
			if second == 2*wordBytes {
				second = notMarks.Skip(line, second, true)
			}
			return l.quick.target(line, first, second)
		}
	}
	first := notMarks.Skip(line, 0, true)
	second := notMarks.Skip(line, min(first+1, len(line)), true)
	return l.quick.target(line, first, second)
}

// Skimmed is a line of a block.
type Skimmed struct {
	// End is after its line feed.
	End int
	// Target is where in the line its value is written, as it is. If it is empty,
	// the line needs [Parser.Parse].
	Target Span
}

// Skim returns the first lines of a block, and at least one. They are good until
// the next call. It finds the marks of them all in one pass.
func (p *Parser) Skim(block string) []Skimmed {
	const pieceSize = 16 << 10 // it stays in the first cache for the caller
	piece := block[:min(len(block), pieceSize)]
	lines := p.skimmed[:0]
	if p.layout.isQuick {
		p.marks = marks.Positions(p.marks[:0], piece, true)
		lines = p.layout.quick.skim(lines, piece, p.marks)
	}
	if len(lines) == 0 {
		for end := 0; end < len(piece); {
			end = min(text.IndexFrom(block, end, '\n')+1, len(block))
			lines = append(lines, Skimmed{End: end})
		}
	}
	p.skimmed = lines
	return lines
}

// skim appends the lines that end in a piece.
func (q *quickPattern) skim(lines []Skimmed, piece string, marks []int32) []Skimmed {
	start, first := 0, 0
	for i, mark := range marks {
		if piece[mark] != '\n' {
			continue
		}
		line := Skimmed{End: int(mark) + 1}
		if i >= first+2 {
			line.Target = q.target(piece[start:mark], int(marks[first])-start, int(marks[first+1])-start)
		}
		lines = append(lines, line)
		start, first = line.End, i+1
	}
	return lines
}
