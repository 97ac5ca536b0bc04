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

// Closes takes in a character with its neighbours, and reports whether it closes
// something that is open around. Only those that are marks (see [IsMark]) need be given.
func (e *Extent) Closes(previous, char, next rune) bool {
	switch char {
	case '(', '[', '{':
		e.brackets[bracketKind(char)]++
	case ')', ']', '}':
		own := &e.brackets[bracketKind(char)]
		if *own == 0 {
			return e.Around&markOf(char) != 0
		}
		*own--
	case '\'':
		return e.apostropheCloses(previous, next)
	case '<':
		return next == '/' || e.Around&Element != 0 && (isLetter(next) || next == '!')
	case '>', '`':
		return e.Around&markOf(char) != 0
	case '|':
		return e.Around&(Bar|Angle) != 0
	}
	return false
}

// apostropheCloses knows three uses: it's, Items('a'), and the end of a string.
func (e *Extent) apostropheCloses(previous, next rune) bool {
	switch {
	case isLetter(previous) && isAlphanumeric(next):
		return false
	case e.apostrophe:
		e.apostrophe = false
		return false
	case isAlphanumeric(next) || previous == '(':
		e.apostrophe = true
		return false
	}
	return e.Around&Apostrophe != 0
}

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
		if markOf(char)&open&(Star|Underscore|Tilde) != 0 {
			at = i
		} else if !IsTrailing(char) {
			break
		}
	}
	return at
}

// maxGluedScheme bounds how far [IsGlue] looks.
const maxGluedScheme = 20

// IsGlue reports whether s starts with a ',', ';' or '|' that joins on another URL.
func IsGlue(s string) bool {
	glue := At(s, 0)
	if !strings.ContainsRune(",;|", glue.Rune) || !isLetter(At(s, glue.Width).Rune) {
		return false
	}
	pos := glue.Width
	for range maxGluedScheme {
		c := At(s, pos)
		pos += c.Width
		if c.Rune == ':' {
			slash := At(s, pos)
			return slash.Rune == '/' && At(s, pos+slash.Width).Rune == '/'
		}
		if !isAlphanumeric(c.Rune) && c.Rune != '+' && c.Rune != '-' {
			break
		}
	}
	return false
}
