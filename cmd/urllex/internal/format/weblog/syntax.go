package weblog

// The reader's side of [record.Syntax].

import (
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

func (r *reader) Cell(b *record.Batch, row record.Row, index int) string {
	if layout := r.parser.Layout(); layout != r.cellLayout {
		var names []string
		for _, c := range r.Cells {
			names = append(names, c.Name)
		}
		r.cellLayout = layout
		_ = r.cells.Use(layout, names) // a later #Fields line may lack one
	}
	if end := r.targetEnds[row]; end > 0 {
		if number := r.cells.NumberAfter(index, text.View(b.Raw(row)), int(end)); number != "" {
			return number
		}
	}
	if b.Raws[row] != r.cellsOf {
		r.cellsOf = b.Raws[row]
		r.cellsFit = r.cells.Split(text.View(b.Raw(row))) == nil
	}
	if !r.cellsFit {
		return ""
	}
	value, isBuilt, _ := r.cells.Value(index) // a bad request has no parts
	if r.Layout.TakesAnyName() {
		r.cellSearches[index].Note(value != "")
	}
	if isBuilt {
		return text.View(b.Slice(b.Keep(value)))
	}
	return value
}

// AppendRewritten gives only the URL, as that may be joined from several fields.
func (r *reader) AppendRewritten(dst []byte, b *record.Batch, row record.Row) []byte {
	if b.Kinds[row] != record.URL {
		return dst
	}
	dst = append(dst, b.URL(row)...)
	return append(dst, '\n')
}

// Slot also finds room in a line that fits the format, though its request is bad.
func (r *reader) Slot(b *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	hasBadRequest := b.Verdicts[row].Reason == record.BadRecord && b.Flags[row]&record.Irregular == 0
	return record.Slot{}, b.Kinds[row] != record.Broken || hasBadRequest
}

// IsPassword implements [record.Passwords].
func (r *reader) IsPassword(index int) bool { return r.Layout.IsPassword(r.Cells[index].Name) }

// PasswordTest is that of the layout in hand.
func (r *reader) PasswordTest() func(line string) bool { return r.parser.Layout().PasswordTest() }

func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	line := b.Raw(row)
	isForeign := b.Kinds[row] == record.Foreign
	switch r.kindOf(line) {
	case record.URL:
		r.values.Use(r.parser.Layout(), r.Field == "" || isForeign)
		return r.values.Each(text.View(line), visit) || isForeign
	case record.Broken:
		if r.needsColumns() {
			r.values.Use(r.parser.Layout(), r.Field == "")
			return r.values.Each(text.View(line), visit)
		}
		r.PlainSyntax.Values(b, row, visit)
		return false
	default:
		return r.Field != "" || r.PlainSyntax.Values(b, row, visit)
	}
}
