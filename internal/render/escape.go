package render

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// plain holds the bytes that no format escapes.
var plain = search.NewSet(func(b byte) bool { return b >= ' ' && b < 0x7f && b != '"' && b != '\\' })

func plainPrefix(s string) int { return plain.Skip(s, 0, search.Vector) }

// isUnsafe reports whether a character can move a terminal's cursor, end a line
// or reorder what is shown.
func isUnsafe(char rune) bool {
	return unicode.IsControl(char) || char == '\u2028' || char == '\u2029' || unicode.Is(unicode.Bidi_Control, char)
}

// AppendText appends s for a line of text, with unsafe characters and bytes
// that are not UTF-8 as %HH.
func AppendText(dst []byte, s string) []byte {
	for {
		n := plainPrefix(s)
		if dst, s = append(dst, s[:n]...), s[n:]; s == "" {
			return dst
		}
		char, size := utf8.DecodeRuneInString(s)
		for _, b := range []byte(s[:size]) {
			if isUnsafe(char) || char == utf8.RuneError && size == 1 {
				dst = text.AppendEscape(dst, b)
			} else {
				dst = append(dst, b)
			}
		}
		s = s[size:]
	}
}

// Text is [AppendText] for a string.
func Text(s string) string { return string(AppendText(nil, s)) }

// appendJSONString differs from encoding/json in keeping the bytes that are not
// UTF-8, as %HH.
func appendJSONString(dst []byte, s string) []byte {
	for dst = append(dst, '"'); ; {
		n := plainPrefix(s)
		if dst, s = append(dst, s[:n]...), s[n:]; s == "" {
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

// appendCell appends a cell that has been through [AppendText]. A spreadsheet
// would run one that starts like a formula, so that gets an apostrophe.
func appendCell(dst, cell []byte) []byte {
	start := bytes.TrimLeft(cell, " ")
	isFormula := len(start) > 0 && bytes.IndexByte([]byte("=+-@"), start[0]) >= 0
	quoted := bytes.ContainsAny(cell, `",;`) // some locales split CSV at semicolons
	if quoted {
		dst = append(dst, '"')
	}
	if isFormula {
		dst = append(dst, '\'')
	}
	for _, b := range cell {
		if dst = append(dst, b); b == '"' {
			dst = append(dst, b)
		}
	}
	if quoted {
		dst = append(dst, '"')
	}
	return dst
}
