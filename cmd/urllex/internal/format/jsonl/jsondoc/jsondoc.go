// Package jsondoc finds the values at a path in JSON documents of any size, in
// bounded memory. The tokenizer is jsontext.
//
// In a path, [] stands for each element of an array, and a dot parts two keys or
// is part of one. A record is an element of the path's last array:
//
//	path     log.entries[].request.url
//	text     {"log": {"entries": [{"request": {"url": "http://a/"}}, ...
//	record                        |-------------------------------|
//	value                                             |---------|
//
// Of two equal keys the last counts. But the records under a key are passed on before another
// can show, so a second such key is an error, unless the line was short enough to be judged first.
//
// The text may hold many documents in a row. If it has one on each line, a line that
// is not valid spoils only itself. Elsewhere nothing after a fault can be trusted.
package jsondoc

import (
	"fmt"
	"strings"
)

// Each is the step of a path that stands for each element of an array.
const Each = "[]"

// Place is a position in the file. Both numbers count from 1, and Col counts bytes.
type Place struct{ Line, Col int }

func (p Place) String() string { return fmt.Sprintf("line %d, column %d", p.Line, p.Col) }

// Kind is what stands where a string is wanted.
type Kind uint8

// The kinds.
const (
	String Kind = iota
	Null
	// LongString is over the limit.
	LongString
	// NotString is any other value at the path's end.
	NotString
	// NotArray is a value other than null where the path has [].
	NotArray
	// Replaced takes back the value before it, as a key on the way to that has come again.
	Replaced
)

// Value is what a record has at the path.
type Value struct {
	Kind  Kind
	Place Place
	// IsDotted is set if a key on the way to it in its record has a dot.
	IsDotted bool
	// Written is a String with its quotes and escapes.
	Written []byte
}

// Visitor is told what a walk comes upon, in order. Each byte of the text is in one
// call of Text, Value or Line, and is good only during that call.
type Visitor interface {
	Text(text []byte)
	// Begin and End enclose a record.
	Begin(at Place)
	End()
	// Value may come more than once in a record, as a key may.
	Value(v Value)
	// NoRecord follows a document that had none.
	NoRecord()
	// Line offers a line that starts between two documents. If the visitor does not
	// take it, it is walked. One that isBroken is not JSON, and must be taken.
	Line(line []byte, number int, isBroken bool) (taken bool)
}

// Options say what a walk looks for.
type Options struct {
	Path string
	// FirstLine is the number of the text's first line.
	FirstLine int
	// MaxString is the length of the longest String, less its quotes.
	MaxString int
	// AllStrings asks for each string inside a value at the path. One that is over
	// the limit then ends the walk before any of it is passed on.
	AllStrings bool
	// IsComment reports whether a line between two documents is one.
	IsComment func(line []byte) bool
}

// steps writes a path so that each step starts with a dot or is [], as jq would.
func steps(path string) string {
	if !strings.HasPrefix(path, ".") {
		path = "." + path
	}
	return strings.ReplaceAll(path, "."+Each, Each)
}

// InRecord returns what is left of a path after its last [], if that also ends
// the records of another.
func InRecord(path, other string) (rest string, ok bool) {
	other = steps(other)
	records := other[:strings.LastIndex(other, Each)+len(Each)]
	rest, ok = strings.CutPrefix(steps(path), records+".")
	return rest, ok && !strings.Contains(rest, Each)
}
