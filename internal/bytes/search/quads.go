package search

// A search for many words at once, by the method of Hyperscan's Teddy. The patterns
// share eight buckets. For each of a pattern's four places, two shuffles say which
// buckets the halves of a byte rule out:
//
//	text        ? a = g h p _ x
//	candidates  . . 1 1 . . . .      the sign '=', and the pattern "ghp_"
//
// A bucket also admits mixtures of its patterns, so the caller checks each candidate.

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

// Quad is a pattern of four bytes. Each entry lists the bytes that may stand there,
// and an empty one admits any.
type Quad [4]string

// Quads finds the candidates for some patterns, and for a few single bytes, its signs.
type Quads struct {
	// These come first, for the assembly. A bit of misses is set if its bucket
	// admits no byte with that half at that place.
	misses [len(Quad{})]struct{ low, high automaton.Nibbles }
	signs  automaton.SmallSet

	// missesByByte has a byte of the same bits for each place, for the portable code.
	missesByByte [256]uint32
}

const (
	// QuadTail is how many bytes at the end of a text are too late to start a Quad.
	QuadTail = len(Quad{}) - 1
	// QuadBlock is how many starts one mask covers.
	QuadBlock = 2 * window

	shortestForQuads = window + QuadTail
)

// bucket has a bit for each half of a byte that it admits at each place.
type bucket [len(Quad{})]struct{ low, high uint16 }

func (b bucket) with(q Quad) bucket {
	for place, bytes := range q {
		if bytes == "" {
			b[place].low, b[place].high = 0xffff, 0xffff
		}
		for _, c := range []byte(bytes) {
			b[place].low |= 1 << (c & 15)
			b[place].high |= 1 << (c >> 4)
		}
	}
	return b
}

// size is in proportion to how often the bucket admits four bytes of a URL or a log.
func (b bucket) size() int {
	size := 1
	for _, place := range b {
		sum := 0
		for lows := place.low; lows != 0; lows &= lows - 1 {
			for highs := uint8(place.high); highs != 0; highs &= highs - 1 {
				sum += frequency[bits.TrailingZeros8(highs)<<4|bits.TrailingZeros16(lows)]
			}
		}
		size *= sum
	}
	return size
}

// frequency is a rough guess at how common each byte is.
var frequency = func() (table [256]int) {
	for b := range table {
		table[b] = 1
	}
	for weight, bytes := range []string{`ABCDEFGHIJKLMNOPQRSTUVWXYZjqxz"_`, "bfkvy456789:%", "dghlmpuw123- ", "acinrs0", "eot/."} {
		for _, b := range []byte(bytes) {
			table[b] = []int{4, 12, 24, 40, 56}[weight]
		}
	}
	return table
}()

// NewQuads returns a search for the patterns and the signs. The signs must be ASCII,
// and differ in their low four bits.
func NewQuads(signs string, patterns []Quad) *Quads {
	q := &Quads{}
	for i := range q.signs {
		q.signs[i] = 0xff - byte(i) // no byte that is looked up here equals that
	}
	for _, sign := range []byte(signs) {
		q.signs[sign&15] = sign
	}
	for i, b := range fillBuckets(patterns) {
		for place := range b {
			for half := range 16 {
				q.misses[place].low[half] |= uint8(^b[place].low>>half&1) << i
				q.misses[place].high[half] |= uint8(^b[place].high>>half&1) << i
			}
		}
	}
	for place, misses := range q.misses {
		for b := range q.missesByByte {
			q.missesByByte[b] |= uint32(misses.low[b&15]|misses.high[b>>4]) << (8 * place)
		}
	}
	return q
}

// fillBuckets starts with a bucket for the patterns that begin alike, and joins the two
// that grow least by it, until eight are left. With many, that is done as they come.
func fillBuckets(patterns []Quad) (buckets []bucket) {
	const wanted, most = 8, 20
	for _, pattern := range patterns {
		own := bucket{}.with(pattern)
		alike := slices.IndexFunc(buckets, func(b bucket) bool { return b[0] == own[0] && b[1] == own[1] })
		if alike >= 0 {
			buckets[alike] = buckets[alike].with(pattern)
			continue
		}
		buckets = append(buckets, own)
		if len(buckets) > most {
			buckets = joinNearest(buckets)
		}
	}
	for len(buckets) > wanted {
		buckets = joinNearest(buckets)
	}
	return append(buckets, make([]bucket, wanted-len(buckets))...)
}

func joinNearest(buckets []bucket) []bucket {
	var best bucket
	var first, second, leastGrowth int
	sizes := make([]int, len(buckets))
	for i, a := range buckets {
		sizes[i] = a.size()
		for j, b := range buckets[:i] {
			joined := a
			for place := range joined {
				joined[place].low |= b[place].low
				joined[place].high |= b[place].high
			}
			if growth := joined.size() - sizes[i] - sizes[j]; second == 0 || growth < leastGrowth {
				best, first, second, leastGrowth = joined, j, i, growth
			}
		}
	}
	buckets[first] = best
	buckets[second] = buckets[len(buckets)-1]
	return buckets[:len(buckets)-1]
}

// Next returns the next block of src that has candidates, and a bit for each of
// them. It goes by blocks from a position on, and returns no bits at the end. It
// leaves out the last [QuadTail] bytes.
func (q *Quads) Next(src string, from int, vector bool) (block int, candidates uint64) {
	end := len(src) - QuadTail
	switch {
	case from >= end:
		return from, 0
	case !vector:
		return q.nextByBytes(src, from)
	case len(src) < shortestForQuads:
		var padded [shortestForQuads]byte
		copy(padded[:], src)
		_, candidates = skipToQuads(unsafe.String(&padded[0], len(padded)), from, q)
		return from, candidates & (1<<(end-from) - 1)
	}
	for end-from > maxVectorBytes {
		from, candidates = skipToQuads(src[:from+maxVectorBytes+QuadTail], from, q)
		if candidates != 0 {
			return from, candidates
		}
	}
	return skipToQuads(src, from, q)
}

// nextByBytes is the Shift-Or search. Byte n of missed has the buckets whose first
// n+1 places do not fit the bytes that were read last.
func (q *Quads) nextByBytes(src string, block int) (_ int, candidates uint64) {
	const allAtLastPlace = 0xff << (8 * QuadTail)
	var missed uint32
	for _, b := range []byte(src[block : block+QuadTail]) {
		missed = missed<<8 | q.missesByByte[b]
	}
	for ; block < len(src)-QuadTail; block += QuadBlock {
		starts := src[block:min(block+QuadBlock, len(src)-QuadTail)]
		for i, last := range []byte(src[block+QuadTail:][:len(starts)]) {
			missed = missed<<8 | q.missesByByte[last]
			if missed < allAtLastPlace || q.signs.Has(starts[i]) {
				candidates |= 1 << i
			}
		}
		if candidates != 0 {
			break
		}
	}
	return block, candidates
}
