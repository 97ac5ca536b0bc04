package pathguess

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// class is a set of facts about a byte. That of a text is the union of its bytes'.
type class uint8

const (
	digit class = 1 << iota
	capital
	vowel
	letter
	// beyondHex is for the letters from g on.
	beyondHex
	dot
	// rare is for the bytes that need a closer look: an escape, an address's '@', the
	// ';' of parameters, the '(' of a key, and all that is not ASCII.
	rare
)

var classes = func() (classes [256]class) {
	for i := range classes {
		classes[i] = classOf(byte(i))
	}
	return classes
}()

func classOf(b byte) class {
	switch {
	case text.IsDigit(b):
		return digit
	case b == '.':
		return dot
	case b == '%', b == '@', b == ';', b == '(', b >= 0x80:
		return rare
	case !text.IsLetter(b):
		return 0
	}
	c := letter
	if b != text.Lower(b) {
		c |= capital
	}
	if text.Lower(b) > 'f' {
		c |= beyondHex
	}
	if strings.IndexByte("aeiou", text.Lower(b)) >= 0 {
		c |= vowel
	}
	return c
}

func classOfText(s string) (seen class) {
	for i := range len(s) {
		seen |= classes[s[i]]
	}
	return seen
}
