package find

// A URL's end is found in two steps. The first goes forward to a character that
// cannot be part of it. The second goes back over what belongs to the sentence:
//
//	(see **https://example.com/A_(b)?q=1.**)
//	                                       ^    findEnd
//	                                    ^       trim

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

// plain holds the bytes that never end a URL. Few of the '&' in URLs start an entity, so
// one is noticed only at its ';'. A '?' is noticed only if the usual end does not come next.
var plain = search.NewSet(func(b byte) bool {
	return b > ' ' && b < 0x7f && !strings.ContainsRune("\"<>`\\'()[]{},;|*", rune(b))
})

// findEnd reports whether the URL in hand ends before limit.
func (s *cursor) findEnd(src string, limit int) bool {
	for s.pos < limit {
		skipped := s.pos
		s.pos = s.skipPlain(src[:limit])
		if s.pos < limit && (src[s.pos] == '"' || src[s.pos] <= ' ') { // the usual ends need no decoding
			return true
		}
		s.hasQuery = s.hasQuery || strings.IndexByte(src[skipped:s.pos], '?') >= 0
		if s.pos == limit {
			break
		}
		if src[s.pos] == ',' && s.hasQuery { // nor does the usual mark of a query
			s.marked = true
			s.pos++
			continue
		}
		if src[s.pos] == ';' {
			from := max(s.body, s.pos-reach)
			s.pos -= markup.Before(src[from:], s.pos+1-from).Width - 1
		}
		near := inSight(src, s.pos)
		c := markup.At(near, s.pos)
		ends := s.endsAt(near, c)
		if ends {
			return true
		}
		s.escaped = s.escaped || c.Backslashes > 0 || c.IsEntity
		s.pos += c.Width
	}
	return false
}

// skipPlain returns the first byte from pos on that is not plain. Most URLs end within
// two words of bits, and the choice between those needs no branch.
func (s *cursor) skipPlain(src string) int {
	pos := s.pos
	if !plain.Has(src[pos]) {
		return pos
	}
	if s.vector && len(src)-pos >= search.WordsBytes {
		low, high := plain.Words(src[pos:], true)
		inLow := bits.TrailingZeros64(^low)
		length := inLow + bits.TrailingZeros64(^high)*(inLow/64)
		pos += length
		if length < search.WordsBytes {
			return pos
		}
	}
	return plain.Skip(src, pos, s.vector)
}

// endsAt takes in the character at pos, and reports whether it ends the URL.
func (s *cursor) endsAt(src string, c markup.Char) bool {
	switch c.Rune {
	case '?':
		s.hasQuery = true
		return false
	case '&':
		s.hasAmpersand = s.hasAmpersand || c.IsEntity
		return false
	case '<', '>', '`', '\\':
		return true
	case ')', ']', '}':
		return s.extent.Take(0, c.Rune, 0) != markup.Own
	case '(', '[', '{':
		s.marked = true
		s.extent.Take(0, c.Rune, 0)
		return c.Rune == '[' && s.endsAtSquareBracket(src, s.pos+c.Width)
	case ',', ';':
		s.marked = true
		return s.isGlue(src)
	case '|':
		s.marked = true
		s.readSurroundings(src)
		return s.extent.Closes(0, c.Rune, 0) || s.isGlue(src)
	case '*':
		if markup.At(src, s.pos+c.Width).Rune != '*' {
			return false
		}
		s.readSurroundings(src)
		return s.extent.Around&markup.Strong != 0 && !s.isQuoted()
	case '\'':
		s.marked = true
		return s.endsAtApostrophe(src, s.pos+c.Width)
	}
	if c.IsProseStop() {
		return !s.fillsEnclosure(src)
	}
	return c.IsBreak() || c.IsStop() || s.endsAfterHost(src, c)
}

// fillsEnclosure reports whether the URL fills one that closes after pos.
func (s *cursor) fillsEnclosure(src string) bool {
	if s.pos >= s.filledEnd && !s.tooLong() {
		s.readSurroundings(src)
		from := max(s.start-reach, 0)
		previous := markup.Before(src[from:], s.start-from-s.opener.Width)
		s.filledEnd = s.start + markup.FilledLength(previous.Rune, s.opener, src[s.start:])
	}
	return s.pos < s.filledEnd
}

func (s *cursor) isGlue(src string) bool { return !s.hasQuery && markup.IsGlue(src[s.pos:]) }

// isQuoted reports whether a quote stands right before the URL.
func (s *cursor) isQuoted() bool { return strings.ContainsRune("\"'`", s.opener.Rune) }

func (s *cursor) endsAtApostrophe(src string, after int) bool {
	s.readSurroundings(src)
	from := max(s.start, s.pos-reach)
	previous, next := markup.Before(src[from:], s.pos-from).Rune, markup.At(src, after).Rune
	switch s.extent.Take(previous, '\'', next) {
	case markup.Closer:
		return true
	case markup.Unopened: // as in "Workers'_Party", unless it parts the strings of a list
		return next == ',' && !s.isQuoted()
	default:
		if s.opener.Rune == '\'' && !hasApostrophe(src[after:]) {
			return true // nothing else can close the string
		}
		s.kept = after
		return false
	}
}

// hasApostrophe reports whether the word that starts s has one.
func hasApostrophe(s string) bool {
	for c := markup.At(s, 0); c.Width > 0 && !c.IsBreak(); c = markup.At(s, 0) {
		if c.Rune == '\'' {
			return true
		}
		s = s[c.Width:]
	}
	return false
}

var neverTrails = search.NewSet(func(b byte) bool { return text.IsAlphanumeric(b) || b == '/' })

// trim sets end, before the punctuation and emphasis that precede pos.
func (s *cursor) trim(src string) {
	s.end = s.pos
	if src[s.end-1] == '-' && s.endsInComment(src) {
		s.end -= len("--")
	}
	if !s.escaped && neverTrails.Has(src[s.end-1]) {
		return
	}
	floor := min(max(s.kept, s.pos-reach), s.end)
	tail := src[floor:s.end]
	afterStar := false
	for tail != "" {
		c := markup.Before(tail, len(tail))
		rest := tail[:len(tail)-c.Width]
		isStrong := c.Rune == '*' && (afterStar || strings.HasSuffix(rest, "*"))
		if !isStrong && !markup.IsTrailing(c.Rune) && c.Rune != '\'' && !s.isEmphasis(src, c.Rune) {
			break
		}
		tail, afterStar = rest, c.Rune == '*'
	}
	end := floor + len(tail)
	if end < s.end && (end == s.body || !s.isEnclosed(src)) {
		s.end = end
	}
}

// endsInComment reports whether the URL has stopped at the '>' of a "-->".
func (s *cursor) endsInComment(src string) bool {
	if !strings.HasSuffix(src[max(s.body, 0):s.pos], "--") || markup.At(inSight(src, s.pos), s.pos).Rune != '>' {
		return false
	}
	s.readSurroundings(src)
	return s.opener.Rune != '<'
}

func (s *cursor) isEmphasis(src string, char rune) bool {
	if !markup.Emphasis.IsEmphasis(char) {
		return false
	}
	s.readSurroundings(src)
	return s.extent.Around.IsEmphasis(char)
}

func (s *cursor) isEnclosed(src string) bool {
	if s.pos == len(src) || src[s.pos] <= ' ' {
		return false
	}
	s.readSurroundings(src)
	return markup.Encloses(s.opener, inSight(src, s.pos)[s.pos:])
}
