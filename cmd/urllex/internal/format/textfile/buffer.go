package textfile

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// buffer gathers an encoder's output. It copies neighbouring records at once.
type buffer struct {
	text []byte
	// waiting is the stretch of the batch that is still to be copied.
	waiting record.Span
	// pieces are to be written in order, and then text[listed:]. They take turns: a stretch of
	// text, and then a long stretch of a block, which is written from where it was read.
	pieces [][]byte
	listed int
}

// addLine sees to it that a record ends in LF, so that the next file's first record stays apart.
func (t *buffer) addLine(b *record.Batch, raw record.Span) {
	if t.follows(b, raw) {
		t.waiting.End = raw.End
		return
	}
	t.flush(b)
	if bytes.HasSuffix(b.Slice(raw), []byte("\n")) {
		t.waiting = raw
	} else {
		t.text = lines.AppendWithLF(t.text, b.Slice(raw))
	}
}

// follows reports whether a line can be copied with those that wait.
func (t *buffer) follows(b *record.Batch, raw record.Span) bool {
	return raw.Start == t.waiting.End && raw.Start < raw.End && b.Text[raw.End-1] == '\n'
}

// flush must come before text is used, and before the batch ends.
func (t *buffer) flush(b *record.Batch) {
	t.text = append(t.text, b.Slice(t.waiting)...)
	t.waiting = record.Span{}
}

// flushOrLend is flush for a block that outlasts the writing. It still copies a short
// stretch, as that costs less than a write of its own.
func (t *buffer) flushOrLend(b *record.Batch) {
	const short = 32 << 10
	if t.waiting.End-t.waiting.Start >= short && b.IsInBlock(t.waiting) {
		t.pieces = append(t.pieces, t.text[t.listed:], b.Slice(t.waiting))
		t.listed = len(t.text)
		t.waiting = record.Span{}
	}
	t.flush(b)
}

// length returns what that of text will be.
func (t *buffer) length() int { return len(t.text) + int(t.waiting.End-t.waiting.Start) }

func (t *buffer) reset() {
	clear(t.pieces)
	*t = buffer{text: t.text[:0], pieces: t.pieces[:0]}
}
