package stats

// Names are short, and of any length, so a general hash spends most of its time on
// branching by that length. This one reads 32 bytes at once, blanks those that lie
// past the name, and mixes the four words by wide multiplications, as wyhash does.

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

const pieceBytes = 32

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

// hashOf returns what stands for a name, which needs room for a piece after it.
func hashOf(name []byte) uint64 {
	left := min(len(name), LongestName)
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
