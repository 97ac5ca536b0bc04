package hostset

// A host can match only a key that ends as it does. Its tail is its last two
// labels, cut to their last 16 bytes:
//
//	www.example.com            example.com
//	a.international.example    national.example
//
// A Bloom filter holds the tails of all keys, in two to four bytes a key. One
// test of it, with no loop over labels or bytes, turns away nearly all hosts whose
// tail no key has. It does not help with those that share one, as under co.uk.
// A key of one label has a shorter tail, and so costs every host a second test.

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

const tailSize = 16

type tailFilter struct {
	words []uint64 // a power of two of them
	// hasSingles is set if a key has only one label.
	hasSingles bool
}

// newTailFilter takes a power of two.
func newTailFilter(keys int) tailFilter {
	const keysPerWord = 4
	return tailFilter{words: make([]uint64, max(keys/keysPerWord, 64))}
}

func (f *tailFilter) add(src string, start, end int) {
	last, before := lastWords(src, end)
	_, two := tailLengths(last, before, end-start)
	word, mask := f.place(last, before, two)
	*word |= mask
	f.hasSingles = f.hasSingles || labelStart(src, start, end) == start
}

// mayMatch returns 0 if src[start:end] is sure to match no key, and otherwise 1.
func (f *tailFilter) mayMatch(src string, start, end int) (may int) {
	last, before := lastWords(src, end)
	one, two := tailLengths(last, before, end-start)
	word, mask := f.place(last, before, two)
	missing := mask &^ *word
	if f.hasSingles {
		word, mask = f.place(last, before, one)
		missing = min(missing, mask&^*word)
	}
	if missing == 0 {
		may = 1
	}
	return may
}

// lastWords returns the 16 bytes before end. The last of them is the lowest of last.
func lastWords(src string, end int) (last, before uint64) {
	var window [tailSize]byte
	if end >= tailSize {
		window = [tailSize]byte(unsafe.Slice(unsafe.StringData(src[end-tailSize:end]), tailSize))
	} else {
		copy(window[tailSize-end:], src[:end])
	}
	return binary.BigEndian.Uint64(window[8:]), binary.BigEndian.Uint64(window[:8])
}

// tailLengths returns how many bytes of the words are a host's last label, and its last two.
func tailLengths(last, before uint64, hostLength int) (one, two int) {
	limit := uint32(1) << (min(hostLength, tailSize) & 31)
	dots := dotBits(last) | dotBits(before)<<8
	return bits.TrailingZeros32(dots | limit), bits.TrailingZeros32(dots&(dots-1) | limit)
}

// dotBits has a bit for each byte of a word that is a dot.
func dotBits(word uint64) uint32 {
	const ones, low7, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	word ^= '.' * ones
	zeros := ^(word&low7 + low7 | word | low7) // the top bit of each byte that is 0
	return uint32(zeros * gather >> 56)
}

// place returns the word of the filter for a tail of some length, and its three bits there.
func (f *tailFilter) place(last, before uint64, length int) (word *uint64, mask uint64) {
	keep := &tailMasks[length&31]
	high, low := bits.Mul64(last&keep.last^0x9e3779b97f4a7c15, before&keep.before^0xc2b2ae3d27d4eb4f)
	hash := high ^ low
	return &f.words[hash>>18&uint64(len(f.words)-1)], 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63)
}

// tailMasks keeps, at each index, that many bytes of the two words.
var tailMasks = func() (masks [32]struct{ last, before uint64 }) {
	for length := range tailSize + 1 {
		masks[length].last = 1<<(8*length) - 1
		masks[length].before = 1<<(8*max(length-8, 0)) - 1
	}
	return masks
}()
