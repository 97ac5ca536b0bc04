package secret

// A '=' is a clue if the key before it may be secret in some view. Most keys are
// cleared by the automaton of keyfilter.go. This file takes those that it names, and
// those with escapes in or before them, as in a URL inside another.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/markup"
	"github.com/urllex/urllex/internal/text"
)

// mayEndSecretKey judges a '=' that is written at a position.
func (c *clues) mayEndSecretKey(pos int, equals written) bool {
	r := c.rules
	if r.keepsOnly {
		return true
	}
	before := c.src[max(c.floor, pos-maxKey-1):pos]
	start, opener := r.writtenKeyStart(before, equals.depth)
	key := before[start:]
	switch {
	case len(key) > maxKey, strings.Contains(key, Mask): // a view would read it otherwise
		return true
	case opener == '\\' && c.mayEndKeyAfterBackslash(pos-len(key), pos):
		return true
	case opener == ';' && r.mayReadPast(markup.Before(before, start)):
		return true
	case strings.IndexByte(key, '%') < 0 && r.keys.judge(key) == harmless:
		return false
	}

	// The deepest view decodes its keys once more.
	var buf [maxKey]byte
	for range maxDepth + 2 {
		if r.mayBeSecretKey(key) {
			return true
		}
		if isDoubtfulKey(key[keyStart(key):]) && c.mayBeLongValue(pos+equals.width, equals.depth, opener) {
			return true
		}
		decoded := decodeKey(buf[:0], key)
		if len(decoded) == len(key) {
			break
		}
		key = decoded
	}
	return false
}

// writtenKeyStart returns where the key that ends s starts, and the byte before it.
// An escape ends the key only if each view that has the '=' has decoded it too.
func (r *Rules) writtenKeyStart(s string, depth int) (start int, opener byte) {
	for i := len(s) - 1; i >= 0; i-- {
		switch r.keys.symbols[s[i]] {
		case stopSymbol:
			return i + 1, s[i]
		case escapeSymbol:
			w := writtenAt(s, i)
			if s[i] != '%' || w.depth <= depth && r.keys.symbols[w.char] == stopSymbol {
				return i + w.width, w.char
			}
		}
	}
	return 0, 0
}

// mayEndKeyAfterBackslash judges src[start:end], whose first bytes may belong to an
// escape, as in "\ntoken" and "\u0026token".
func (c *clues) mayEndKeyAfterBackslash(start, end int) bool {
	if start == end { // a shell's escape, as in "token\=a"
		return true
	}
	escape := markup.AtOutsideHTML(c.src[:end], start-1)
	return c.rules.mayReadPast(escape) || c.rules.keys.judge(c.src[start-1+escape.Width:end]) != harmless
}

// mayReadPast reports whether a key may start before an escaped character, as one
// that a user's pattern is held against may.
func (r *Rules) mayReadPast(escape markup.Char) bool {
	return len(r.secretKeys) > 0 && escape.Rune != '&' && (escape.IsEntity || escape.Rune != ';')
}

// mayBeSecretKey judges a key that may have more text before it.
func (r *Rules) mayBeSecretKey(key string) bool {
	holds := func(part string) bool { return containsLower(key, part) }
	return isSecretKey(key) || slices.ContainsFunc(r.partsOfSecretKeys, holds)
}

func containsLower(s, lower string) bool {
	for start := range len(s) - len(lower) + 1 {
		if text.EqualLower(s[start:start+len(lower)], lower) {
			return true
		}
	}
	return false
}

// mayBeLongValue reports whether the value at start may be long enough for a
// doubtful key. Opener is the byte before that key.
func (c *clues) mayBeLongValue(start, depth int, opener byte) bool {
	if len(c.src)-start < minRandomLength {
		return false
	}
	if opener != '?' && opener != '&' { // a '&' need not end the value
		return true
	}
	for pos := start; pos < start+minRandomLength; pos++ {
		switch w := writtenAt(c.src, pos); {
		case w.char == '\\' || w.char == '&' && markup.At(c.src, pos).IsEntity:
			return true
		case w.depth <= depth && w.char == '&', w.depth == 0 && c.inText && IsBreak(w.char):
			return false
		}
	}
	return true
}
