package find

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// lookahead is the most that a cursor reads past the byte that it is at: an
// escape, and then an escaped "://".
const lookahead = 32

// plain holds the bytes that never end a URL and need no count.
var plain = search.NewSet(func(b byte) bool {
	return b > ' ' && b < 0x7f && !strings.ContainsRune("\"<>`\\'()[]{}", rune(b))
})

// cursor delimits URLs. It can stop anywhere and go on when there is more text,
// which is why any chunking of a stream gives the same result.
type cursor struct {
	maxLength int
	vector    bool

	pos   int // the next byte to look at
	floor int // no URL starts before it

	// The URL in hand. It has nothing yet while end is body.
	inURL            bool
	start, body, end int
	open             [3]int // brackets of each kind that it has not closed
	quoted           bool   // a ' stands right before it
	escaped          bool
	overLimit        bool
}

func (s *cursor) tooLong() bool { return s.overLimit || s.pos-s.start > s.maxLength }

// next moves to the end of the next URL. It takes up no byte from limit on, but
// may look there; with final set, limit is the end of the text.
func (s *cursor) next(src string, limit int, final bool) bool {
	for {
		if !s.inURL {
			s.findStart(src, limit)
		}
		if !s.inURL {
			return false
		}
		ended := s.findEnd(src, limit)
		if !ended && !final {
			return false
		}
		s.inURL = false
		s.floor = s.pos
		if s.end > s.body {
			return true
		}
	}
}

// findEnd reports whether the URL in hand ends before limit.
func (s *cursor) findEnd(src string, limit int) bool {
	for s.pos < limit {
		if plain.Has(src[s.pos]) {
			from := s.pos
			s.pos = plain.Skip(src[:limit], from, s.vector)
			last := s.pos
			for last > from && isTrailing(rune(src[last-1])) {
				last--
			}
			if last > from {
				s.end = last
			}
			if s.pos == limit {
				break
			}
		}
		if b := src[s.pos]; b == '"' || b <= ' ' { // the usual ends need no decoding
			return true
		}
		char, width := charAt(src, s.pos)
		ends := s.endsAt(char)
		if ends {
			return true
		}
		s.escaped = s.escaped || src[s.pos] == '\\'
		s.pos += width
		if !isTrailing(char) {
			s.end = s.pos
		}
	}
	return false
}

func isTrailing(char rune) bool {
	return char == '.' || char == ',' || char == ';' || char == ':' || char == '!' || char == '?'
}

// endsAt reports whether a character ends the URL, and keeps count of brackets.
func (s *cursor) endsAt(char rune) bool {
	switch char {
	case '"', '<', '>', '`', '\\':
		return true
	case '\'':
		return s.quoted
	case '(', '[', '{':
		s.open[bracketKind(char)]++
		return false
	case ')', ']', '}':
		s.open[bracketKind(char)]--
		return s.open[bracketKind(char)] < 0
	}
	switch {
	case char < utf8.RuneSelf:
		return char <= ' ' || char == 0x7f
	case 0x2010 <= char && char <= 0x2027:
		return !unicode.Is(unicode.Pd, char)
	case 0xff01 <= char && char <= 0xff65:
		return unicode.IsPunct(char)
	}
	return 0x3000 <= char && char <= 0x303f || unicode.IsSpace(char) || unicode.IsControl(char)
}

// bracketKind is 0 for (), 1 for [] and 2 for {}, from their rows in ASCII.
func bracketKind(char rune) rune { return char>>5 - 1 }

// charAt decodes the JSON escape, UTF-8 sequence or byte at i. Its width is 0 at the end.
func charAt(src string, i int) (char rune, width int) {
	if i < len(src) && src[i] == '\\' {
		char, width = text.JSONEscape(src[i:])
		if width > 0 {
			return char, width
		}
	}
	return utf8.DecodeRuneInString(src[i:])
}
