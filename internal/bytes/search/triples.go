package search

import (
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

// Triple is a pattern of three bytes. Each entry lists the bytes that may stand
// there; an empty one admits any, and the end of the text too.
type Triple [3]string

// Triples searches for several Triples at once, by the method of Hyperscan's
// Teddy. Each has a bit in tables that a vector shuffle looks up by the halves
// of a byte. That admits some other bytes too, so the caller checks what it finds.
type Triples struct {
	halves [3]struct{ low, high automaton.Nibbles } // first, for the assembly
	// misses is for the portable code. Byte n of an entry has the bits of the patterns
	// that do not admit the entry's index at place n.
	misses [256]uint32
}

// ShortestTriples is the length of the shortest text that Triples searches where it lies.
const ShortestTriples = window + 2

// shortestPadded is the length from which it pays to copy a shorter text, with NULs after it.
const shortestPadded = 8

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
			t.misses[b] |= uint32(^(half.low[b&15] & half.high[b>>4])) << (8 * place)
		}
	}
	return t
}

// Index returns the first position from one on at which a pattern may start, or len(src).
func (t *Triples) Index(src string, from int, vector bool) int {
	if vector && len(src) <= window && len(src)-from >= shortestPadded {
		var padded [ShortestTriples]byte
		copy(padded[:], src)
		return min(indexTriple(unsafe.String(&padded[0], len(padded)), from, window, t), len(src))
	}
	// The vector kernel reads two bytes past what it tests.
	whole := len(src) - 2
	for vector && from < whole && whole >= window {
		end := from + min(whole-from, maxVectorBytes)
		from = indexTriple(src, from, end, t)
		if from < end {
			return from
		}
	}
	return t.indexByBytes(src, from)
}

// indexByBytes is the Shift-Or search. Byte n of missed has the patterns whose first
// n+1 places do not fit the bytes that were read last.
func (t *Triples) indexByBytes(src string, from int) int {
	const allAtLastPlace = 0xff << 16
	missed := ^uint32(0)
	for end := max(from, 0); end < len(src); end++ {
		missed = missed<<8 | t.misses[src[end]]
		if missed&allAtLastPlace != allAtLastPlace {
			return end - 2
		}
	}
	for start := len(src) - 2; start < len(src); start++ {
		missed = missed<<8 | t.misses[0] // past the end, NUL stands in
		if missed&allAtLastPlace != allAtLastPlace {
			return start
		}
	}
	return len(src)
}
