package format

// What the formats share in looking at the top of a file.

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/lines"
)

const (
	// MaxHead is how far into a file its kind must show.
	MaxHead = 1 << 20
	// MaxHeadRows is how many rows are looked at, less empty ones.
	MaxHeadRows = 30
)

// ErrLongHead is for a head that goes on past [MaxHead].
var ErrLongHead = errors.New("the head is too long")

// HeadLines reads the lines at the top of a file one by one, and leaves them
// for the blocks.
type HeadLines struct {
	File *input.File
	// End is how far it has read.
	End int
	// Err is why Next last returned nothing.
	Err error
}

// Next returns the next line that is neither blank nor a comment, trimmed.
func (h *HeadLines) Next(o *Options) (line []byte, ok bool) {
	for h.End < MaxHead {
		var head []byte
		head, h.Err = h.File.HeadLine(h.End)
		if h.Err != nil {
			return nil, false
		}
		line = head[h.End:]
		h.End = len(head)
		if !lines.IsBlank(line) && !o.IsComment(line) {
			return bytes.TrimSpace(line), true
		}
	}
	h.Err = ErrLongHead
	return nil, false
}

// AtEOF reports whether the lines have ended with the file.
func (h *HeadLines) AtEOF() bool { return errors.Is(h.Err, io.EOF) }

// OrPlain ends the message for a file that does not look like a list.
const OrPlain = ", or --plain if it does hold one URL a line"

// OrMixed ends the message for a file whose first lines do not fit.
const OrMixed = "; if other lines are to be expected, give --mixed"
