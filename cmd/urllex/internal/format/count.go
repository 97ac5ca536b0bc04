package format

import "sync"

// LineCount counts the records of some sort, for a note. Several workers may add to it at once.
type LineCount struct {
	mu sync.Mutex
	// First is the line of the first.
	Count, First int
}

// Add counts a record.
func (c *LineCount) Add(line int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Count == 0 || line < c.First {
		c.First = line
	}
	c.Count++
}
