package parquetfile

// Changes are new values of one chunk. Each is addressed by the ordinal of the old value among
// the chunk's values that are not NULL, so they work inside lists and maps too.
type Changes struct {
	values valueList
	// indexes has, for each ordinal up to the last that was set, an index into values or unchanged.
	indexes []int32
}

const unchanged = -1

// NewValue stores a copy of a value, and returns an index for [Changes.Set].
func (c *Changes) NewValue(value []byte) (index int32) { return c.values.add(value) }

// Set replaces a value. The ordinals must rise, and many may share an index.
func (c *Changes) Set(ordinal int, index int32) {
	for len(c.indexes) < ordinal {
		c.indexes = append(c.indexes, unchanged)
	}
	c.indexes = append(c.indexes[:ordinal], index)
}

// Reset forgets the changes, and keeps the memory.
func (c *Changes) Reset() {
	c.values.reset()
	c.indexes = c.indexes[:0]
}

func (c *Changes) isEmpty() bool { return c == nil || len(c.indexes) == 0 }

// of returns the indexes of so many values from an ordinal on. It may lack the last ones, which are then unchanged.
func (c *Changes) of(ordinal, count int) []int32 {
	if c == nil || ordinal >= len(c.indexes) {
		return nil
	}
	return c.indexes[ordinal:min(ordinal+count, len(c.indexes))]
}
