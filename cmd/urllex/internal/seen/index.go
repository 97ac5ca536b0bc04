package seen

// A text that is not in a set is the slowest to look up: it takes two hashes, and
// then a walk to the next free slot of a page that may be nearly full. A block list
// is asked about little else. So a Bloom filter stands before the pages, and turns
// away about 99 in 100 such texts with one hash and one load. It takes two bytes a text.

import (
	"hash/maphash"
	"math/bits"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Index looks texts up in a [Set] that is complete. Any number of goroutines may use it.
type Index struct {
	set   *Set
	words []uint64
}

// Index returns an index of the set, to which nothing may be added afterwards.
func (s *Set) Index() *Index {
	const textsPerWord = 4
	x := &Index{set: s, words: make([]uint64, s.count/textsPerWord+1)}
	var previous *page
	for _, p := range s.directory {
		if p == previous {
			continue
		}
		previous = p
		for _, h := range p.slots {
			if h != (Hash{}) {
				*x.wordOf(h.low) |= maskOf(h.low)
			}
		}
	}
	return x
}

func (x *Index) wordOf(low uint64) *uint64 {
	i, _ := bits.Mul64(low, uint64(len(x.words)))
	return &x.words[i]
}

func maskOf(low uint64) uint64 { return 1<<(low&63) | 1<<(low>>6&63) | 1<<(low>>12&63) }

// groupSize is how many lookups are under way at once.
const groupSize = 128

// HasAll sets found[i] to whether the set has texts[i].
func (x *Index) HasAll(found []bool, texts []string) {
	clear(found[:len(texts)])
	for x.set.count > 0 && len(texts) > 0 {
		n := min(len(texts), groupSize)
		x.findGroup(found, texts[:n])
		found, texts = found[n:], texts[n:]
	}
}

// findGroup gives the loads loops of their own, so that none waits for another.
func (x *Index) findGroup(found []bool, texts []string) {
	var lows, loaded [groupSize]uint64
	for i, s := range texts {
		lows[i] = maphash.String(lowSeed, s)
	}
	for i, low := range lows[:len(texts)] {
		loaded[i] = *x.wordOf(low)
	}

	var hashes [groupSize]Hash
	var owners [groupSize]uint8
	passed := 0
	for i, low := range lows[:len(texts)] {
		if maskOf(low)&^loaded[i] == 0 {
			hashes[passed], owners[passed] = HashOf(text.As[[]byte](texts[i])), uint8(i)
			passed++
		}
	}
	var firsts [groupSize]Hash
	for i, h := range hashes[:passed] {
		firsts[i] = x.set.pageOf(h).slots[h.low%pageSlots]
	}
	for i, h := range hashes[:passed] {
		found[owners[i]] = firsts[i] == h || *x.set.pageOf(h).find(h) == h
	}
}
