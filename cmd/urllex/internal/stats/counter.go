package stats

import (
	"cmp"
	"slices"
)

// capacity is the number of names that a Counter tracks.
const capacity = 20_000

// Counter counts names in bounded memory, by the method of Misra and Gries. When
// it is full, a new name lowers every count by one, and names at zero are
// forgotten. So no count is too high, and none is too low by more than Error.
type Counter struct {
	counts map[string]*int64
	// Error is 0 while all counts are exact.
	Error int64
}

// Count is a name and how often it was seen.
type Count struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Add counts a name.
func (c *Counter) Add(name []byte) {
	if count := c.counts[string(name)]; count != nil {
		*count++
		return
	}
	if c.counts == nil {
		c.counts = map[string]*int64{}
	}
	if len(c.counts) < capacity {
		c.counts[string(name)] = new(int64(1))
		return
	}
	c.Error++
	for known, count := range c.counts {
		*count--
		if *count == 0 {
			delete(c.counts, known)
		}
	}
}

// Top returns the n commonest names.
func (c *Counter) Top(n int) []Count {
	top := make([]Count, 0, len(c.counts))
	for name, count := range c.counts {
		top = append(top, Count{name, *count})
	}
	return Rank(top)[:min(n, len(top))]
}

// Rank sorts counts, the highest first.
func Rank(counts []Count) []Count {
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return counts
}
