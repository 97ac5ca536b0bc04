package format

import "sync"

// LineCount counts the records of some sort, for a note.
type LineCount struct {
	// First is the line of the first.
	Count, First int
}

// Add counts a record.
func (c *LineCount) Add(line int) { c.Take(&LineCount{1, line}) }

// Take adds another count, and empties that.
func (c *LineCount) Take(other *LineCount) {
	if other.Count > 0 && (c.Count == 0 || other.First < c.First) {
		c.First = other.First
	}
	c.Count += other.Count
	*other = LineCount{}
}

// SharedLineCount is a [LineCount] to which several workers may add at once.
type SharedLineCount struct {
	LineCount
	mu sync.Mutex
}

// Add counts a record.
func (c *SharedLineCount) Add(line int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.LineCount.Add(line)
}
