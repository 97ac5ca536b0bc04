package search

// A reader of tables, JSON or logs cares about a few bytes, such as quotes and
// line feeds, which lie so close together that a search for each costs more to
// start than to run. Here one pass finds them all:
//
//	text       a,"b",c LF
//	bits       0110110 1
//	positions  1 2 4 5 7

import (
	"math/bits"
	"slices"
)

const (
	// wordBytes is how many bytes have their bits in one word.
	wordBytes = 64
	// pieceWords is how many words [Set.Positions] lists at a time.
	pieceWords = 64
	// listSlack is how far past its last position listBits may write.
	listSlack = 8
)

// Bits appends a word for each 64 bytes of src, in which bit i is set if byte i
// is a member. The last word has no bits past the end of src.
func (s *Set) Bits(dst []uint64, src string, vector bool) []uint64 {
	for vector && len(src) >= wordBytes {
		count := min(len(src), maxVectorBytes) / wordBytes
		dst = slices.Grow(dst, count)
		memberBits(dst[len(dst):len(dst)+count], src, s)
		dst = dst[:len(dst)+count]
		src = src[count*wordBytes:]
	}
	for src != "" {
		length := min(len(src), wordBytes)
		dst = append(dst, s.word(src[:length]))
		src = src[length:]
	}
	return dst
}

func (s *Set) word(src string) (word uint64) {
	for i := len(src) - 1; i >= 0; i-- {
		word = word<<1 | uint64(s.members[src[i]])
	}
	return word
}

// Positions appends the offset of each member in src, which must be under 2 GiB.
// It may write to the spare capacity of dst.
func (s *Set) Positions(dst []int32, src string, vector bool) []int32 {
	const pieceBytes = pieceWords * wordBytes
	var room [pieceWords]uint64
	for start := 0; start < len(src); start += pieceBytes {
		piece := src[start:min(start+pieceBytes, len(src))]
		dst = List(dst, s.Bits(room[:0], piece, vector), start, vector)
	}
	return dst
}

// List appends the position of each bit that is set in a few hundred words, of
// which the first bit has the position start. It may write to the spare capacity of dst.
func List(dst []int32, words []uint64, start int, vector bool) []int32 {
	if !vector || len(words) == 0 {
		return appendBits(dst, words, start)
	}
	dst = slices.Grow(dst, len(words)*wordBytes+listSlack)
	count := listBits(dst[len(dst):cap(dst)], words, start)
	return dst[:len(dst)+count]
}

func appendBits(dst []int32, words []uint64, start int) []int32 {
	for i, word := range words {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, int32(start+i*wordBytes+bits.TrailingZeros64(word)))
		}
	}
	return dst
}
