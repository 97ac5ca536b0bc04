package jsonl

import (
	"bytes"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/jsonline"
)

type reader struct {
	*source
	json  jsonline.Reader
	value []byte
	// cells has where each record of the batch has each of the Cells, counted from the record's start.
	cells []cell.Span

	// These read single records again, for syntax.go.
	again   jsonline.Reader
	decoder cell.Decoder
}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	data, number := block.Data, block.FirstLine
	if block.MayHaveLoneCR {
		start := 0
		for line := range lines.All(data) {
			r.json.Read(text.View(line), r.paths...)
			r.takeLine(b, b.Add(record.URL, start, start+len(line), number))
			start += len(line)
			number++
		}
		return
	}
	line := &r.json
	for line.Reset(text.View(data), r.paths...); line.Next(); number++ {
		isPlain := line.Answer == jsonline.String && !line.HasEscapes && !line.HasRepeats && data[line.ValueStart] > '"' && data[line.ValueEnd-1] > ' '
		if !isPlain || line.End-line.Start > r.MaxLine || r.IsComment(data[line.Start:line.End]) {
			r.takeLine(b, b.Add(record.URL, line.Start, line.End, number))
			continue
		}
		row := b.AddURL(line.Start, line.End, line.ValueStart, line.ValueEnd, number)
		r.found.Note(true)
		if len(r.Cells) > 0 {
			r.takeCells(row)
		}
	}
}

const notAString = "the field is not a string"

// takeLine fills in the new record of the line that has just been read.
func (r *reader) takeLine(b *record.Batch, row record.Row) {
	line := &r.json
	r.takeCells(row)
	if !r.Classify(b, row) {
		return
	}
	if hasField(line) {
		r.found.Note(true)
	}
	switch line.Answer {
	case jsonline.Invalid:
		r.BreakAsMisfit(b, row, problemOf(line))
	case jsonline.Absent, jsonline.Null:
		b.Kinds[row] = record.Empty
		if r.Mixed && line.Answer == jsonline.Absent && bytes.TrimSpace(b.Raw(row))[0] != '{' {
			b.Kinds[row] = record.Foreign
		}
	case jsonline.String:
		b.SetCell(row, line.ValueStart-line.Start, line.ValueEnd-line.Start)
		if line.HasEscapes {
			r.value = line.AppendValue(r.value[:0])
			r.setUnescaped(b, row)
		}
	case jsonline.Other:
		b.Break(row, record.BadRecord, notAString)
		b.Origins[row].Col += int32(line.Value(0).Start - line.Start)
	}
	if line.HasRepeats || line.Answer == jsonline.Other || r.Mixed && b.Kinds[row] != record.URL {
		b.Flags[row] |= record.Irregular
	}
}

// hasField reports whether a line has the first path, even if only under a key that a later one replaces.
func hasField(line *jsonline.Reader) bool {
	if !line.HasRepeats {
		return line.Answer != jsonline.Invalid && line.Answer != jsonline.Absent
	}
	for range line.All(0) {
		return true
	}
	return false
}

func problemOf(invalid *jsonline.Reader) string {
	if invalid.IsTooDeep {
		return fmt.Sprintf("the JSON is nested deeper than the limit of %d levels", jsonline.MaxDepth)
	}
	return "the line is not valid JSON"
}

// takeCells notes the Cells of the line that has just been read.
func (r *reader) takeCells(row record.Row) {
	count := len(r.Cells)
	if len(r.cells) < record.Capacity*count {
		r.cells = make([]cell.Span, record.Capacity*count)
	}
	for i := range count {
		value := r.json.Value(1 + i)
		r.cells[int(row)*count+i] = cell.Span{Start: value.Start - r.json.Start, End: value.End - r.json.Start}
	}
}

// readCells is for a record that a walk through documents has made.
func (r *reader) readCells(b *record.Batch, row record.Row) {
	if len(r.Cells) > 0 {
		r.json.Read(text.View(b.Raw(row)), r.paths...)
		r.takeCells(row)
	}
}

// setString takes where in a record its URL's string is written, with the quotes.
func (r *reader) setString(b *record.Batch, row record.Row, written cell.Span) {
	b.SetCell(row, written.Start+1, written.End-1)
	inside := b.Slice(b.Cells[row])
	if bytes.IndexByte(inside, '\\') >= 0 {
		r.value = cell.JSON.AppendDecoded(r.value[:0], text.View(inside))
		r.setUnescaped(b, row)
	}
}

// setUnescaped gives a record the URL in r.value.
func (r *reader) setUnescaped(b *record.Batch, row record.Row) {
	start, end := text.TrimBlanks(text.View(r.value), 0, len(r.value))
	b.SetURL(row, text.View(r.value[start:end]))
	b.Flags[row] |= record.Escaped
	b.Origins[row].Col = b.Cells[row].Start - b.Raws[row].Start + 1
	if start == end {
		b.Kinds[row] = record.Empty
	}
}
