package secret

// A '=' is a clue if the key before it may be secret in some view. Most keys are
// cleared by the automaton of keyfilter.go. This file takes those that it names, and
// those with escapes in or before them, as in a URL inside another.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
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
	case len(key) > maxKey:
		return true
	case opener == '\\' && c.mayEndKeyAfterBackslash(pos-len(key), pos):
		return true
	case opener == ';' && r.mayReadPast(markup.Before(before, start)):
		return true
	case r.keys.judge(key) == harmless:
		return false
	case strings.Contains(key, Mask): // a view takes a mask for one byte, and so sees another key
		return true
	}

	if opener == ';' && (strings.Contains(key, "%") || equals.depth > 0 || markup.Before(before, start).IsEntity) {
		opener = 0 // a view may decode another byte to stand before the key
	}

	// The deepest view decodes its keys once more.
	var buf [maxKey]byte
	isNamed := len(r.secretKeys) == 0 || builtInKeys.Get().judge(key) != harmless
	for range maxDepth + 2 {
		if isNamed && (isSecretKey(key) || mayStartAfterStop(key)) || r.mayMatchUsersKey(key) {
			return true
		}
		if isNamed && isDoubtfulKey(key[keyStart(key):]) && c.mayBeLongValue(pos+equals.width, equals.depth, opener) {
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

// mayStartAfterStop reports whether a key ends in a secret or doubtful one that follows a character
// beyond ASCII. That may be a comma or a space, as in "，code", at which a view starts the key.
func mayStartAfterStop(key string) bool {
	start := len(key)
	for start > 0 && key[start-1] < utf8.RuneSelf {
		start--
	}
	return start > 0 && (isDoubtfulKey(key[start:]) || isSecretKey(key[start:]))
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

// mayMatchUsersKey judges a key that may have more text before it.
func (r *Rules) mayMatchUsersKey(key string) bool {
	return slices.ContainsFunc(r.partsOfSecretKeys, func(part string) bool { return containsLower(key, part) })
}

func containsLower(s, lower string) bool {
	for start := range len(s) - len(lower) + 1 {
		if lower == "" || text.Lower(s[start]) == lower[0] && hasLowerPrefix(s[start:], lower) {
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
	ender := byte('&')
	switch {
	case opener == ';' && text.IsAlphanumeric(c.src[start]), opener == ';' && c.src[start] == ';': // no brace quotes it
		ender = ';'
	case opener != '?' && opener != '&':
		return true
	}
	for pos := start; pos < start+minRandomLength; pos++ {
		switch w := writtenAt(c.src, pos); {
		case w.char == '\\' || w.char == '&' && markup.At(c.src, pos).IsEntity:
			return true
		case w.depth <= depth && w.char == ender, w.depth == 0 && c.inText && IsBreak(w.char):
			return false
		}
	}
	return true
}
