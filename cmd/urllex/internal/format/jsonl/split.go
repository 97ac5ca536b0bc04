package jsonl

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/jsonline"
)

type reader struct {
	*source
	fast  jsonline.Reader
	plain walker
	value []byte

	// These read single records again, for syntax.go.
	again   jsonline.Reader
	strings walker
	decoder cell.Decoder
}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	data, number := block.Data, block.FirstLine
	if block.MayHaveLoneCR {
		start := 0
		for line := range lines.All(data) {
			r.readLine(b, b.Add(record.URL, start, start+len(line), number))
			start += len(line)
			number++
		}
		return
	}
	line := &r.fast
	for line.Reset(text.View(data), r.Field); line.Next(); number++ {
		switch {
		case line.Answer == jsonline.Unknown, line.End-line.Start > r.MaxLine, r.IsComment(data[line.Start:line.End]):
			r.readLine(b, b.Add(record.URL, line.Start, line.End, number))
			continue
		case line.Answer != jsonline.String:
			b.Add(record.Empty, line.Start, line.End, number)
		case !line.HasEscapes && data[line.ValueStart] > '"' && data[line.ValueEnd-1] > ' ':
			b.AddURL(line.Start, line.End, line.ValueStart, line.ValueEnd, number)
		default:
			row := b.Add(record.URL, line.Start, line.End, number)
			b.SetCell(row, line.ValueStart-line.Start, line.ValueEnd-line.Start)
			if line.HasEscapes {
				r.value = line.AppendValue(r.value[:0])
				r.setUnescaped(b, row)
			}
		}
		if last := b.Len - 1; r.Mixed && b.Kinds[last] == record.Empty {
			b.Flags[last] |= record.Irregular
		}
		if line.Answer != jsonline.Absent {
			r.found.Note(true)
		}
	}
}

const notAString = "the field is not a string"

// readLine is the plain way to read a new record, for those that the fast reader has no answer for.
func (r *reader) readLine(b *record.Batch, row record.Row) {
	if !r.Classify(b, row) {
		return
	}
	line := b.Raw(row)
	b.Flags[row] = record.Irregular
	if problem := problemOf(line); problem != "" {
		r.BreakAsMisfit(b, row, problem)
		return
	}
	value, exists := r.plain.first(line, r.Field)
	if exists {
		r.found.Note(true)
	}
	switch {
	case !exists && r.Mixed && bytes.TrimSpace(line)[0] != '{':
		b.Kinds[row] = record.Foreign
	case !exists, line[value.Start] == 'n':
		b.Kinds[row] = record.Empty
	case line[value.Start] == '"':
		r.setString(b, row, value)
	default:
		b.Break(row, record.BadRecord, notAString)
		b.Origins[row].Col += int32(value.Start)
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
