package secret

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// fixedClue is text that all secrets of one rule have in or before them.
type fixedClue struct {
	text    string
	anyCase bool // if so, text is in lower case
	// offset is where in text the search looks for four bytes. It is -1 for text that
	// starts a segment: for "reset", the search looks for "/res".
	offset int
	// isToken is set for a token's prefix, which starts a word and never ends it.
	isToken bool
}

// slashEnds has the last byte of each way to write a slash: %2F, \u002f or &#47;.
const slashEnds = "/Ff;"

const alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

func (f *fixedClue) quad() (quad search.Quad) {
	for place := range quad {
		switch i := f.offset + place; {
		case i < 0:
			quad[place] = slashEnds
		case i < len(f.text) && f.anyCase && text.IsLetter(f.text[i]):
			quad[place] = f.text[i:i+1] + strings.ToUpper(f.text[i:i+1])
		case i < len(f.text):
			quad[place] = f.text[i : i+1]
		case f.isToken:
			quad[place] = alphanumerics
		}
	}
	return quad
}

// isAt reports whether the clue's four bytes start at a position.
func (f *fixedClue) isAt(s string, pos int) bool {
	start := pos - f.offset
	switch {
	case start < 0, f.offset < 0 && strings.IndexByte(slashEnds, s[pos]) < 0:
		return false
	case f.anyCase:
		return hasLowerPrefix(s[start:], f.text)
	}
	return strings.HasPrefix(s[start:], f.text) && (!f.isToken || !endsInWord(s[:start]))
}

// fixedClues has the clues by the first of their four bytes.
type fixedClues [256][]fixedClue

func (all *fixedClues) add(f fixedClue) {
	for _, first := range []byte(f.quad()[0]) {
		all[first] = append(all[first], f)
	}
}

func (all *fixedClues) isAt(s string, pos int) bool {
	some := all[s[pos]]
	for i := range some {
		if some[i].isAt(s, pos) {
			return true
		}
	}
	return false
}
