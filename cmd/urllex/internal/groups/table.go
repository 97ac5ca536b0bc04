// Package groups counts records exactly by their keys, and sums up a number for each key.
//
// A key is a record's values, each as text with no control bytes, and a [Separator] between
// them. So keys compare as their values do, one after another.
package groups

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
)

// These are the control bytes of a key.
const (
	Separator = "\x00"
	// Absent stands for a value that a record lacks.
	Absent = "\x01"
)

// Table holds groups. Its zero value is empty.
type Table struct {
	// slots are probed in turn. Each has the upper half of a hash, and one more than a group's index.
	slots  []uint64
	groups []group
	keys   []byte
	// measures has an entry for each group, or is empty if nothing is measured.
	measures []Measure
}

type group struct {
	keyStart, keyEnd int
	count            int64
}

// Len returns the number of groups.
func (t *Table) Len() int { return len(t.groups) }

// Size returns about how many bytes the groups take, less their measures.
func (t *Table) Size() int { return len(t.keys) + 40*len(t.groups) }

func (t *Table) key(g *group) []byte { return t.keys[g.keyStart:g.keyEnd] }

// Indexes has a number for each record of a batch.
type Indexes = [256]int

// Find sets the index of each record's group, which it adds if that is new. The keys of the
// records lie end to end, and need [namehash.Padding] bytes of capacity after them.
func (t *Table) Find(groupOf *Indexes, keys []byte, keyEnds *Indexes, rows []uint8) {
	t.reserve(len(rows))
	// With the hashes known, the probes can wait for memory together.
	var hashes [len(groupOf)]uint64
	start := 0
	for _, row := range rows {
		hashes[row], start = namehash.Of(keys[start:keyEnds[row]]), keyEnds[row]
	}
	start = 0
	for _, row := range rows {
		groupOf[row], start = t.find(keys[start:keyEnds[row]], hashes[row]), keyEnds[row]
	}
}

// Count adds some records to their groups.
func (t *Table) Count(groupOf *Indexes, rows []uint8) {
	for _, row := range rows {
		t.groups[groupOf[row]].count++
	}
}

// Measure returns that of a group.
func (t *Table) Measure(index int) *Measure {
	if index >= len(t.measures) {
		t.measures = append(t.measures, make([]Measure, len(t.groups)-len(t.measures))...)
	}
	return &t.measures[index]
}

// find adds the group if it is new. There must be room for that.
func (t *Table) find(key []byte, hash uint64) (index int) {
	const indexBits = 32
	tag, mask := hash>>indexBits, uint64(len(t.slots)-1)
	for at := tag; ; at++ {
		slot := &t.slots[at&mask]
		if *slot == 0 {
			t.groups = append(t.groups, group{keyStart: len(t.keys), keyEnd: len(t.keys) + len(key)})
			t.keys = append(t.keys, key...)
			*slot = tag<<indexBits | uint64(len(t.groups))
			return len(t.groups) - 1
		}
		index = int(uint32(*slot)) - 1
		if *slot>>indexBits == tag && bytes.Equal(t.key(&t.groups[index]), key) {
			return index
		}
	}
}

// reserve makes room for more groups. At most half of the slots are taken.
func (t *Table) reserve(more int) {
	length := max(len(t.slots), 1<<10)
	for length < 2*(len(t.groups)+more) {
		length *= 2
	}
	if length == len(t.slots) {
		return
	}
	slots, mask := make([]uint64, length), uint64(length-1)
	for _, slot := range t.slots {
		at := slot >> 32
		for slot != 0 && slots[at&mask] != 0 {
			at++
		}
		slots[at&mask] |= slot
	}
	t.slots = slots
}

// Take adds the groups of another table, and empties that.
func (t *Table) Take(other *Table) {
	if t.Len() == 0 {
		*t, *other = *other, *t
		return
	}
	t.reserve(other.Len())
	other.keys = slices.Grow(other.keys, namehash.Padding)
	for i := range other.groups {
		g := &other.groups[i]
		index := t.find(other.key(g), namehash.Of(other.key(g)))
		t.groups[index].count += g.count
		if i < len(other.measures) {
			t.Measure(index).take(&other.measures[i])
		}
	}
	clear(other.slots)
	clear(other.measures)
	other.groups, other.keys, other.measures = other.groups[:0], other.keys[:0], other.measures[:0]
}

// Group is one row of the answer.
type Group struct {
	Key   []byte
	Count int64
	// Measure is nil if the group has no numbers.
	Measure *Measure
}

// Ranking is some groups of a table, by falling count and then by their keys.
type Ranking struct {
	table   *Table
	indexes []int32
	// Total is the sum of the counts of all the table's groups.
	Total int64
}

// Rank returns the first n groups, or all if n is 0.
func (t *Table) Rank(n int) Ranking {
	if n == 0 || n > t.Len() {
		n = t.Len()
	}
	compare := func(a, b int32) int {
		first, second := &t.groups[a], &t.groups[b]
		if first.count != second.count {
			return cmp.Compare(second.count, first.count)
		}
		return bytes.Compare(t.key(first), t.key(second))
	}
	r := Ranking{table: t}
	// Each time that twice as many have been gathered, the better half stays and sets the bar.
	bar := int32(-1)
	for i := range int32(t.Len()) {
		r.Total += t.groups[i].count
		if bar < 0 || compare(i, bar) < 0 {
			r.indexes = append(r.indexes, i)
		}
		if len(r.indexes) == 2*n {
			slices.SortFunc(r.indexes, compare)
			r.indexes, bar = r.indexes[:n], r.indexes[n-1]
		}
	}
	slices.SortFunc(r.indexes, compare)
	r.indexes = r.indexes[:n]
	return r
}

// Len returns the number of groups in the ranking.
func (r Ranking) Len() int { return len(r.indexes) }

// At returns the group of a rank, from 0.
func (r Ranking) At(rank int) Group {
	t, index := r.table, int(r.indexes[rank])
	g := Group{Key: t.key(&t.groups[index]), Count: t.groups[index].count}
	if index < len(t.measures) && t.measures[index].count > 0 {
		g.Measure = &t.measures[index]
	}
	return g
}
