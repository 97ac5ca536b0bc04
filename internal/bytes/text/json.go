package text

import (
	"unicode/utf16"
	"unicode/utf8"
)

// JSONEscape decodes the JSON escape at the start of s. Its width is 0 if s
// starts with none. Half a surrogate pair gives U+FFFD.
func JSONEscape(s string) (r rune, width int) {
	if len(s) < 2 || s[0] != '\\' {
		return 0, 0
	}
	if char := shortEscapes[s[1]]; char != 0 {
		return rune(char), 2
	}
	r, ok := codeUnit(s)
	switch {
	case !ok:
		return 0, 0
	case !utf16.IsSurrogate(r):
		return r, 6
	}
	second, _ := codeUnit(s[6:])
	r = utf16.DecodeRune(r, second)
	if r == utf8.RuneError {
		return r, 6
	}
	return r, 12
}

func codeUnit(s string) (r rune, ok bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	for i := 2; i < 6; i++ {
		digit, ok := Unhex(s[i])
		if !ok {
			return 0, false
		}
		r = r<<4 | rune(digit)
	}
	return r, true
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}
