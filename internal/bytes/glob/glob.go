// Package glob matches names against patterns in which only '*' is special. It
// stands for any bytes, or none. The case of ASCII letters does not matter.
//
// path.Match will not do, as a key such as "user[name]" holds its other special bytes.
package glob

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Pattern is the text between a pattern's stars, in lower case.
type Pattern []string

// New splits a pattern.
func New(pattern string) Pattern {
	return strings.Split(string(text.AppendLower(nil, pattern)), "*")
}

// Matches reports whether the pattern matches all of name.
func (p Pattern) Matches(name string) bool {
	first, last := p[0], p[len(p)-1]
	if len(p) == 1 {
		return text.EqualLower(name, first)
	}
	end := len(name) - len(last)
	if end < len(first) || !text.EqualLower(name[:len(first)], first) || !text.EqualLower(name[end:], last) {
		return false
	}
	// Taking each part as early as it fits leaves the most room for the rest.
	rest := name[len(first):end]
	for _, part := range p[1 : len(p)-1] {
		for len(rest) >= len(part) && !text.EqualLower(rest[:len(part)], part) {
			rest = rest[1:]
		}
		if len(rest) < len(part) {
			return false
		}
		rest = rest[len(part):]
	}
	return true
}

// Set is any number of patterns.
type Set []Pattern

// NewSet splits each of the patterns.
func NewSet(patterns []string) (s Set) {
	for _, pattern := range patterns {
		s = append(s, New(pattern))
	}
	return s
}

// Matches reports whether one of the patterns matches all of name.
func (s Set) Matches(name string) bool {
	for _, p := range s {
		if p.Matches(name) {
			return true
		}
	}
	return false
}
