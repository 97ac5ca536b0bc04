package markup

import "strings"

// Extent follows a URL, or a value in one, to tell its own marks from those that
// close what is around it:
//
//	(see https://example.com/A_(b))
//	                           ^ ^^    its own, its own, and the end
type Extent struct {
	// Around is what was open where it started.
	Around Marks

	brackets   [3]int
	apostrophe bool
}

// Role is what a mark is to a URL.
type Role uint8

// The roles.
const (
	Own      Role = iota
	Unopened      // a closing bracket or apostrophe that nothing opened
	Closer        // it closes something that is open around
)

// Closes reports whether [Extent.Take] finds a [Closer].
func (e *Extent) Closes(previous, char, next rune) bool {
	return e.Take(previous, char, next) == Closer
}

// Take takes in a character with its neighbours, and returns its role. Only those
// that are marks (see [IsMark]) need be given.
func (e *Extent) Take(previous, char, next rune) Role {
	closes := false
	switch char {
	case '(', '[', '{':
		e.brackets[bracketKind(char)]++
	case ')', ']', '}':
		own := &e.brackets[bracketKind(char)]
		if *own == 0 {
			return e.unopened(char)
		}
		*own--
	case '\'':
		return e.takeApostrophe(previous, next)
	case '<':
		closes = next == '/' || e.Around&Element != 0 && (isLetter(next) || next == '!')
	case '>':
		closes = e.Around&Angle != 0 || e.Around&Comment != 0 && previous == '-'
	case '`':
		closes = e.Around&Backtick != 0
	case '|':
		closes = e.Around&(Bar|Link) != 0
	}
	if closes {
		return Closer
	}
	return Own
}

// unopened returns the role of a closing mark that the URL did not open.
func (e *Extent) unopened(char rune) Role {
	if e.Around&markOf(char) != 0 {
		return Closer
	}
	return Unopened
}

// takeApostrophe knows three uses: it's, Items('a'), and the end of a string.
func (e *Extent) takeApostrophe(previous, next rune) Role {
	switch {
	case isLetter(previous) && isAlphanumeric(next):
	case e.apostrophe:
		e.apostrophe = false
	case isAlphanumeric(next) || previous == '(' || previous == '=' && e.Around&Apostrophe == 0:
		e.apostrophe = true
	default:
		return e.unopened('\'')
	}
	return Own
}

// Encloses reports whether what lies between opener and the start of rest fills
// a pair of quotes, a <...>, the first half of a <...|...>, or an element.
func Encloses(opener Char, rest string) bool {
	closer := At(rest, 0)
	switch opener.Rune {
	case '"', '\'', '`':
		return closer.Rune == opener.Rune && closer.Backslashes == opener.Backslashes
	case '<':
		return closer.Rune == '>' || closer.Rune == '|'
	}
	return opener.Rune == '>' && IsEndTag(rest)
}

// Opener returns the character before a URL that starts at a position. It looks
// past the label of RFC 1738's <URL:...>.
func Opener(s string, start int) Char {
	return Before(s, len(strings.TrimSuffix(s[:start], "URL:")))
}

// IsEmphasis reports whether a character is a '*', '_' or '~' that is open.
func (open Marks) IsEmphasis(char rune) bool { return markOf(char)&open&Emphasis != 0 }

// IsTrailing reports whether a character at a URL's end more likely ends the sentence.
func IsTrailing(char rune) bool {
	return char == '.' || char == ',' || char == ';' || char == ':' || char == '!' || char == '?'
}

// EmphasisAt returns where s ends in emphasis that is open, such as the "**." of
// "a**.", or len(s). Only the end counts, as a URL may hold '*', '_' and '~' itself.
func (open Marks) EmphasisAt(s string) int {
	at := len(s)
	for i := len(s) - 1; i >= 0; i-- {
		char := rune(s[i])
		if open.IsEmphasis(char) {
			at = i
		} else if !IsTrailing(char) {
			break
		}
	}
	return at
}
