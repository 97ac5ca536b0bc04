package jsonline

// A program writes most of its lines with the same keys in the same order. What such
// lines share is their shape: fixed texts, with a hole for a value after each.
//
//	line    {"level":"info","url":"http://a/b","took":0.1} LF
//	shape   {"level":"    ","url":"          ","took":   } LF
//
// A line that has the shape of a valid one is valid if its values are, and has its
// fields at the same places. So it needs no parsing.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// shape is tried while it has credit. Then another is learned, but at most one for each chunkSize of parsed text.
type shape struct {
	steps  []step
	fields []field
	line   []byte // holds the steps' texts
	credit int
	wait   int
}

// hole is what follows a fixed text.
type hole uint8

const (
	stringHole hole = iota // the inside of a string
	scalarHole             // a number, true, false or null
	lineEnd
)

// step is a fixed text and its hole.
type step struct {
	// words hold the first headBytes of the text, and masks have ones where it has bytes.
	words, masks [2]uint64
	text         string
	marks        int // how many the text has
	hole         hole
	// start is where the text lies in the line that was read last.
	start cursor
}

// field says where the value at a path lies, if it has a node.
type field struct {
	node       *node
	start, end anchor
}

// anchor is a place at a fixed distance from the start of a step.
type anchor struct {
	from     *cursor
	distance cursor
}

func (a anchor) place() cursor {
	return cursor{a.from.pos + a.distance.pos, a.from.mark + a.distance.mark}
}

const (
	headBytes = 16
	mostSteps = 256
	// fullCredit is how many more lines may miss a shape than fit it, before it is given up.
	fullCredit = 8
)

// considerShape is given the line just parsed. A shape would not pay on a long one.
func (r *Reader) considerShape(start, end cursor) {
	s, length := &r.shape, end.pos-start.pos
	s.wait = 0
	if s.credit > 0 || length > chunkSize || r.found[0].node == nil || r.HasRepeats {
		return
	}
	s.wait = chunkSize
	s.line = append(s.line[:0], r.chunk[start.pos:end.pos]...)
	if !r.learnSteps(start) {
		return
	}
	s.credit = fullCredit
	s.fields = s.fields[:0]
	for _, m := range r.found {
		s.fields = append(s.fields, field{m.node, s.anchorOf(m.start), s.anchorOf(m.end)})
	}
}

// learnSteps reports false if the line has too many.
func (r *Reader) learnSteps(lineStart cursor) bool {
	src, s := r.chunk, &r.shape
	s.steps = s.steps[:0]
	fixed := lineStart
	add := func(end cursor, kind hole) {
		written := s.line[fixed.pos-lineStart.pos : end.pos-lineStart.pos]
		s.steps = append(s.steps, newStep(text.View(written), fixed, end.mark-fixed.mark, kind))
	}
	for pos, mark := fixed.pos, fixed.mark; len(s.steps) < mostSteps; {
		pos, mark = skipSpaces(src, pos, mark)
		switch src[pos] {
		case '\n':
			add(cursor{pos + 1, mark + 1}, lineEnd)
			return true
		case '{', '}', '[', ']', ',', ':':
			pos++
		case '"':
			inside := cursor{pos + 1, mark + 1}
			pos, mark = r.escapedString(mark + 1)
			if next, _ := skipSpaces(src, pos, mark); src[next] != ':' {
				add(inside, stringHole)
				fixed = cursor{pos - 1, mark - 1} // the closing quote is fixed
			}
		default:
			add(cursor{pos, mark}, scalarHole)
			pos = skipScalar(src, pos)
			fixed = cursor{pos, mark}
		}
	}
	return false
}

func newStep(fixed string, start cursor, marks int, kind hole) step {
	s := step{text: fixed, start: start, marks: marks, hole: kind}
	for i := range min(len(fixed), headBytes) {
		s.words[i/8] |= uint64(fixed[i]) << (i % 8 * 8)
		s.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	return s
}

func (s *shape) anchorOf(c cursor) anchor {
	after, _ := slices.BinarySearchFunc(s.steps, c.pos+1, func(s step, pos int) int { return s.start.pos - pos })
	from := &s.steps[max(after-1, 0)].start
	return anchor{from, cursor{c.pos - from.pos, c.mark - from.mark}}
}

// fitShape reads a line if it has the shape.
func (r *Reader) fitShape(start cursor) (end cursor, fits bool) {
	src, marks, steps := r.chunk, r.marks, r.shape.steps
	pos, mark := start.pos, start.mark
	for i := 0; i < len(steps) && pos >= 0; i++ {
		s := &steps[i]
		if len(s.text) <= headBytes && pos+headBytes <= len(src) {
			head := src[pos : pos+headBytes]
			if (text.Word(head[:8])^s.words[0])&s.masks[0]|(text.Word(head[8:])^s.words[1])&s.masks[1] != 0 {
				break
			}
		} else if !strings.HasPrefix(src[pos:], s.text) {
			break
		}
		s.start = cursor{pos, mark}
		pos += len(s.text)
		mark += s.marks

		switch s.hole {
		case stringHole:
			pos = int(marks[mark])
			if src[pos] != '"' {
				pos, mark = r.escapedString(mark)
				pos, mark = pos-1, mark-1 // back to the quote; a failure stays negative
			}
		case scalarHole:
			pos = skipScalar(src, pos)
		case lineEnd:
			for i := range r.shape.fields {
				f, found := &r.shape.fields[i], &r.found[i]
				found.node, found.start, found.end = f.node, f.start.place(), f.end.place()
			}
			r.shape.credit = min(r.shape.credit+1, fullCredit)
			return cursor{pos, mark}, true
		}
	}
	r.shape.credit--
	return end, false
}
