package textfile

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
)

// encoder is a [format.Encoder].
type encoder struct {
	*format.Contents
	*writing
	buffer

	// unfinished is how much of the text's end is a record that goes on.
	unfinished int
	// extents has where each record with a valid URL lies in the text, if the contents decide late.
	extents []extent

	// The rest is for added cells; see cells.go.
	cells     *render.CellWriter
	wrapped   []byte
	unchanged format.LineCount
	// clash is set by the first record that has one of the new names. No more are added then.
	clash error
}

type extent struct{ start, end int }

func (e *encoder) Add(b *record.Batch) {
	switch {
	case e.Added != nil:
		e.addWithCells(b)
	case e.IsWhole:
		e.addWithEdits(b)
	default:
		e.addLines(b)
	}
}

// addLines gives each record a line end of its own.
func (e *encoder) addLines(b *record.Batch) {
	for _, row := range b.Selected {
		fate, kind := b.Fates[row], b.Kinds[row]
		switch {
		case fate&e.Fate == 0:
		case kind != record.URL:
			e.addOther(b, row)
		case e.DecidesLate:
			start := e.length()
			e.addURL(b, row)
			e.extents = append(e.extents, extent{start, e.length()})
		case (fate&record.Rewritten == 0 || b.IsAsWritten(row)) && e.follows(b, b.Raws[row]): // by far the most
			e.waiting.End = b.Raws[row].End
		default:
			e.addURL(b, row)
		}
	}
	e.flush(b)
}

func (e *encoder) addURL(b *record.Batch, row record.Row) {
	if b.Fates[row]&record.Rewritten == 0 || b.IsAsWritten(row) {
		e.addLine(b, b.Raws[row])
	} else {
		e.addRewritten(b, row)
	}
}

func (e *encoder) addRewritten(b *record.Batch, row record.Row) {
	e.flush(b)
	e.text = b.Syntax.AppendRewritten(e.text, b, row)
}

func (e *encoder) addOther(b *record.Batch, row record.Row) {
	raw := b.Raws[row]
	switch kind := b.Kinds[row]; {
	case b.Fates[row]&record.Rewritten != 0:
		e.addRewritten(b, row)
	case kind == record.Piece:
		e.flush(b)
		e.text = append(e.text, b.Raw(row)...)
		e.unfinished += len(b.Raw(row))
	case kind == record.Directive && bytes.HasPrefix(b.Raw(row), []byte(byteOrderMark)):
		raw.Start += int32(len(byteOrderMark)) // it starts a log that was joined to another
		e.addLine(b, raw)
	default:
		e.addLine(b, raw)
		e.unfinished = 0
	}
}

// addWithEdits copies the records byte for byte, but for their edits.
func (e *encoder) addWithEdits(b *record.Batch) {
	edits := b.Edits
	for _, row := range b.Selected {
		raw := b.Raws[row]
		if raw.Start != e.waiting.End {
			e.pass(b)
			e.waiting.Start = raw.Start
		}
		for ; len(edits) > 0 && edits[0].Row == row; edits = edits[1:] {
			e.waiting.End = edits[0].Old.Start
			e.pass(b)
			e.text = append(e.text, b.Slice(edits[0].New)...)
			e.waiting.Start = edits[0].Old.End
		}
		e.waiting.End = raw.End
		if b.Fates[row]&e.Fate == 0 {
			e.waiting.End = raw.Start
		}
	}
	e.pass(b)
}

func (e *encoder) pass(b *record.Batch) {
	if e.lendsBlocks {
		e.flushOrLend(b)
	} else {
		e.flush(b)
	}
}

func (e *encoder) Size() (used, held int) {
	const extentSize = 16
	return len(e.text) + extentSize*len(e.extents), cap(e.text) + extentSize*cap(e.extents)
}

func (e *encoder) NeedsWholeBlock() bool { return false }

// End closes the gaps that the records which are not kept leave in the text.
func (e *encoder) End(isKept []bool) (ok bool) {
	if len(e.extents) == 0 {
		return true
	}
	// text[:settled] is in its place, and text[from:] has not been moved yet.
	settled, from, end := 0, 0, len(e.text)
	for i, kept := range isKept {
		if !kept {
			settled += copy(e.text[settled:], e.text[from:e.extents[i].start])
			from = e.extents[i].end
		}
	}
	if len(isKept) < len(e.extents) {
		end = e.extents[len(isKept)].start
	}
	e.text = append(e.text[:settled], e.text[from:end]...)
	e.extents = e.extents[:0]
	return true
}
