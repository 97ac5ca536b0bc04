package parquetfile

// cacheSize bounds a [Cache]. It holds the URLs of a usual row group, and the rest of a larger one is decoded twice.
const cacheSize = 32 << 20

// Cache keeps what a reader has read and decoded, so that [File.EditGroup] need not do that again.
// It serves one row group at a time.
type Cache struct {
	// latest is the last chunk that was read.
	latest Chunk
	// pages has them by where they end in the file.
	pages map[int64]*unpacked
	spare []*unpacked
	size  int
}

// Reset forgets the pages, which nothing may use any more.
func (c *Cache) Reset() {
	for _, page := range c.pages {
		recycle(page.buf)
		page.buf = nil
		page.isKnown = false
		page.values.Text = nil
		page.values.decoded = nil
		c.spare = append(c.spare, page)
	}
	clear(c.pages)
	c.size = 0
	c.latest.Column = nil
}

// ReadChunk is [File.ReadChunk] for a chunk that is good until the next call, or until its group is edited.
func (c *Cache) ReadChunk(f *File, group int, column *Column) (Chunk, error) {
	chunk, err := f.ReadChunk(group, column, c.latest.Data)
	c.latest = chunk
	if err != nil {
		c.latest.Column = nil
	}
	return chunk, err
}

// hasLatest reports whether the last chunk is a column's, and is still here.
func (c *Cache) hasLatest(column *Column) bool {
	return c != nil && c.latest.Column == column && c.latest.Data != nil
}

// find returns the page that ends at an offset, or nil. A nil Cache has none.
func (c *Cache) find(end int64, header *pageHeader) *unpacked {
	if c == nil {
		return nil
	}
	// The header is another if the file has changed since.
	if page := c.pages[end]; page != nil && page.isKnown && page.header == *header {
		return page
	}
	return nil
}

// add returns the memory in which to decode a page of some size, or nil if there is no room.
func (c *Cache) add(end int64, size int) *unpacked {
	if c == nil || c.size+size+spareRoom > cacheSize {
		return nil
	}
	if c.pages == nil {
		c.pages = map[int64]*unpacked{}
	}
	if len(c.spare) == 0 {
		c.spare = append(c.spare, new(unpacked))
	}
	page := c.spare[len(c.spare)-1]
	c.spare = c.spare[:len(c.spare)-1]
	c.pages[end] = page
	c.size += size + spareRoom
	return page
}

// complete takes a page from add, once that is decoded.
func (c *Cache) complete(page *unpacked, header *pageHeader) {
	page.isKnown = true
	page.header = *header
	c.size += cap(page.values.decoded) + 8*cap(page.values.Starts)
}
