package jsonl

// The reader's side of [record.Syntax].

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// Cell gives a string less its escapes, nothing for null, and any other value as it is written.
func (r *reader) Cell(b *record.Batch, row record.Row, index int) string {
	line := text.View(b.Raw(row))
	value, exists := r.lookUp(b.Raw(row), r.Cells[index].Name)
	r.foundCells[index].Note(exists)
	if !exists {
		return ""
	}
	switch line[value.Start] {
	case 'n':
		return ""
	case '"':
		decoded := r.decoder.Decode(line[value.Start+1:value.End-1], 0, cell.JSON)
		return text.View(b.Slice(b.Keep(strings.TrimSpace(decoded.Text))))
	}
	return line[value.Start:value.End]
}

func (r *reader) lookUp(line []byte, path string) (value cell.Span, exists bool) {
	r.again.Reset(text.View(line), path)
	if r.again.Next() && r.again.Answer == jsonline.String {
		return cell.Span{Start: r.again.ValueStart - 1, End: r.again.ValueEnd + 1}, true
	}
	return r.plain.first(line, path)
}

// isValid reports whether a record is JSON, as {"url":5} is though it has no URL.
func isValid(b *record.Batch, row record.Row) bool {
	return b.Kinds[row] != record.Broken || b.Verdicts[row].Reason != urllex.TooLong && problemOf(b.Raw(row)) == ""
}

func (r *reader) Slot(b *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	return record.Slot{}, isValid(b, row)
}

// Values gives each string in each value at the path. A key may come twice, and programs
// differ on which counts; and a value may be a list of URLs.
func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	line := b.Raw(row)
	visitString := func(inside cell.Span) {
		visit(r.decoder.Decode(text.View(line[inside.Start:inside.End]), inside.Start, cell.JSON))
	}
	switch {
	case b.Kinds[row] == record.Foreign:
		return format.PlainSyntax{}.Values(b, row, visit)
	case !isValid(b, row):
		visit(cell.Value{Text: text.View(line), Content: cell.FreeText})
		return false
	case r.Mixed && (b.Kinds[row] == record.Empty || b.Kinds[row] == record.Broken): // it has no URL there
		r.strings.eachString(line, 0, func(inside cell.Span) {
			value := r.decoder.Decode(text.View(line[inside.Start:inside.End]), inside.Start, cell.JSON)
			value.Content = cell.FreeText
			visit(value)
		})
	case b.Flags[row]&record.Irregular == 0:
		first := b.Raws[row].Start
		visitString(cell.Span{Start: int(b.Cells[row].Start - first), End: int(b.Cells[row].End - first)})
		return true
	}
	for _, m := range r.plain.all(line, r.Field) {
		r.strings.eachString(line[m.Start:m.End], m.Start, visitString)
	}
	return true
}

func (r *reader) AppendRewritten(dst []byte, b *record.Batch, row record.Row) []byte {
	if b.Kinds[row] != record.URL {
		return lines.AppendWithLF(dst, b.Raw(row))
	}
	before, after := b.BeforeCell(row), b.AfterCell(row)
	dst = append(dst, before[:len(before)-len(`"`)]...)
	dst = escape.AppendJSON(dst, text.View(b.URL(row)))
	return lines.AppendWithLF(dst, after[len(`"`):])
}
