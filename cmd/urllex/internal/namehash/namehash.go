// Package namehash hashes the names that are counted.
//
// Names are short, and of any length, so a general hash spends most of its time on
// branching by that length. This one reads 32 bytes at once, blanks those that lie
// past the name, and mixes the four words by wide multiplications, as wyhash does.
package namehash

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

const (
	pieceBytes = 32
	// Padding is how much capacity a name needs after it.
	Padding = pieceBytes
)

type piece [pieceBytes]byte

// The keys are random, so no list can be made to collide ahead of a run.
var keys = [...]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64() | 1, rand.Uint64()}

// firstBytes[n] keeps n bytes of a piece.
var firstBytes = func() (masks [pieceBytes + 1]piece) {
	for n := range masks {
		for i := range n {
			masks[n][i] = 0xff
		}
	}
	return masks
}()

// Of returns what stands for a name, which needs [Padding] after it.
func Of(name []byte) uint64 {
	left := len(name)
	hash := keys[4] * uint64(2*left+1)
	for {
		bytes, mask := (*piece)(name[:pieceBytes]), &firstBytes[min(left, pieceBytes)]
		front := mix(bytes.word(0)&mask.word(0)^keys[0], bytes.word(1)&mask.word(1)^hash)
		back := mix(bytes.word(2)&mask.word(2)^keys[1], bytes.word(3)&mask.word(3)^keys[2])
		hash = front + back
		left -= pieceBytes
		if left <= 0 {
			return mix(hash, keys[3])
		}
		name = name[pieceBytes:]
	}
}

func (p *piece) word(i int) uint64 { return binary.LittleEndian.Uint64(p[8*i:]) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// ShortBytes starts with a name that has no NUL.
type ShortBytes [48]byte

// Short is such a name, and zeros after it.
type Short struct{ a, b, c, d, e, f uint64 }

// shortMasks has so many bytes of ones before its middle that each length finds its mask.
var shortMasks = func() (masks [2 * len(ShortBytes{})]byte) {
	for i := range len(ShortBytes{}) {
		masks[i] = 0xff
	}
	return masks
}()

// Set takes the first bytes of some, and returns their hash.
func (s *Short) Set(name *ShortBytes, length int) uint64 {
	mask, order := (*ShortBytes)(shortMasks[len(name)-length:]), binary.LittleEndian
	word := func(at int) uint64 { return order.Uint64(name[at:]) & order.Uint64(mask[at:]) }
	a, b, c, d, e, f := word(0), word(8), word(16), word(24), word(32), word(40)
	s.a, s.b, s.c, s.d, s.e, s.f = a, b, c, d, e, f
	return mix(a^keys[0], b^keys[1]) + mix(c^keys[2], d^keys[3]) + mix(e^keys[4], f^keys[0])
}

// Differences is 0 if two names are equal.
func (s *Short) Differences(o *Short) uint64 {
	return (s.a ^ o.a) | (s.b ^ o.b) | (s.c ^ o.c) | (s.d ^ o.d) | (s.e ^ o.e) | (s.f ^ o.f)
}
