// Package search finds bytes in text with AVX2, NEON or portable code: the first
// that is outside a set, all that are in one, and the first at which a URL could
// have its colon.
package search

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/kernel"
)

const (
	window         = 32
	maxVectorBytes = kernel.MaxVectorBytes
)

// Vector reports whether the vector code may run. The functions here take it as
// an argument, so that a caller can also ask for the portable code.
var Vector = kernel.Default.Vector

// wide is set if the assembly may use 64-byte vectors, where it has a form for them.
var wide = kernel.Default.HasVBMI

// Set is a set of bytes. It has all of those from 0x80 up, or none.
type Set struct {
	low, high automaton.Nibbles // first, for the assembly
	members   [256]uint8        // 1 for a member
}

// NewSet returns the bytes for which member holds. 0x80 speaks for all from it up.
func NewSet(member func(b byte) bool) *Set {
	s := &Set{}
	for b := range 256 {
		rowBit := uint8(1) << (b >> 4) // 0 from 0x80 up
		s.high[b>>4] |= rowBit
		if member(byte(min(b, utf8.RuneSelf))) {
			s.members[b] = 1
			s.low[b&15] |= rowBit
		} else if b >= utf8.RuneSelf {
			s.high[b>>4] = 0xff
		}
	}
	return s
}

// Halves returns the set as a vector shuffle looks it up.
func (s *Set) Halves() (low, high automaton.Nibbles) { return s.low, s.high }

// Has reports whether b is a member.
func (s *Set) Has(b byte) bool { return s.members[b] != 0 }

// Skip returns the first byte of src from a position on that is not a member, or len(src).
func (s *Set) Skip(src string, from int, vector bool) int {
	for vector && from < len(src) && len(src) >= window {
		end := from + min(len(src)-from, maxVectorBytes)
		from = indexNotIn(src, from, end, s)
		if from < end {
			return from
		}
	}
	for ; from+4 <= len(src); from += 4 {
		four := src[from : from+4]
		if s.members[four[0]]&s.members[four[1]]&s.members[four[2]]&s.members[four[3]] == 0 {
			break
		}
	}
	for from < len(src) && s.Has(src[from]) {
		from++
	}
	return from
}

// isAnchor reports whether a URL could have its colon at i: before a slash, or
// after the last letter of mailto or news and before no space, which leaves out
// the likes of "status: ok". Every backslash is an anchor too.
func isAnchor(src string, i int) bool {
	if src[i] != ':' {
		return src[i] == '\\'
	}
	var next byte
	if i+1 < len(src) {
		next = src[i+1]
	}
	return next == '/' || next != ' ' && i > 0 && (src[i-1]|0x20 == 'o' || src[i-1]|0x20 == 's')
}

// Anchor returns the first anchor in src[from:to], or to. An anchor is a byte
// that is worth a closer look for a URL: see isAnchor.
func Anchor(src string, from, to int, vector bool) int {
	for from < to {
		// The vector kernel reads a byte on each side of what it tests.
		end := min(to, from+maxVectorBytes, len(src)-1)
		if vector && from > 0 && from < end && end > window {
			from = indexAnchor(src, from, end)
			if from < end {
				return from
			}
			continue
		}
		if isAnchor(src, from) {
			return from
		}
		from++
		if !vector {
			from = nextColonOrBackslash(src, from, to)
		}
	}
	return to
}

// nextColonOrBackslash gives up after a short way, so that many of one byte do
// not each cause a long search for the other.
func nextColonOrBackslash(src string, from, to int) int {
	near := src[from:min(to, from+256)]
	if i := strings.IndexByte(near, ':'); i >= 0 {
		near = near[:i]
	}
	if i := strings.IndexByte(near, '\\'); i >= 0 {
		near = near[:i]
	}
	return from + len(near)
}
