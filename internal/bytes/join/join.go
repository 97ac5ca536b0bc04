// Package join turns columns of values into lines, with fixed text before each value:
//
//	,"host":"  a.example  "  ,"path":"  /b  "  }
//
// A line is many short texts of varying length, and a general copy spends most of its time
// on guessing that length wrongly. The kernels always move whole vectors, and test each
// for bytes that need an escape as they move it. They stop at any value that is out of the
// ordinary. Plain Go writes that one value, and all values where there is no kernel.
package join

import (
	"slices"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/kernel"
)

// Rows is how many rows a column has.
const Rows = 256

// Padding is how much capacity a text needs after its last value, for that to be moved by vectors.
const Padding = vectorBytes

// Span is a stretch of a text. The zero span is an absent value.
type Span struct{ Start, End int }

// Spans returns a column whose spans are of another type with the same fields.
func Spans[S ~struct{ Start, End int }](spans *[Rows]S) *[Rows]Span {
	return (*[Rows]Span)(unsafe.Pointer(spans))
}

// Test says which values of a column are given to [Joiner.Encode].
type Test uint8

// The tests.
const (
	// IfOdd picks a value that is empty, starts with an odd byte, or has one that is not plain.
	IfOdd Test = iota
	Never
	Always
)

// Column is one value of each line, and the text around it.
type Column struct {
	Spans *[Rows]Span
	// Before stands before a value, and IfAbsent in the place of both.
	Before, IfAbsent string
	// IsQuoted puts a quote after the value. Before holds the opening one.
	IsQuoted bool
	Test     Test
}

const (
	// leadBytes is the longest fixed text that a kernel writes.
	leadBytes = 32
	// vectorBytes is how far past a value a kernel may read and write.
	vectorBytes = 64
	// longestValue bounds a call into assembly, which cannot be preempted.
	longestValue = 16 << 10
)

// column is a Column as the kernels read it.
type column struct {
	before, ifAbsent             [leadBytes]byte
	spans                        *[Rows]Span
	beforeLength, ifAbsentLength int
	quotes                       int
	// A kernel takes the values whose length is from 1 to longest.
	longest int
	// tested has all ones if bytes that are not plain count.
	tested int64

	given Column
}

// Joiner writes lines. It serves one goroutine.
type Joiner struct {
	low, high automaton.Nibbles
	startsOdd [256]bool
	// Opener, unless it is 0, takes the place of the first byte of each line that has values, and starts the others.
	Opener byte
	// Encode appends a value in another form, without its quotes.
	Encode func(dst []byte, column int, row uint8, value string) []byte
	// Ends says where in its result the last call of [Joiner.Append] has ended each row's line.
	Ends [Rows]int

	plain  *search.Set
	kernel kernel.Kernel
	// columns ends in one that is always absent, and holds the line end.
	columns []column
	// slack is room for all fixed text of a line, and for what a kernel writes past it.
	slack int

	// These say how far a call has got. All offsets count from the start of dst.
	rowsDone, columnsDone, lineStart, at int
}

var noValues [Rows]Span

// New returns a joiner that takes some bytes as they are, unless they are odd at the start of a value.
func New(plain *search.Set, isOddAtStart func(b byte) bool) *Joiner {
	j := &Joiner{plain: plain, kernel: kernel.Default}
	j.low, j.high = plain.Halves()
	for b := range j.startsOdd {
		j.startsOdd[b] = isOddAtStart != nil && isOddAtStart(byte(b))
	}
	return j
}

// Use sets the columns of the next lines, and their end.
func (j *Joiner) Use(columns []Column, end string) {
	j.columns, j.slack = j.columns[:0], 2*vectorBytes
	for i := range columns {
		j.add(&columns[i])
	}
	j.add(&Column{Spans: &noValues, IfAbsent: end})
}

func (j *Joiner) add(given *Column) {
	c := column{spans: given.Spans, beforeLength: len(given.Before), ifAbsentLength: len(given.IfAbsent), given: *given}
	copy(c.before[:], given.Before)
	copy(c.ifAbsent[:], given.IfAbsent)
	if given.IsQuoted {
		c.quotes = 1
	}
	if given.Test != Always && c.beforeLength <= leadBytes {
		c.longest = longestValue
	}
	if given.Test == IfOdd {
		c.tested = -1
	}
	j.slack += max(c.beforeLength+c.quotes, c.ifAbsentLength)
	j.columns = append(j.columns, c)
}

// Append appends the line of each of some rows. Their spans must lie in src, whose spare capacity may be read.
func (j *Joiner) Append(dst, src []byte, rows []uint8) []byte {
	j.rowsDone, j.columnsDone, j.lineStart = 0, 0, len(dst)
	for j.rowsDone < len(rows) {
		if j.kernel.Vector {
			dst = slices.Grow(dst, j.slack)
			j.at = len(dst)
			joinRows(j, dst[:cap(dst)], src[:cap(src)], rows, j.kernel.HasVBMI)
			dst = dst[:j.at]
		}
		if j.rowsDone < len(rows) {
			dst = j.step(dst, text.View(src), rows[j.rowsDone])
		}
	}
	return dst
}

// step writes the next column of a row.
func (j *Joiner) step(dst []byte, src string, row uint8) []byte {
	c := &j.columns[j.columnsDone].given
	isEnd := j.columnsDone == len(j.columns)-1
	if isEnd && j.Opener != 0 {
		dst = append(dst[:j.lineStart], j.Opener)[:max(len(dst), j.lineStart+1)]
	}
	if span := c.Spans[row]; span.End == 0 {
		dst = append(dst, c.IfAbsent...)
	} else {
		dst = j.appendValue(append(dst, c.Before...), c, row, src[span.Start:span.End])
	}
	j.columnsDone++
	if isEnd {
		j.Ends[row], j.lineStart = len(dst), len(dst)
		j.rowsDone, j.columnsDone = j.rowsDone+1, 0
	}
	return dst
}

func (j *Joiner) appendValue(dst []byte, c *Column, row uint8, value string) []byte {
	if c.Test == Always || c.Test == IfOdd && (value == "" || j.startsOdd[value[0]] || j.plain.Skip(value, 0, j.kernel.Vector) < len(value)) {
		dst = j.Encode(dst, j.columnsDone, row, value)
	} else {
		dst = append(dst, value...)
	}
	if c.IsQuoted {
		dst = append(dst, '"')
	}
	return dst
}
