package markup

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/schemes"
)

// IsSchemeChar leaves out '.': in text it more often ends a sentence.
func IsSchemeChar(char rune) bool { return isAlphanumeric(char) || char == '+' || char == '-' }

var slashless = lazy.Table[[]string]{Build: func() *[]string {
	var names []string
	for _, row := range schemes.All {
		if row.FoundInText {
			names = append(names, row.Name)
		}
	}
	return &names
}}

// IsSlashless reports whether a scheme starts a URL without "//", as mailto does.
func IsSlashless(written string) bool {
	for _, name := range *slashless.Get() {
		if spells(written, name) {
			return true
		}
	}
	return false
}

func spells(s, lower string) bool {
	for i := range len(lower) {
		c := At(s, 0)
		if c.Rune|0x20 != rune(lower[i]) {
			return false
		}
		s = s[c.Width:]
	}
	return s == ""
}

// maxGluedScheme bounds how far [IsGlue] looks.
const maxGluedScheme = 20

// IsGlue reports whether s starts with a ',', ';' or '|' that joins on another URL.
func IsGlue(s string) bool { return mayBeGlue(s) && isGlue(s) }

// mayBeGlue decodes nothing. It is false if a plain mark and word have neither a ':' nor an escape after them.
func mayBeGlue(s string) bool {
	if s == "" || s[0] == '\\' || s[0] == '&' {
		return s != ""
	}
	word := s[:min(len(s), 1+maxGluedScheme)]
	end := inScheme.Get().Skip(word, 1, false)
	return end < len(word) && (word[end] == ':' || word[end] == '\\' || word[end] == '&')
}

var inScheme = lazy.Table[search.Set]{Build: func() *search.Set {
	return search.NewSet(func(b byte) bool { return IsSchemeChar(rune(b)) })
}}

func isGlue(s string) bool {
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
			return slash.Rune == '/' && At(s, pos+slash.Width).Rune == '/' || IsSlashless(s[glue.Width:pos-c.Width])
		}
		if !IsSchemeChar(c.Rune) {
			break
		}
	}
	return false
}
