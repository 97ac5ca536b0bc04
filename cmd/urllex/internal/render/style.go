package render

import (
	"fmt"
	"strings"

	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// notation is a way to write a value.
type notation uint8

const (
	asText notation = iota
	asJSON
	// asCell is for CSV and TSV, and asBareCell for a table that has no quoting.
	asCell
	asBareCell
	// These are for logs, as in [record.Style].
	asW3C
	asZeek
	asPair
	asWord
)

// style is all that a [Writer] needs to know of how a file holds values.
type style struct {
	notation notation
	// special holds the bytes for which a value is quoted or escaped.
	special string
	quoting escape.Quoting
	// absent stands for a field that does not apply, unless omitsAbsent is set.
	absent      string
	omitsAbsent bool
	// rawCells leaves out the apostrophe before what looks like a formula.
	rawCells bool
}

// quotes reports whether every text is in quotes.
func (s *style) quotes() bool { return s.notation == asJSON || s.notation == asWord }

// mindsStart reports whether an empty text, or one that starts like a formula, needs care.
func (s *style) mindsStart() bool { return s.notation != asText && !s.quotes() }

// isPlain reports whether a byte is written as it is, wherever it stands after the first.
func (s *style) isPlain(b byte) bool {
	isVisible := b > ' ' && b < 0x7f && b != '"' && b != '\\'
	return isVisible && strings.IndexByte(s.special, b) < 0
}

// encoder writes values in a style. It serves one goroutine.
type encoder struct {
	*style
	plain *search.Set
	cell  []byte
	// guarded counts the cells that have got an apostrophe.
	guarded int64
}

func newEncoder(s *style) encoder { return encoder{style: s, plain: search.NewSet(s.isPlain)} }

// TakeGuarded returns how many cells have got an apostrophe since it was last called.
func (e *encoder) TakeGuarded() int64 {
	count := e.guarded
	e.guarded = 0
	return count
}

// GuardNote tells the user of the cells that have got an apostrophe.
func GuardNote(count int64) string {
	return fmt.Sprintf("cells that got a ' so that no spreadsheet runs them: %d; --raw-cells leaves them as they are", count)
}

// guards reports whether a cell gets an apostrophe, and counts it if so.
func (e *encoder) guards(isFormula bool) bool {
	if !isFormula || e.rawCells {
		return false
	}
	e.guarded++
	return true
}

func (e *encoder) appendText(dst []byte, value string) []byte {
	switch e.notation {
	case asText:
		return escape.AppendText(dst, value)
	case asJSON:
		return escape.AppendJSON(dst, value)
	case asWord:
		return append(e.appendEscaped(append(dst, '"'), value), '"')
	default:
	}
	if value != "" && !escape.StartsFormula(value[0]) && e.plain.Skip(value, 0, search.Vector) == len(value) {
		return append(dst, value...)
	}
	switch {
	case e.notation == asCell:
		e.cell = escape.AppendText(e.cell[:0], value)
		return e.quoting.AppendCell(dst, e.cell, e.special, e.guards(escape.IsFormula(e.cell)))
	case e.notation == asPair:
		e.cell = escape.AppendText(e.cell[:0], value)
		return escape.AppendJSON(dst, text.View(e.cell))
	case value == "" && e.notation == asZeek:
		return append(dst, "(empty)"...)
	case value == "":
		return append(dst, e.absent...)
	case e.guards(escape.StartsFormula(value[0])):
		dst = append(dst, '\'')
	}
	return e.appendEscaped(dst, value)
}

// appendEscaped writes the special bytes as %HH too, for a file that cannot quote them.
func (e *encoder) appendEscaped(dst []byte, value string) []byte {
	for {
		n := strings.IndexAny(value, e.special)
		if n < 0 {
			return escape.AppendText(dst, value)
		}
		dst = escape.AppendText(dst, value[:n])
		dst = text.AppendEscape(dst, value[n])
		value = value[n+1:]
	}
}
