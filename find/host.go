package find

// Chinese, Japanese and Korean put no space after a URL:
//
//	本站http://www.example.org版权所有      the host ends at "org"
//	http://www.abc中文.com/                 "abc" is no top-level domain here

import (
	"strings"
	"unicode"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

// longestLabel is the most characters that one label of a host has.
const longestLabel = 63

func isCJK(char rune) bool {
	return char == 'ー' || unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// endsAfterHost reports whether the character at pos is such text, straight after an
// ASCII top-level domain or its port.
func (s *cursor) endsAfterHost(src string, c markup.Char) bool {
	if s.body < 0 || s.pos-s.body > longestAuthority || !text.IsAlphanumeric(src[s.pos-1]) || !isCJK(c.Rune) {
		return false
	}
	authority := src[s.body:s.pos]
	name, port, hasPort := strings.Cut(authority[strings.LastIndexByte(authority, '@')+1:], ":")
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || strings.ContainsAny(authority, "/?#") || hasPort && !text.AllDigits(port) {
		return false
	}
	return isTopLevel(name[dot+1:]) && !hostGoesOn(src[s.pos:])
}

func isTopLevel(label string) bool {
	isOther := func(char rune) bool { return char > unicode.MaxASCII || !text.IsLetter(byte(char)) }
	return len(label) >= 2 && !strings.ContainsFunc(label, isOther)
}

// hostGoesOn reports whether the text that starts s is followed by another label, or ends a login.
func hostGoesOn(s string) bool {
	for range longestLabel {
		c := markup.At(s, 0)
		s = s[c.Width:]
		if !isCJK(c.Rune) && !unicode.IsDigit(c.Rune) && c.Rune != '-' {
			return c.Rune == '@' || c.Rune == '.' && unicode.IsLetter(markup.At(s, 0).Rune)
		}
	}
	return false
}
