package markup

import (
	"math/bits"
	"strings"
)

// QuotedLength returns the length of the string that starts s, given the quote that
// opened it as it is written. The length is len(s) if s ends first, and -1 if the
// line does, or a string around this one.
//
// A quote that is k strings deep has 2ᵏ-1 backslashes. Any before those are the string's own.
func QuotedLength(quote, s string) int {
	opener := At(quote, 0)
	depth := func(c Char) int { return bits.TrailingZeros(^uint(c.Backslashes)) }
	for pos := 0; pos < len(s); {
		c := At(s, pos)
		if s[pos] == '\n' || s[pos] == '\r' {
			return -1
		}
		pos += c.Width
		if c.Rune != '"' || !opener.IsEntity && (c.IsEntity || depth(c) > depth(opener)) {
			continue
		}
		if depth(c) < depth(opener) || !strings.HasSuffix(s[:pos], quote) {
			return -1
		}
		return pos - len(quote)
	}
	return len(s)
}
