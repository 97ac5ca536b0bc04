// Package jsonline validates lines of JSON and finds one field in each, in a single
// pass that allocates nothing.
//
// Nearly all of a log line is strings, and a string is valid if it has no control
// byte and no bad escape. So one vector pass lists the marks of some lines: their
// quotes, backslashes and control bytes. A string then ends at the next mark,
// whatever its length, and only the few bytes between strings are looked at.
//
//	{"level":"info","url":"http://a/b","took":0.1} LF
//	 ^     ^ ^    ^ ^   ^ ^          ^ ^    ^      ^
//
// The price is that it knows only the usual. It gives no answer for a line that is
// invalid or odd, such as one that has the field twice, and the caller then asks a
// full parser.
package jsonline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Answer is what a line holds at the path.
type Answer uint8

// The answers. All but Unknown also say that the line is valid JSON.
const (
	Unknown Answer = iota
	Absent
	Null
	String
)

// Line is one line of the text. Its positions count from the start of the text.
type Line struct {
	// Start and End take in the line feed.
	Start, End int
	Answer     Answer
	// ValueStart and ValueEnd lie inside the quotes of a String.
	ValueStart, ValueEnd int
	// HasEscapes is set if there is a backslash between those.
	HasEscapes bool
}

const (
	// chunkSize is how much text is marked at once. It fits a core's first cache with its marks.
	chunkSize = 16 << 10
	// longestLine bounds the memory for marks.
	longestLine = 1 << 20
)

var markBytes = search.NewSet(func(b byte) bool { return b < ' ' || b == '"' || b == '\\' })

// Reader goes through the lines of a text. Its zero value has none.
type Reader struct {
	// Line is the one that [Reader.Next] has read.
	Line

	path        string
	hasEmptyKey bool
	text        string
	chunk       string // whole lines of text, with the last line feed
	chunkStart  int
	marks       []int32 // positions in chunk
	nextMark    int     // the index of the next line's first
	valueMark   int     // the index of the first after the String's opening quote

	// See shape.go. A shape is tried while it has credit, and at most one is learned in a chunk.
	shape    []step
	credit   int
	mayLearn bool
}

// Reset starts on a text. In the path, each dot may part two keys, or be part of one.
func (r *Reader) Reset(text, path string) {
	*r = Reader{text: text, path: path, marks: r.marks, shape: r.shape}
	r.hasEmptyKey = path == "" || path[0] == '.' || path[len(path)-1] == '.' || strings.Contains(path, "..")
}

// Next reads a line, and reports whether there was one.
func (r *Reader) Next() bool {
	r.Start = r.End
	if r.Start == len(r.text) {
		return false
	}
	if r.Start >= r.chunkStart+len(r.chunk) && !r.markChunk() {
		r.Answer = Unknown
		r.End = min(text.IndexFrom(r.text, r.Start, '\n')+1, len(r.text))
		return true
	}
	if r.credit > 0 {
		if pos, mark := r.fitShape(r.Start-r.chunkStart, r.nextMark); pos != failed {
			r.credit = min(r.credit+1, fullCredit)
			r.Answer = String
			r.End = r.chunkStart + pos
			r.nextMark = mark
			return true
		}
		r.credit--
	}
	r.parseLine()
	return true
}

func (r *Reader) parseLine() {
	r.Answer = Absent
	pos, mark := r.line(r.Start-r.chunkStart, r.nextMark)
	if pos == failed {
		r.Answer = Unknown
		pos, mark = r.skipLine(r.nextMark)
	}
	if r.Answer == String && r.credit == 0 && r.mayLearn {
		r.mayLearn = false
		r.learnShape(r.Start-r.chunkStart, r.nextMark)
	}
	r.End = r.chunkStart + pos
	r.nextMark = mark
}

// markChunk reports false if the next line is too long, or has no line feed to stop the parser.
func (r *Reader) markChunk() bool {
	if r.hasEmptyKey {
		return false
	}
	rest := r.text[r.Start:]
	length := strings.LastIndexByte(rest[:min(len(rest), chunkSize)], '\n') + 1
	if length == 0 {
		length = strings.IndexByte(rest[:min(len(rest), longestLine)], '\n') + 1
	}
	if length == 0 {
		return false
	}
	r.chunk = rest[:length]
	r.chunkStart = r.Start
	r.marks = markBytes.Positions(r.marks[:0], r.chunk, search.Vector)
	r.nextMark = 0
	r.mayLearn = len(r.chunk) <= chunkSize // it would not pay on long lines
	return true
}

func (r *Reader) skipLine(mark int) (end, nextMark int) {
	for r.chunk[r.marks[mark]] != '\n' {
		mark++
	}
	return int(r.marks[mark]) + 1, mark + 1
}

// AppendValue appends the text for which the line's String stands.
func (r *Reader) AppendValue(dst []byte) []byte {
	// Most stretches between escapes are short, and one move of a fixed size beats a call.
	const short = 32
	src := r.chunk
	from, end := r.ValueStart-r.chunkStart, r.ValueEnd-r.chunkStart
	length := len(dst)
	dst = slices.Grow(dst, end-from+short) // no escape is shorter than what it stands for
	dst = dst[:cap(dst)]
	for _, mark := range r.marks[r.valueMark:] {
		pos := int(mark)
		if pos < from {
			continue // it is an escaped quote or backslash
		}
		if pos-from <= short && from+short <= len(src) {
			var moved [short]byte
			copy(moved[:], src[from:from+short])
			*(*[short]byte)(dst[length:]) = moved
		} else {
			copy(dst[length:], src[from:pos])
		}
		length += pos - from
		if pos == end {
			break
		}
		from = pos + 1
		if src[from] != '/' { // a slash is copied with what follows it
			char, width := text.JSONEscape(src[pos:])
			length += utf8.EncodeRune(dst[length:], char)
			from = pos + width
		}
	}
	return dst[:length]
}
