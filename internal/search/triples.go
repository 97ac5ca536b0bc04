package search

import "github.com/urllex/urllex/internal/automaton"

// Triple is a pattern of three bytes. Each entry lists the bytes that may stand
// there; an empty one admits any, and the end of the text too.
type Triple [3]string

// Triples searches for several Triples at once, by the method of Hyperscan's
// Teddy. Each has a bit in tables that a vector shuffle looks up by the halves
// of a byte. That admits some other bytes too, so the caller checks what it finds.
type Triples struct {
	halves [3]struct{ low, high automaton.Nibbles } // first, for the assembly
	bits   [3][256]uint8                            // the same, for the portable code
}

// ShortestTriples is the length of the shortest text that Triples searches with vectors.
const ShortestTriples = window + 2

// NewTriples returns a search for the patterns. Those from the eighth on share a bit.
func NewTriples(patterns ...Triple) *Triples {
	t := &Triples{}
	for i, pattern := range patterns {
		bit := uint8(1) << min(i, 7)
		for place, bytes := range pattern {
			half := &t.halves[place]
			for _, b := range []byte(bytes) {
				half.low[b&15] |= bit
				half.high[b>>4] |= bit
			}
			for nibble := 0; bytes == "" && nibble < 16; nibble++ {
				half.low[nibble] |= bit
				half.high[nibble] |= bit
			}
		}
	}
	for place, half := range t.halves {
		for b := range 256 {
			t.bits[place][b] = half.low[b&15] & half.high[b>>4]
		}
	}
	return t
}

// Index returns the first position from one on at which a pattern may start, or len(src).
func (t *Triples) Index(src string, from int, vector bool) int {
	// The vector kernel reads two bytes past what it tests.
	whole := len(src) - 2
	for vector && from < whole && whole >= window {
		end := from + min(whole-from, maxVectorBytes)
		from = indexTriple(src, from, end, t)
		if from < end {
			return from
		}
	}
	for ; from < whole; from++ {
		if t.bits[0][src[from]]&t.bits[1][src[from+1]]&t.bits[2][src[from+2]] != 0 {
			return from
		}
	}
	for ; from < len(src); from++ {
		var second byte // past the end, NUL stands in
		if from+1 < len(src) {
			second = src[from+1]
		}
		if t.bits[0][src[from]]&t.bits[1][second]&t.bits[2][0] != 0 {
			return from
		}
	}
	return len(src)
}
