package jsonl

// The reader's side of [record.Syntax].

import (
	"slices"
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
	value := r.cells[int(row)*len(r.Cells)+index]
	exists := value.End > value.Start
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

// isValid reports whether a record is JSON, as {"url":5} is though it has no URL.
func (r *reader) isValid(b *record.Batch, row record.Row) bool {
	return b.Kinds[row] != record.Broken || b.Verdicts[row].Reason != urllex.TooLong && r.again.Read(text.View(b.Raw(row)), r.Field)
}

func (r *reader) Slot(b *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	return record.Slot{}, r.isValid(b, row)
}

// Values gives each string in each value at the path. A key may come twice, and programs
// differ on which counts; and a value may be a list of URLs.
func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	line := text.View(b.Raw(row))
	switch {
	case b.Kinds[row] == record.Foreign:
		return format.PlainSyntax{}.Values(b, row, visit)
	case !r.isValid(b, row):
		visit(cell.Value{Text: line, Content: cell.FreeText})
		return false
	case r.Mixed && (b.Kinds[row] == record.Empty || b.Kinds[row] == record.Broken): // it has no URL there
		r.visitStrings(line, cell.Span{End: len(line)}, cell.FreeText, visit)
	case b.Flags[row]&record.Irregular == 0:
		visit(r.decoder.Decode(text.View(b.Slice(b.Cells[row])), int(b.Cells[row].Start-b.Raws[row].Start), cell.JSON))
		return true
	}
	r.again.Read(line, r.Field)
	for value := range r.again.All(0) {
		r.visitStrings(line, value, cell.URLOrMessage, visit)
	}
	return true
}

func (r *reader) visitStrings(line string, within cell.Span, content cell.Content, visit func(cell.Value)) {
	written := line[within.Start:within.End]
	for inside := range jsonline.Strings(written) {
		value := r.decoder.Decode(written[inside.Start:inside.End], within.Start+inside.Start, cell.JSON)
		value.Content = content
		visit(value)
	}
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

// TakenKey returns the first of some names that is a key of a valid JSON object, or "".
func TakenKey(object []byte, names []string) (taken string) {
	src := text.View(object)
	mayClash := strings.Contains(src, `\`) || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(src, name) })
	if !mayClash {
		return ""
	}
	for key := range jsonline.Keys(src) {
		if i := slices.Index(names, key); i >= 0 {
			return names[i]
		}
	}
	return ""
}
