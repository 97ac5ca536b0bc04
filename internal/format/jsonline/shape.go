package jsonline

// A program writes most of its lines with the same keys in the same order. What such
// lines share is their shape: fixed texts, with a hole for a value after each.
//
//	line    {"level":"info","url":"http://a/b","took":0.1} LF
//	shape   {"level":"    ","url":"          ","took":   } LF
//
// A line that has the shape of a valid one is valid if its values are, and has the
// field in the same hole. So it needs no parsing.

import "strings"

// hole is what follows a fixed text.
type hole uint8

const (
	stringHole hole = iota // the inside of a string
	fieldHole              // that of the string at the path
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
}

const (
	headBytes = 16
	mostSteps = 256
	// fullCredit is how many more lines may miss a shape than fit it, before it is given up.
	fullCredit = 8
)

// learnShape takes the shape of the line just parsed, which has a String. Its
// first mark has the given index.
func (r *Reader) learnShape(pos, mark int) {
	src := r.chunk
	r.shape = r.shape[:0]
	textStart, textMark := pos, mark
	for len(r.shape) < mostSteps {
		start, startMark, kind := pos, mark, scalarHole
		switch b := src[pos]; {
		case b == '\n':
			r.shape = append(r.shape, newStep(src[textStart:pos+1], mark+1-textMark, lineEnd))
			r.credit = fullCredit
			return
		case b == '"':
			pos, mark = r.escapedString(mark + 1)
			if src[skipSpaces(src, pos)] == ':' {
				continue
			}
			start, startMark, kind = start+1, startMark+1, stringHole
			if r.chunkStart+start == r.ValueStart {
				kind = fieldHole
			}
		case b == '\r':
			pos, mark = pos+1, mark+1
			continue
		case strings.IndexByte("{}[],: ", b) >= 0:
			pos++
			continue
		default:
			pos = skipScalar(src, pos)
		}
		r.shape = append(r.shape, newStep(src[textStart:start], startMark-textMark, kind))
		textStart, textMark = pos, mark
		if kind != scalarHole { // the closing quote is fixed
			textStart, textMark = pos-1, mark-1
		}
	}
}

func newStep(fixed string, marks int, kind hole) step {
	s := step{text: fixed, marks: marks, hole: kind}
	for i := range min(len(fixed), headBytes) {
		s.words[i/8] |= uint64(fixed[i]) << (i % 8 * 8)
		s.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	return s
}

// fitShape reads a line that has the shape. It returns what the functions of parse.go do.
func (r *Reader) fitShape(pos, mark int) (end, nextMark int) {
	src, marks := r.text[r.chunkStart:], r.marks // a head may reach past the chunk
	for i := range r.shape {
		s := &r.shape[i]
		if pos < 0 || pos+headBytes > len(src) {
			break
		}
		head := src[pos : pos+headBytes]
		if (word(head[:8])^s.words[0])&s.masks[0]|(word(head[8:])^s.words[1])&s.masks[1] != 0 {
			break
		}
		if len(s.text) > headBytes && !strings.HasPrefix(src[pos:], s.text) {
			break
		}
		pos += len(s.text)
		mark += s.marks

		switch s.hole {
		case lineEnd:
			return pos, mark
		case scalarHole:
			pos = skipScalar(src, pos)
			continue
		}
		start, startMark := pos, mark
		pos = int(marks[mark])
		if src[pos] != '"' {
			pos, mark = r.escapedString(mark)
			pos, mark = pos-1, mark-1 // back to the quote; a failure stays negative
		}
		if s.hole == fieldHole {
			r.ValueStart = r.chunkStart + start
			r.ValueEnd = r.chunkStart + pos
			r.HasEscapes = mark != startMark
			r.valueMark = startMark
		}
	}
	return failed, 0
}

// word compiles to one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
