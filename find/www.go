package find

// In prose, people leave out the scheme of a link that starts with "www.".

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

const (
	wwwPrefix = "www."
	// wwwStretch is how much is searched for it at a time.
	wwwStretch = 1 << 10
	// longestName is that of the DNS.
	longestName = 253
)

var wwwStarts = search.NewQuads("", []search.Quad{{"wW", "wW", "wW", "."}})

// findWWW takes up the first such link that starts before end, if there is one.
func (s *cursor) findWWW(src string, end int) {
	near := src[:min(end+search.QuadTail, len(src))]
	for from := s.pos; ; {
		block, starts := wwwStarts.Next(near, from, s.vector)
		if starts == 0 {
			return
		}
		for ; starts != 0; starts &= starts - 1 {
			start := block + bits.TrailingZeros64(starts)
			if isWWWLink(src, start) {
				s.takeUp(start, start+len(wwwPrefix), false)
				s.lacksScheme = true
				return
			}
		}
		from = block + search.QuadBlock
	}
}

// isWWWLink reports whether a link starts at a position. It must not lie inside a
// name, a path or a mail address, and needs two labels after "www.".
func isWWWLink(src string, start int) bool {
	if !text.EqualLower(src[start:start+len(wwwPrefix)], wwwPrefix) {
		return false
	}
	before := markup.Before(src, start).Rune
	if before < utf8.RuneSelf && text.IsAlphanumeric(byte(before)) || strings.ContainsRune(`./\@-+%`, before) {
		return false
	}
	name := src[start+len(wwwPrefix):]
	length := 0
	for length < min(len(name), longestName) && isNameByte(name[length]) {
		length++
	}
	first, rest, _ := strings.Cut(name[:length], ".")
	return first != "" && rest != "" && rest[0] != '.' && !strings.HasPrefix(name[length:], "@")
}

func isNameByte(b byte) bool {
	return text.IsAlphanumeric(b) || b == '.' || b == '-' || b == '_' || b >= utf8.RuneSelf
}
