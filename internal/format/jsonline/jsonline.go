// Package jsonline validates lines of JSON and finds some fields in each, in a single
// pass. It takes Python's NaN, Infinity and -Infinity for numbers, and any bytes for UTF-8.
//
// Nearly all of a log line is strings, and a string is valid if it has no control
// byte and no bad escape. So one vector pass lists the marks of some lines: their
// quotes, backslashes and control bytes. A string then ends at the next mark,
// whatever its length, and only the few bytes between strings are looked at.
//
//	{"level":"info","url":"http://a/b","took":0.1} LF
//	 ^     ^ ^    ^ ^   ^ ^          ^ ^    ^      ^
package jsonline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// Answer is what a line holds at the first path.
type Answer uint8

// The answers. All but Invalid also say that the line is one JSON value.
const (
	Invalid Answer = iota
	Absent
	// Null is also NaN, which pandas writes for a missing value.
	Null
	String
	// Other is a number, true, false, an object or an array.
	Other
)

// MaxDepth is how deep a valid line may be nested.
const MaxDepth = 10_000

// Line is one line of the text. Its positions count from the start of the text.
type Line struct {
	// Start and End take in the line feed.
	Start, End int
	Answer     Answer
	// ValueStart and ValueEnd lie inside the quotes of a String.
	ValueStart, ValueEnd int
	// HasEscapes is set if there is a backslash between those.
	HasEscapes bool
	// HasRepeats is set if a path also leads to a value that does not count; see [Reader.All].
	HasRepeats bool
	// IsTooDeep is set if the line is Invalid because it is nested deeper than [MaxDepth].
	IsTooDeep bool
}

// chunkSize is how much text is marked at once. It fits a core's first cache with its marks.
const chunkSize = 16 << 10

var markBytes = search.NewSet(func(b byte) bool { return b < ' ' || b == '"' || b == '\\' })

// Reader goes through the lines of a text, which only LF ends. Its zero value has none.
type Reader struct {
	// Line is the one that [Reader.Next] has read.
	Line

	text       string
	chunk      string // whole lines of text, with the last line feed
	chunkStart int
	ended      []byte  // holds the chunk if the text lacks that line feed
	marks      []int32 // positions in chunk
	nextMark   int     // the index of the next line's first

	// See paths.go.
	paths   []string
	root    *node
	key     []byte
	matches []match
	found   []match // one for each path

	shape shape
}

// Reset starts on a text, with at least one path. In a path, each dot may part two keys or be
// part of one, and a number also names an element of an array. Of two equal keys the last counts.
func (r *Reader) Reset(src string, paths ...string) {
	const keptAnyway = 1 << 20
	if !slices.Equal(paths, r.paths) {
		*r = Reader{paths: slices.Clone(paths), root: &node{isNested: true}, found: make([]match, len(paths))}
		r.expand(r.root)
	}
	if cap(r.marks)+cap(r.ended)+cap(r.matches) > keptAnyway+2*len(src) { // a long line's memory is given back
		r.marks, r.ended, r.matches = nil, nil, nil
	}
	r.Line = Line{}
	r.text, r.chunk, r.chunkStart = src, "", 0
}

// Read reads a text that should be one line, with or without its end, and reports whether it is valid.
func (r *Reader) Read(line string, paths ...string) bool {
	r.Reset(line, paths...)
	if !r.Next() || r.End < len(line) {
		r.Answer = Invalid
	}
	return r.Answer != Invalid
}

// Next reads a line, and reports whether there was one.
func (r *Reader) Next() bool {
	r.Start = r.End
	if r.Start == len(r.text) {
		return false
	}
	if r.Start >= r.chunkStart+len(r.chunk) {
		r.markChunk()
	}
	r.HasRepeats, r.IsTooDeep = false, false
	start := cursor{r.Start - r.chunkStart, r.nextMark}
	end, isValid := start, false
	if r.shape.credit > 0 {
		end, isValid = r.fitShape(start)
	}
	if !isValid {
		end, isValid = r.parseLine(start)
	}
	r.End = min(r.chunkStart+end.pos, len(r.text))
	r.nextMark = end.mark

	switch value := &r.found[0]; {
	case !isValid:
		r.Answer = Invalid
	case value.node == nil:
		r.Answer = Absent
	case r.chunk[value.start.pos] == '"':
		r.Answer = String
		r.ValueStart = r.chunkStart + value.start.pos + 1
		r.ValueEnd = r.chunkStart + value.end.pos - 1
		r.HasEscapes = value.end.mark-value.start.mark > len(`""`)
	case r.chunk[value.start.pos] == 'n', r.chunk[value.start.pos] == 'N':
		r.Answer = Null
	default:
		r.Answer = Other
	}
	return true
}

func (r *Reader) markChunk() {
	rest := r.text[r.Start:]
	length := strings.IndexByte(rest, '\n') + 1
	if length == 0 { // the parser needs a line feed to stop it
		r.ended = append(append(slices.Grow(r.ended[:0], len(rest)+1), rest...), '\n')
		r.chunk = text.View(r.ended)
	} else {
		r.chunk = rest[:strings.LastIndexByte(rest[:max(min(len(rest), chunkSize), length)], '\n')+1]
	}
	r.chunkStart = r.Start
	r.marks = markBytes.Positions(r.marks[:0], r.chunk, search.Vector)
	r.nextMark = 0
}

// Value returns where the line has the value at one of the paths, with any quotes.
// It is the zero span if there is none, or the line is Invalid.
func (r *Reader) Value(path int) cell.Span {
	if r.Answer == Invalid || r.found[path].node == nil {
		return cell.Span{}
	}
	return r.spanOf(&r.found[path])
}

func (r *Reader) spanOf(m *match) cell.Span {
	return cell.Span{Start: r.chunkStart + m.start.pos, End: r.chunkStart + m.end.pos}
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
	for _, mark := range r.marks[r.found[0].start.mark+1:] {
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
