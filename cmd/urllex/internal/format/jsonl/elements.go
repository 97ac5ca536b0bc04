package jsonl

import (
	"fmt"
	"math"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// elements makes a record of each element of an array. It is a line of JSON Lines: the
// element less the white space between its tokens.
type elements struct {
	*documents

	isOpen bool
	place  jsondoc.Place
	// raw is the element so far. If only URLs are needed, and no cells, it is only the string.
	raw       []byte
	compactor compactor
	// isLong is set once the element is over the limit, and is passed on in pieces.
	isLong bool

	hasValue bool
	value    jsondoc.Value
	inRaw    cell.Span
}

func (e *elements) stop() {
	if e.isOpen && e.isLong {
		e.End() // what has been copied of it needs a line end
	}
}

func (e *elements) NoRecord() {
	row := e.batch.AddCopy(record.Empty, nil, 0)
	e.batch.Flags[row] = record.Unwritten
	e.readCells(e.batch, row)
}

func (e *elements) Begin(at jsondoc.Place) {
	*e = elements{documents: e.documents, isOpen: true, place: at, raw: e.raw[:0]}
}

func (e *elements) isCopied() bool { return e.Need != format.OnlyURLs || len(e.Cells) > 0 }

func (e *elements) Text(written []byte) {
	if !e.isOpen || !e.isCopied() {
		return
	}
	e.raw = e.compactor.append(e.raw, written)
	if len(e.raw) > e.MaxLine {
		e.isLong = true
		e.batch.Flush()
		e.batch.AddCopy(record.Piece, e.raw, e.place.Line)
		e.batch.Flush()
		e.raw = e.raw[:0]
	}
}

func (e *elements) Value(v jsondoc.Value) {
	if e.hasValue && v.IsDotted && !e.value.IsDotted { // a nested value counts before any other
		e.Text(v.Written)
		return
	}
	e.hasValue = v.Kind != jsondoc.Replaced
	if !e.isCopied() {
		e.raw = e.raw[:0]
	}
	e.value = v
	if v.Kind == jsondoc.String {
		e.inRaw = cell.Span{Start: len(e.raw), End: len(e.raw) + len(v.Written)}
		e.raw = append(e.raw, v.Written...)
	}
}

func (e *elements) End() {
	e.Text(nil) // the string may have put it over the limit
	e.isOpen = false
	e.raw = append(e.raw, '\n')
	b, at := e.batch, e.value.Place
	row := b.AddCopy(record.URL, e.raw, e.place.Line)
	e.readCells(b, row)
	switch {
	case e.isLong:
		at = e.place
		b.Break(row, urllex.TooLong, fmt.Sprintf("the element is longer than the --max-line of %d bytes, so it cannot be copied", e.MaxLine))
	case !e.hasValue, e.value.Kind == jsondoc.Null:
		at = e.place
		b.Kinds[row] = record.Empty
	case e.value.Kind == jsondoc.LongString:
		b.Break(row, urllex.TooLong, fmt.Sprintf("the URL is longer than the --max-line of %d bytes", e.MaxLine))
	case e.value.Kind == jsondoc.NotString:
		b.Break(row, record.BadRecord, notAString)
	case e.value.Kind == jsondoc.NotArray:
		b.Break(row, record.BadRecord, "the value is not an array, as the [] of the field says")
	default:
		e.found.Note(true)
		e.setString(b, row, e.inRaw)
		at.Col += int(b.Origins[row].Col) - 1 - e.inRaw.Start
	}
	b.Origins[row].Line = at.Line
	b.Origins[row].Col = int32(min(at.Col, math.MaxInt32))
}

// compactor drops the white space between the tokens of JSON that comes in pieces.
type compactor struct{ inString, inEscape bool }

var notQuoteOrBackslash = search.NewSet(func(b byte) bool { return b != '"' && b != '\\' })

func (c *compactor) append(dst, written []byte) []byte {
	for pos := 0; pos < len(written); pos++ {
		if c.inString && !c.inEscape {
			end := notQuoteOrBackslash.Skip(text.View(written), pos, search.Vector)
			dst = append(dst, written[pos:end]...)
			if end == len(written) {
				break
			}
			pos = end
		}
		switch b := written[pos]; {
		case b <= ' ':
			continue
		case c.inEscape:
			c.inEscape = false
		case b == '\\':
			c.inEscape = true
		case b == '"':
			c.inString = !c.inString
		}
		dst = append(dst, written[pos])
	}
	return dst
}
