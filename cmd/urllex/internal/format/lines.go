package format

// What the formats share whose records are lines.

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// ByLine is the part of a [Source] that cuts such a file.
type ByLine struct{}

// Cut implements [input.Cutter].
func (ByLine) Cut(data []byte, _ bool) int { return len(data) }

// CountLines implements [input.Cutter].
func (ByLine) CountLines(records []byte) int { return lines.Count(records) }

// NewEndFinder implements [input.Cutter].
func (ByLine) NewEndFinder() input.EndFinder { return lines.End }

// ByLF is [ByLine] for a file in which only LF ends a line.
type ByLF struct{ ByLine }

// NewEndFinder implements [input.Cutter].
func (ByLF) NewEndFinder() input.EndFinder {
	return func(piece []byte) (length int, ended bool) {
		end := bytes.IndexByte(piece, '\n')
		if end < 0 {
			return len(piece), false
		}
		return end + 1, true
	}
}

// PlainSyntax is the [record.Syntax] of lines that hold one URL with no quotes or escapes.
// A reader embeds it, and replaces what it knows better.
type PlainSyntax struct{}

// Cell implements [record.Syntax].
func (PlainSyntax) Cell(*record.Batch, record.Row, int) string { return "" }

// Values implements [record.Syntax].
func (PlainSyntax) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	visit(cell.Value{Text: text.View(b.Raw(row)), Content: cell.FreeText})
	return true
}

// AppendRewritten implements [record.Syntax].
func (PlainSyntax) AppendRewritten(dst []byte, b *record.Batch, row record.Row) []byte {
	if b.Kinds[row] != record.URL {
		return lines.AppendWithLF(dst, b.Raw(row))
	}
	dst = append(dst, b.BeforeCell(row)...)
	dst = append(dst, b.URL(row)...)
	return lines.AppendWithLF(dst, b.AfterCell(row))
}

// Slot implements [record.Syntax].
func (PlainSyntax) Slot(b *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	return record.Slot{}, b.Kinds[row] != record.Broken
}

// KindOf returns Broken for a line that is too long, Other for a blank one, Comment,
// or else URL.
func (o *Options) KindOf(line []byte) record.Kind {
	switch {
	case len(line) > o.MaxLine && lines.Length(line) > o.MaxLine:
		return record.Broken
	case line[0] <= ' ' && lines.IsBlank(line):
		return record.Other
	case o.IsComment(line):
		return record.Comment
	}
	return record.URL
}

// Classify gives a new record the kind of [Options.KindOf], and reports whether its URL is still to be read.
func (o *Options) Classify(b *record.Batch, row record.Row) (mayHaveURL bool) {
	b.Kinds[row] = o.KindOf(b.Raw(row))
	if b.Kinds[row] == record.Broken {
		o.BreakAsTooLong(b, row, 0)
	}
	return b.Kinds[row] == record.URL
}

// BreakAsMisfit is for a line that is not of the file's format.
func (o *Options) BreakAsMisfit(b *record.Batch, row record.Row, problem string) {
	b.Break(row, record.BadRecord, problem)
	b.Flags[row] |= record.Irregular
	if o.Mixed {
		b.Kinds[row] = record.Foreign
	}
}

// BreakAsTooLong is for a record that holds so many line ends before its last line.
func (o *Options) BreakAsTooLong(b *record.Batch, row record.Row, lineEnds int) {
	problem := fmt.Sprintf("the record is longer than the --max-line of %d bytes", o.MaxLine)
	if lineEnds > 0 {
		problem += fmt.Sprintf("; a quote in it stays open up to line %d", b.Origins[row].Line+lineEnds)
	}
	b.Break(row, urllex.TooLong, problem)
}

// LongSplitter is a [Reader] that has its own way with a record that is too long to hold.
type LongSplitter interface {
	SplitLong(block *input.Block, b *record.Batch)
}

// HoldingReader is a [Reader] that may hold records back for a later block. It gets the file's last block even if that is empty.
type HoldingReader interface{ HoldsBack() }

// SplitLong passes on such a record, piece by piece.
func SplitLong(o *Options, block *input.Block, b *record.Batch) {
	piece := make([]byte, 64<<10)
	// The last byte is held back, so that the record itself gets the line end.
	held, lineFeeds := 0, 0
	var err error
	for !b.IsStopped() {
		var n int
		n, err = block.Long.Read(piece[held:])
		if err != nil { // the next block reports it, unless it is the record's end
			break
		}
		last := held + n - 1
		b.AddCopy(record.Piece, piece[:last], block.FirstLine)
		b.Flush()
		lineFeeds += bytes.Count(piece[:last], []byte("\n"))
		piece[0] = piece[last]
		held = 1
	}
	row := b.AddCopy(record.Broken, piece[:held], block.FirstLine)
	o.BreakAsTooLong(b, row, lineFeeds)
	if err != nil && !errors.Is(err, io.EOF) {
		b.Flags[row] |= record.CutShort
	}
}
