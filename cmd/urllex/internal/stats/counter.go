package stats

import (
	"cmp"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
)

const (
	// capacity is the number of names that a Counter tracks.
	capacity  = 20_000
	slotCount = 1 << 16
)

// Counter counts names in bounded memory, by the method of Misra and Gries. When
// it is full, a new name lowers every count by one, and names at zero are
// forgotten. So no count is too high, and none is too low by more than Error.
//
// Counting is the one part of a job that the workers cannot share, and it waits
// for memory. So this is no map: workers work out the hashes, and a name that is
// known costs one slot. A hash of 64 bits stands for its name. The odds that two
// of 20,000 names share one are 1 in 10^11.
type Counter struct {
	slots   *[slotCount]slot
	entries []entry
	names   []byte // those of the entries, in their order
	taken   []slot // room for lowerAll
	padded  []byte // room for Add
	fetched uint64
	// spill, unless it is nil, takes all names each time that the counter is full, so that no count is lowered.
	spill func(name []byte, count int64)
	// Error is 0 while all counts are exact.
	Error int64
}

// slot is free if its count is 0.
type slot struct {
	hash  uint64
	count int64
}

// entry says where a name lies, and which slot it has.
type entry struct {
	start, end uint32
	slot       uint16
}

// Count is a name and how often it was seen.
type Count struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Add counts a name.
func (c *Counter) Add(name []byte) { c.addMany(name[:min(len(name), LongestName)], 1) }

// addAll counts names that lie in a text.
func (c *Counter) addAll(names []hashedName, all []byte) {
	const group = 32
	c.prepare()
	for len(names) > 0 {
		some := names[:min(group, len(names))]
		names = names[len(some):]
		c.prefetch(some)
		for _, name := range some {
			at := c.find(name.hash)
			switch {
			case c.slots[at].count > 0:
				c.slots[at].count++
			case len(c.entries) < capacity:
				c.insert(all[name.start:name.end], at, slot{name.hash, 1})
			case c.spill != nil:
				c.spillAll()
				c.insert(all[name.start:name.end], c.find(name.hash), slot{name.hash, 1})
			default:
				c.lowerAll()
			}
		}
	}
}

// addMany counts a name so many times.
func (c *Counter) addMany(name []byte, count int64) {
	c.prepare()
	c.padded = slices.Grow(append(c.padded[:0], name...), namehash.Padding)
	for hash := namehash.Of(c.padded); count > 0; count-- {
		switch at := c.find(hash); {
		case c.slots[at].count > 0:
			c.slots[at].count += count
			return
		case len(c.entries) < capacity:
			c.insert(name, at, slot{hash, count})
			return
		}
		c.lowerAll()
	}
}

// spillAll passes all counts on, and empties the counter.
func (c *Counter) spillAll() {
	for _, e := range c.entries {
		c.spill(c.names[e.start:e.end], c.slots[e.slot].count)
		c.slots[e.slot] = slot{}
	}
	c.entries, c.names = c.entries[:0], c.names[:0]
}

func (c *Counter) prepare() {
	if c.slots == nil {
		c.slots = new([slotCount]slot)
	}
}

// prefetch reads some slots, which thus wait for memory together.
func (c *Counter) prefetch(names []hashedName) {
	var sum uint64
	for i := range names {
		sum += c.slots[uint16(names[i].hash)].hash
	}
	c.fetched = sum // which keeps the compiler from dropping the reads
}

// find returns the slot that has a hash, or else the free one that would get it.
func (c *Counter) find(hash uint64) uint16 {
	at := uint16(hash)
	for c.slots[at].hash != hash && c.slots[at].count > 0 {
		at++
	}
	return at
}

func (c *Counter) insert(name []byte, at uint16, content slot) {
	start := len(c.names)
	c.names = append(c.names, name...)
	c.entries = append(c.entries, entry{uint32(start), uint32(len(c.names)), at})
	c.slots[at] = content
}

// lowerAll takes a step for each count that it lowers, and so at most one for each
// name that was ever added. Names that remain are inserted again, as a freed slot
// would hide those behind it.
func (c *Counter) lowerAll() {
	c.Error++
	entries, names := c.entries, c.names
	c.taken = c.taken[:0]
	for _, e := range entries {
		c.taken = append(c.taken, c.slots[e.slot])
		c.slots[e.slot] = slot{}
	}
	c.entries = entries[:0]
	c.names = names[:0]
	for i, e := range entries {
		content := c.taken[i]
		content.count--
		if content.count > 0 {
			c.insert(names[e.start:e.end], c.find(content.hash), content)
		}
	}
}

// Top returns the n commonest names.
func (c *Counter) Top(n int) []Count {
	least := c.nthCount(n)
	top := []Count{}
	for _, e := range c.entries {
		if count := c.slots[e.slot].count; count >= least {
			top = append(top, Count{string(c.names[e.start:e.end]), count})
		}
	}
	return Rank(top)[:min(n, len(top))]
}

// nthCount spares Top the sorting of most names, which costs more than that of numbers.
func (c *Counter) nthCount(n int) int64 {
	if n == 0 || n >= len(c.entries) {
		return 0
	}
	counts := make([]int64, len(c.entries))
	for i, e := range c.entries {
		counts[i] = c.slots[e.slot].count
	}
	slices.Sort(counts)
	return counts[len(counts)-n]
}

// Rank sorts counts, the highest first.
func Rank(counts []Count) []Count {
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return counts
}
