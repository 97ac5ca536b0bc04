// Package seen remembers which texts have come before, by a hash of 96 bits.
//
// With the mark of when it came, a hash takes 16 bytes, and a text may take at most 40. One table that doubles
// would need more while it grows, as the old and the new are both held. So the set
// is many small tables, or pages. A full page moves half of its hashes to one new
// page, and nothing is ever freed. The leading bits of a hash's position pick its
// page from a directory, where a page that has split less often stands several times:
//
//	00 -> A    01 -> A    10 -> B    11 -> C
//
// This is Fagin's extendible hashing. Pages are between 7/16 and 7/8 full. They
// fill at different rates, so a text takes about 27 bytes at any size of the set.
package seen

import (
	"hash/maphash"
	"runtime/debug"
	"sort"
)

// Hash stands for a text. The zero value marks a free slot, and is no text's.
type Hash struct {
	low  uint64
	high uint32
	// mark is set in a slot.
	mark Mark
}

// Mark is a point in the life of a [Set].
type Mark uint32

// The seeds are random, so no list can be made to collide ahead of a run.
var highSeed, lowSeed = maphash.MakeSeed(), maphash.MakeSeed()

// HashOf may be called by any number of goroutines.
func HashOf(text []byte) Hash {
	h := Hash{low: maphash.Bytes(lowSeed, text), high: uint32(maphash.Bytes(highSeed, text))}
	if h == (Hash{}) {
		h.low = 1
	}
	return h
}

// position spreads hashes unevenly, twice as densely at one end as at the other.
// Otherwise all pages would split at the same time, and all be at their emptiest.
// For x from 0 to 1, it is (2x + x²) / 3.
func (h Hash) position() uint64 {
	x := uint64(h.high)
	return (x<<32)/3*2 + x*x/3
}

const (
	pageSlots = 4096
	pageFull  = pageSlots * 7 / 8
	pageBytes = pageSlots * 16
)

type page struct {
	slots *[pageSlots]Hash
	count int
	// depth is how many leading bits the positions of its hashes share.
	depth uint
}

// Set is a set of hashes. It is not safe for concurrent use.
type Set struct {
	directory []*page
	depth     uint // the directory has 1<<depth entries
	count     int64
	moving    [pageSlots]Hash // those of the page that is being split
	fetched   uint64
	mark      Mark
	// forgotten has the ranges of marks whose hashes no longer count, in order.
	forgotten []markRange
}

// NewSet returns an empty set.
func NewSet() *Set { return &Set{directory: []*page{{slots: new([pageSlots]Hash)}}} }

// Len returns the number of hashes that it holds, forgotten ones included.
func (s *Set) Len() int64 { return s.count }

// Add adds a hash, and reports whether it is new.
func (s *Set) Add(h Hash) bool {
	p := s.pageOf(h)
	slot := p.find(h)
	h.mark = s.mark
	if *slot != (Hash{}) {
		if s.forgotten == nil || !s.isForgotten(slot.mark) {
			return false
		}
		*slot = h
		return true
	}
	*slot = h
	p.count++
	s.count++
	if p.count >= pageFull {
		s.split(p, h)
	}
	return true
}

// markRange is the marks from first to last.
type markRange struct{ first, last Mark }

// Mark returns the present point, for [Set.Forget].
func (s *Set) Mark() Mark {
	s.mark++
	return s.mark
}

// Forget makes the hashes new again that were added since a mark.
func (s *Set) Forget(since Mark) {
	for len(s.forgotten) > 0 && s.forgotten[len(s.forgotten)-1].first >= since {
		s.forgotten = s.forgotten[:len(s.forgotten)-1]
	}
	s.forgotten = append(s.forgotten, markRange{since, s.mark})
	s.mark++
}

func (s *Set) isForgotten(mark Mark) bool {
	i := sort.Search(len(s.forgotten), func(i int) bool { return s.forgotten[i].last >= mark })
	return i < len(s.forgotten) && s.forgotten[i].first <= mark
}

// Prefetch reads the slots of some hashes that are about to be added. These reads
// wait for memory together, where each [Set.Add] would wait in its turn.
func (s *Set) Prefetch(hashes []Hash) {
	for _, h := range hashes {
		s.fetched += s.pageOf(h).slots[h.low%pageSlots].low // the sum keeps the compiler from dropping it
	}
}

func (s *Set) pageOf(h Hash) *page { return s.directory[h.position()>>(64-s.depth)] }

// find returns the slot that has a hash, or else the free one that would get it.
func (p *page) find(h Hash) *Hash {
	for i := h.low; ; i++ {
		if slot := &p.slots[i%pageSlots]; slot.low == h.low && slot.high == h.high || *slot == (Hash{}) {
			return slot
		}
	}
}

// split divides the page that holds a hash by one more leading bit.
func (s *Set) split(p *page, member Hash) {
	if p.depth == s.depth {
		s.doubleDirectory()
	}
	entries := uint64(1) << (s.depth - p.depth)
	first := member.position() >> (64 - s.depth) &^ (entries - 1)
	p.depth++
	upper := &page{slots: new([pageSlots]Hash), depth: p.depth}
	for i := first + entries/2; i < first+entries; i++ {
		s.directory[i] = upper
	}

	s.moving = *p.slots
	clear(p.slots[:])
	p.count = 0
	for _, h := range &s.moving {
		if h != (Hash{}) {
			home := s.pageOf(h)
			*home.find(h) = h
			home.count++
		}
	}
}

func (s *Set) doubleDirectory() {
	doubled := make([]*page, 0, 2*len(s.directory))
	for _, p := range s.directory {
		doubled = append(doubled, p, p)
	}
	s.directory = doubled
	s.depth++
	limitGarbage(int64(len(doubled)) * pageBytes)
}

// limitGarbage keeps the job's garbage from growing with the set: Go lets it pile
// up to a share of the live heap. Pages hold no pointers, so collecting stays cheap.
func limitGarbage(setBytes int64) {
	const allowed = 4 << 20
	if setBytes > 2*allowed {
		debug.SetGCPercent(int(max(1, 100*allowed/setBytes)))
	}
}
