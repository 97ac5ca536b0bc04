package secret

// Most secrets stand in plain sight, and can be read where they are written:
//
//	https://ann:hunter2@a.example/b?size=2&token=3f9a
//	            ^^^^^^^                          ^^^^
//
// If such a login and such values account for all the clues of a word, it needs no view.
// This is a shortcut, which gives up on all else. A test holds it to the views.

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/secret/markup"
)

func alphanumericsAnd(others string) *search.Set {
	return search.NewSet(func(b byte) bool { return text.IsAlphanumeric(b) || strings.IndexByte(others, b) >= 0 })
}

// directBytes has the bytes that stand for themselves, and end nothing. In text, a mark may end a value.
type directBytes struct {
	inScheme, inName, inPassword, inKey, inText, inURL *search.Set
}

func newDirectBytes() directBytes {
	return directBytes{
		inScheme:   alphanumericsAnd("+-."),
		inName:     alphanumericsAnd("-._"),
		inPassword: alphanumericsAnd("-._~!$*+,:%"),
		inKey:      alphanumericsAnd("-._[]"),
		inText:     alphanumericsAnd("-._%/+="),
		inURL:      alphanumericsAnd("-._%/+=~!$*,:?@'()[]{}|^"),
	}
}

// directRoom is the most secrets of one word that are read so. They fit on the stack.
const directRoom = 4

// appendDirect appends the secrets of a word, given its first clue. It returns the first
// clue after the word, and false if it gave up.
func (c *clues) appendDirect(dst []Secret, word Range, first clue) (_ []Secret, after clue, ok bool) {
	if !c.rules.readsDirectly {
		return dst, after, false
	}
	after = first
	if !c.inText && c.src[first.pos] != '=' {
		var at int
		dst, at, ok = c.appendLogin(dst, first.pos)
		if !ok {
			return dst, after, false
		}
		c.skipTo(at + 1)
		after = c.next()
	}
	for covered := 0; after.pos < word.End; after = c.next() {
		if after.needsWord {
			return dst, after, false
		}
		if after.pos < covered {
			continue
		}
		found, isRead := c.readValue(word, after.pos)
		if !isRead {
			return dst, after, false
		}
		if found.Start == found.End {
			continue
		}
		if len(dst) == directRoom {
			return dst, after, false
		}
		dst = append(dst, found)
		// What starts in a value may reach across a '#', so no clue there is passed over.
		if !strings.HasPrefix(c.src[found.End:], "#") {
			covered = found.End
		} else if strings.ContainsAny(c.src[found.Start:found.End], "?=%") {
			return dst, after, false
		}
	}
	return dst, after, !escapesWordByte(c.src[word.Start:word.End])
}

// readValue reads the pair of a clue. The secret is empty if the pair has none.
func (c *clues) readValue(word Range, equals int) (found Secret, ok bool) {
	src, r := c.src[:word.End], c.rules
	start := equals
	for start > word.Start && r.direct.inKey.Has(src[start-1]) {
		start--
	}
	if src[equals] != '=' || start == word.Start || !opensPair(src[start-1]) {
		return found, false
	}
	end, ok := c.directValueEnd(src, equals+1)
	key, value := src[start:equals], src[equals+1:end]
	switch {
	case !ok, len(key) > maxKey, hasMask(key), value != "" && IsStandIn(value):
		return found, false
	case r.publicKeys.Matches(key):
		return found, true
	case isSecretKey(key), r.secretKeys.Matches(key):
	case !isDoubtfulKey(key), len(value) < minRandomLength:
		return found, true
	case hasMask(value): // a view takes a mask for one byte
		return found, false
	}
	return Secret{Range: Range{equals + 1, end}, Kind: Value, Key: Range{start, equals}}, true
}

func opensPair(b byte) bool { return b == '?' || b == '&' || b == '#' }

// directValueEnd returns where the value at start ends, and whether that is beyond doubt.
func (c *clues) directValueEnd(src string, start int) (end int, ok bool) {
	inValue := c.rules.direct.inURL
	if c.inText {
		inValue = c.rules.direct.inText
	}
	end = inValue.Skip(src, start, search.Vector)
	if end == len(src) { // in text, emphasis may close there
		return end, !c.inText || src[end-1] != '_' && src[end-1] != '.'
	}
	return end, src[end] == '#' || src[end] == '&' && !markup.At(src, end).IsEntity
}

// appendLogin appends the secrets of the login that follows the scheme of a URL, and
// returns where its '@' is. The URL's first clue must lie in that login.
func (c *clues) appendLogin(dst []Secret, firstClue int) (_ []Secret, at int, ok bool) {
	url := c.src
	schemeEnd := c.rules.direct.inScheme.Skip(url, 0, false)
	if !text.IsLetter(url[0]) || !strings.HasPrefix(url[schemeEnd:], "://") {
		return dst, 0, false
	}
	start := schemeEnd + len("://")
	user := Range{start, c.rules.direct.inName.Skip(url, start, false)}
	at = user.End
	if strings.HasPrefix(url[at:], ":") {
		at = c.rules.direct.inPassword.Skip(url, at, search.Vector)
	}
	name := url[user.Start:user.End]
	if firstClue < start || firstClue > at || !c.rules.direct.startsWithAtAndHost(url[at:]) || hasMask(name) {
		return dst, 0, false
	}
	if name != "" && (c.rules.hidesUser || isToken(name)) {
		dst = append(dst, Secret{Range: user, Kind: User})
	} else if firstClue < user.End {
		return dst, 0, false
	}
	if at == user.End {
		return dst, at, true
	}
	password := url[user.End+1 : at]
	// A value or a path that starts in the password would go on after it.
	ok = !IsStandIn(password) && !escapesAny(password, func(b byte) bool { return b == '=' || b == '/' })
	return append(dst, Secret{Range: Range{user.End + 1, at}, Kind: Password}), at, ok
}

// startsWithAtAndHost is false for the "@tcp(" of a database address, which has rules of its own.
func (d *directBytes) startsWithAtAndHost(s string) bool {
	if len(s) < len("@h") || s[0] != '@' || !text.IsAlphanumeric(s[1]) {
		return false
	}
	end := d.inName.Skip(s, 1, search.Vector)
	return end == len(s) || s[end] == '/' || s[end] == ':' || s[end] == '?'
}

func hasMask(s string) bool { return len(s) >= len(Mask) && strings.Contains(s, Mask) }

// escapesWordByte reports whether s may spell a fixed clue in escapes, which only a view shows.
func escapesWordByte(s string) bool {
	pos := text.IndexFrom(s, 0, '%')
	for pos < len(s) {
		if s[pos] == '%' && isInWord(writtenAt(s, pos).char) {
			return true
		}
		pos = wordByteEscapes.Get().Index(s, pos+1, search.Vector)
	}
	return false
}

// wordByteEscapes pass over the commonest escapes, such as %2F and %3D.
var wordByteEscapes = lazy.Table[search.Triples]{Build: func() *search.Triples {
	return search.NewTriples(
		search.Triple{"%", "2", "5"}, search.Triple{"%", "2", "DEde"}, search.Triple{"%", "3", "0123456789"}, search.Triple{"%", "4567", hexDigits},
	)
}}

// escapesAny reports whether s has a percent escape, of any depth, for a byte that passes a test.
func escapesAny(s string, test func(byte) bool) bool {
	for pos := strings.IndexByte(s, '%'); pos >= 0; pos = strings.IndexByte(s, '%') {
		w := writtenAt(s, pos)
		if test(w.char) {
			return true
		}
		s = s[pos+w.width:]
	}
	return false
}
