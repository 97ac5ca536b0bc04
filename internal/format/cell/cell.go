// Package cell is how a format hands out a value of a record, so that a part of the
// value can be traced back to where it is written.
package cell

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End int }

// Content is what a format knows of a value.
type Content uint8

// The contents.
const (
	// URL is known to be one URL, or a part of one.
	URL Content = iota
	// URLOrMessage is a cell of a table or a JSON string, which may be either.
	URLOrMessage
	// FreeText is a stretch of the record that could not be told apart into cells.
	FreeText
	// WholeRecord is all of the record as free text, after some of it has come as other values.
	WholeRecord
	// Piece is free text whose start or end lies in another record, as may its host.
	Piece
	// Fragment is the start or end of a word whose rest lies in another record. Any of it may be secret.
	Fragment
	// Password is a value that its format says is one.
	Password
)

// Value is a value less its escapes. It is good until its format's next call.
type Value struct {
	Text    string
	Content Content
	// Offset is where in the record Text lies, unless it has a Tracer.
	Offset int
	Tracer Tracer
	// Envelope, if it is set, takes that on into a record that wraps the one that holds the value.
	// It gives several stretches where the inner record is written in pieces.
	Envelope Tracer
}

// Tracer is for a value that is not written as it is.
type Tracer interface {
	// AppendWritten appends the stretches of the record that hold a part of the value.
	// It is fastest if parts come from left to right.
	AppendWritten(dst []Span, part Span) []Span
}

// AppendWritten is [Tracer.AppendWritten] for any value.
func (v *Value) AppendWritten(dst []Span, part Span) []Span {
	if v.Tracer != nil {
		return v.Tracer.AppendWritten(dst, part)
	}
	return append(dst, Span{v.Offset + part.Start, v.Offset + part.End})
}

// Escapes is how a kind of file writes what it cannot hold as it is.
type Escapes struct {
	first byte // of each escape
	// decode reads the escape at the start of s. Its width is 0 if there is none.
	decode func(s string) (char rune, width int)
}

// The escapes of a JSON string, and those of a table's quoted cell by RFC 4180 or as Spark writes it.
var (
	JSON        = Escapes{'\\', text.JSONEscape}
	Quoted      = Escapes{'"', doubledQuote}
	Backslashed = Escapes{'\\', backslashed}
)

func backslashed(s string) (char rune, width int) {
	if strings.HasPrefix(s, `\"`) || strings.HasPrefix(s, `\\`) {
		return rune(s[1]), len(`\"`)
	}
	return 0, 0
}

func doubledQuote(s string) (char rune, width int) {
	if strings.HasPrefix(s, `""`) {
		return '"', len(`""`)
	}
	return 0, 0
}

// AppendDecoded appends the value that a written text stands for.
func (e Escapes) AppendDecoded(dst []byte, written string) []byte {
	for {
		plain := strings.IndexByte(written, e.first)
		if plain < 0 {
			return append(dst, written...)
		}
		dst = append(dst, written[:plain]...)
		char, width := e.decode(written[plain:])
		if width == 0 {
			char, width = rune(e.first), 1
		}
		dst = utf8.AppendRune(dst, char)
		written = written[plain+width:]
	}
}

// Decoder makes one value at a time of text with escapes. Its zero value is ready.
type Decoder struct {
	escapes            Escapes
	written            string
	offset             int
	inWritten, inValue int // how far the last trace has got
	lastOffset         int
	value              []byte
}

// Decode returns the value of a text that lies at an offset in its record.
func (d *Decoder) Decode(written string, offset int, e Escapes) Value {
	if strings.IndexByte(written, e.first) < 0 {
		return Value{Text: written, Content: URLOrMessage, Offset: offset}
	}
	*d = Decoder{escapes: e, written: written, offset: offset, value: e.AppendDecoded(d.value[:0], written)}
	return Value{Text: text.View(d.value), Content: URLOrMessage, Tracer: d}
}

// AppendWritten implements [Tracer]. A stretch never takes half an escape.
func (d *Decoder) AppendWritten(dst []Span, part Span) []Span {
	start := d.Trace(part.Start)
	return append(dst, Span{start, d.Trace(part.End)})
}

// Follow is [Decoder.Decode] for a caller that has the value, and needs only to trace it.
func (d *Decoder) Follow(written string, offset int, e Escapes) {
	*d = Decoder{escapes: e, written: written, offset: offset, value: d.value}
}

// Trace returns where the first character from an offset in the value on is written.
func (d *Decoder) Trace(offset int) int {
	if offset < d.lastOffset {
		d.inWritten, d.inValue = 0, 0
	}
	d.lastOffset = offset
	for d.inValue < offset && d.inWritten < len(d.written) {
		ahead := d.written[d.inWritten:]
		plain := text.IndexFrom(ahead[:min(offset-d.inValue, len(ahead))], 0, d.escapes.first)
		if plain > 0 {
			d.inWritten += plain
			d.inValue += plain
			continue
		}
		char, width := d.escapes.decode(ahead)
		if width == 0 {
			char, width = rune(d.escapes.first), 1
		}
		d.inWritten += width
		d.inValue += utf8.RuneLen(char)
	}
	return d.offset + d.inWritten
}
