package jsonline

import (
	"iter"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/format/cell"
)

var notQuoteOrBackslash = search.NewSet(func(b byte) bool { return b != '"' && b != '\\' })

// Strings yields the inside of each string and key in a valid value, and how deep it is
// nested. Other text may follow an object or an array.
func Strings(value string) iter.Seq2[cell.Span, int] {
	return func(yield func(inside cell.Span, depth int) bool) {
		for pos, depth := 0, 0; pos < len(value); pos++ {
			switch value[pos] {
			case '{', '[':
				depth++
			case '}', ']':
				depth--
				if depth == 0 {
					return
				}
			case '"':
				start := pos + 1
				pos = notQuoteOrBackslash.Skip(value, start, search.Vector)
				for pos+1 < len(value) && value[pos] == '\\' {
					pos = notQuoteOrBackslash.Skip(value, pos+len(`\"`), search.Vector)
				}
				if pos == len(value) || !yield(cell.Span{Start: start, End: pos}, depth) {
					return
				}
			}
		}
	}
}

// Keys yields each key of a valid object less its escapes, and the text from its value on.
func Keys(object string) iter.Seq2[string, string] {
	return func(yield func(key, fromValue string) bool) {
		const spaces = " \t\r"
		for inside, depth := range Strings(object) {
			if depth != 1 {
				continue
			}
			rest, isKey := strings.CutPrefix(strings.TrimLeft(object[inside.End+1:], spaces), ":")
			key := object[inside.Start:inside.End]
			if isKey && strings.Contains(key, `\`) {
				key = string(cell.JSON.AppendDecoded(nil, key))
			}
			if isKey && !yield(key, strings.TrimLeft(rest, spaces)) {
				return
			}
		}
	}
}
