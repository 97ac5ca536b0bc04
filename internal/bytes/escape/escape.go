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

// AppendCell appends a cell that has been through [AppendText], in quotes if it
// holds one of the special bytes. A spreadsheet would run a cell that starts like
// a formula, so that gets an apostrophe, unless it is to stay raw.
func AppendCell(dst, cell []byte, special string, isRaw bool) []byte {
	start := bytes.TrimLeft(cell, " ")
	isFormula := !isRaw && len(start) > 0 && StartsFormula(start[0])
	quoted := bytes.ContainsAny(cell, special)
	if quoted {
		dst = append(dst, '"')
	}
	if isFormula {
		dst = append(dst, '\'')
	}
	if !quoted {
		return append(dst, cell...)
	}
	for _, b := range cell {
		if b == '"' {
			dst = append(dst, '"')
		}
		dst = append(dst, b)
	}
	return append(dst, '"')
}
