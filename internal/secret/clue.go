package secret

// A clue is a place in the text, as it is written, without which its word can
// hold no secret. A search may report too many, but never too few.

import (
	"strings"

	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

func newClues(paths []pathPattern) *search.Triples {
	clues := []search.Triple{
		{"@"}, {"="}, {"e", "y", "J"},
		// These may be the escape of one of those.
		{`\`, "ux"}, {"&", "#"}, {"%", "34", "Dd0"}, {"%", "2", "5"},
	}
	for i := range paths {
		clues = append(clues, paths[i].clue())
	}
	return search.NewTriples(clues...)
}

// NextClue returns the first clue from a position on, or len(s).
func (r *Rules) NextClue(s string, from int) int {
	for pos := from; ; pos++ {
		pos = r.clues.Index(s, pos, search.Vector)
		if pos == len(s) || r.isClue(s, from, pos) {
			return pos
		}
	}
}

// nextClueInText also passes over the '@' of a mail address, which the user agents
// in logs are full of. NextClue cannot, as a login in one URL may hold a space.
func (r *Rules) nextClueInText(s string, from int) int {
	for {
		clue := r.NextClue(s, from)
		if clue == len(s) || s[clue] != '@' || r.startsPathClue['@'] || mayEndInLogin(s[from:clue]) {
			return clue
		}
		from = clue + 1
	}
}

// mayEndInLogin reports whether the last word of s has a ':' or a '/', or what may
// be the escape of one. Every login comes after one of those.
func mayEndInLogin(s string) bool {
	for i := len(s) - 1; i >= 0 && !IsBreak(s[i]); i-- {
		switch s[i] {
		case ':', '/', '%', '\\', '&':
			return true
		}
	}
	return false
}

// isClue takes a closer look at what the search found.
func (r *Rules) isClue(s string, from, pos int) bool {
	if r.startsPathClue[text.Lower(s[pos])] {
		for i := range r.paths {
			if r.paths[i].hasClueAt(s, pos) {
				return true
			}
		}
	}
	switch s[pos] {
	case '@', '\\', '&':
		return true
	case '=':
		return r.mayEndSecretKey(s[from:pos])
	case '%':
		delimiter := decodeTwice(s[pos:])
		return delimiter == '@' || delimiter == '=' && r.mayEndSecretKey(s[from:pos])
	}
	return strings.HasPrefix(s[pos:], jwtStart)
}

// decodeTwice returns the byte that s starts with, if that is written like %3D or %253D.
func decodeTwice(s string) byte {
	b, _ := text.FirstDecoded(s)
	if b == '%' && len(s) >= len("%253D") {
		b, _ = text.Escaped(string([]byte{'%', s[3], s[4]}))
	}
	return b
}

// mayEndSecretKey reports whether the text before a '=' may end in a secret key.
func (r *Rules) mayEndSecretKey(before string) bool {
	if r.keepsOnly || len(r.secretKeys) > 0 {
		return true
	}
	if endsInPlainKey(before) {
		return false
	}
	const longestChecked = 64 // reading a longer key at each of many delimiters costs more than a view
	start := keyStart(before)
	key := before[start:]
	startsInEscape := start > 0 && before[start-1] == '\\'
	if startsInEscape || len(key) > longestChecked {
		return true
	}
	var buf [longestChecked]byte
	for range maxDepth + 1 { // the deepest view decodes its keys once more
		decoded := decodeKey(buf[:0], key)
		if isSecretKey(decoded) || isDoubtfulKey(decoded[keyStart(decoded):]) {
			return true
		}
		if len(decoded) == len(key) {
			break
		}
		key = decoded
	}
	return false
}
