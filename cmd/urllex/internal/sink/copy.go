package sink

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// copied gathers records as they are written. It copies neighbours at once.
type copied struct {
	text []byte
	// waiting is the stretch of the batch that is still to be copied.
	waiting record.Span
}

// add sees to it that a record ends in LF, so that the next file's first record stays apart.
func (c *copied) add(b *record.Batch, raw record.Span) {
	if c.follows(b, raw) {
		c.waiting.End = raw.End
		return
	}
	c.flush(b)
	if bytes.HasSuffix(b.Slice(raw), []byte("\n")) {
		c.waiting = raw
	} else {
		c.text = lines.AppendWithLF(c.text, b.Slice(raw))
	}
}

// follows reports whether a record can be copied with those that wait.
func (c *copied) follows(b *record.Batch, raw record.Span) bool {
	return raw.Start == c.waiting.End && raw.Start < raw.End && b.Text[raw.End-1] == '\n'
}

// flush must come before text is used, and before the batch ends.
func (c *copied) flush(b *record.Batch) {
	c.text = append(c.text, b.Slice(c.waiting)...)
	c.waiting = record.Span{}
}

// length returns what that of text will be.
func (c *copied) length() int { return len(c.text) + int(c.waiting.End-c.waiting.Start) }
