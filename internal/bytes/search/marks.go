package search

// A search costs more to start than to run over one short value. Marks searches a whole
// text once, and then answers for any stretch of it with no loop and no branch.

import (
	"math/bits"
	"slices"
)

// Marks knows where the members of a set lie in a text.
type Marks struct {
	words []uint64
	// before has the number of members that lie before each word.
	before []int
}

// Find searches a text, and forgets the one before.
func (m *Marks) Find(set *Set, src string, vector bool) {
	m.words = append(set.Bits(m.words[:0], src, vector), 0)
	m.before = slices.Grow(m.before[:0], len(m.words))[:len(m.words)]
	count := 0
	for i, word := range m.words {
		m.before[i] = count
		count += bits.OnesCount64(word)
	}
}

// countBefore returns the number of members before a position.
func (m *Marks) countBefore(pos int) int {
	word := uint(pos) / wordBytes
	return m.before[word] + bits.OnesCount64(m.words[word]&(1<<(uint(pos)%wordBytes)-1))
}

// Any reports whether a stretch of the text holds a member.
func (m *Marks) Any(start, end int) bool { return m.countBefore(start) != m.countBefore(end) }
