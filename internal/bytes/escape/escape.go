// Package escape keeps users' text from being anything but text, on a terminal,
// in JSON and in a spreadsheet.
package escape

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// plain holds the bytes that neither text nor JSON escapes.
var plain = search.NewSet(func(b byte) bool { return b >= ' ' && b < 0x7f && b != '"' && b != '\\' })

// PlainPrefix returns how many bytes at the start of s need no escape in text or JSON.
func PlainPrefix(s string) int { return PlainEnd(s, 0) }

// PlainEnd returns where the plain bytes of s from a position on end.
func PlainEnd(s string, from int) int { return plain.Skip(s, from, search.Vector) }

// isUnsafe reports whether a character can move a terminal's cursor, end a line
// or reorder what is shown.
func isUnsafe(char rune) bool {
	return unicode.IsControl(char) || char == '\u2028' || char == '\u2029' || unicode.Is(unicode.Bidi_Control, char)
}

// AppendText appends s for a line of text, with unsafe characters and bytes
// that are not UTF-8 as %HH.
func AppendText(dst []byte, s string) []byte {
	for {
		n := PlainPrefix(s)
		dst = append(dst, s[:n]...)
		s = s[n:]
		if s == "" {
			return dst
		}
		char, size := utf8.DecodeRuneInString(s)
		if isUnsafe(char) || char == utf8.RuneError && size == 1 {
			for i := range size {
				dst = text.AppendEscape(dst, s[i])
			}
		} else {
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
}

// Text is [AppendText] for a string.
func Text(s string) string { return string(AppendText(nil, s)) }

// AppendJSON appends s as a JSON string. It differs from encoding/json in
// keeping the bytes that are not UTF-8, as %HH.
func AppendJSON(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for {
		n := PlainPrefix(s)
		dst = append(dst, s[:n]...)
		s = s[n:]
		if s == "" {
			return append(dst, '"')
		}
		char, size := utf8.DecodeRuneInString(s)
		switch {
		case char == '"' || char == '\\':
			dst = append(dst, '\\', s[0])
		case char == utf8.RuneError && size == 1:
			dst = text.AppendEscape(dst, s[0])
		case isUnsafe(char):
			dst = fmt.Appendf(dst, `\u%04x`, char)
		default:
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
}

// StartsFormula reports whether a spreadsheet would run a cell with this first byte.
func StartsFormula(b byte) bool { return b == '=' || b == '+' || b == '-' || b == '@' }

// IsFormula reports whether a spreadsheet would run a cell.
func IsFormula(cell []byte) bool {
	cell = bytes.TrimLeft(cell, " ")
	return len(cell) > 0 && StartsFormula(cell[0])
}

// Quoting is a way in which a table's quoted cell holds a quote.
type Quoting uint8

// RFC 4180 doubles a quote. Spark puts a backslash before it, and before a backslash.
const (
	Doubled Quoting = iota
	Backslashed
)

// AppendCell appends a value of one line, in quotes if it holds one of the special bytes.
// A guarded cell gets an apostrophe, so that no spreadsheet runs it.
func (q Quoting) AppendCell(dst, value []byte, special string, isGuarded bool) []byte {
	isQuoted := bytes.ContainsAny(value, special)
	if isQuoted {
		dst = append(dst, '"')
	}
	if isGuarded {
		dst = append(dst, '\'')
	}
	if !isQuoted {
		return append(dst, value...)
	}
	return append(q.AppendInside(dst, value), '"')
}

// AppendIfNeeded appends a value of one line, in quotes if it holds the delimiter or a quote.
func (q Quoting) AppendIfNeeded(dst, value []byte, delimiter byte) []byte {
	if bytes.IndexByte(value, delimiter) < 0 && bytes.IndexByte(value, '"') < 0 {
		return append(dst, value...)
	}
	return append(q.AppendInside(append(dst, '"'), value), '"')
}

// AppendInside appends a value as it stands between the quotes of a cell.
func (q Quoting) AppendInside(dst, value []byte) []byte {
	escaped, escape := `"`, byte('"')
	if q == Backslashed {
		escaped, escape = `"\`, '\\'
	}
	for {
		n := bytes.IndexAny(value, escaped)
		if n < 0 {
			return append(dst, value...)
		}
		dst = append(append(dst, value[:n]...), escape, value[n])
		value = value[n+1:]
	}
}
