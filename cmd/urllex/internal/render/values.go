package render

import (
	"iter"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Columns returns the name and the type of each added field.
func (a *Addition) Columns() iter.Seq2[string, field.Type] {
	return func(yield func(string, field.Type) bool) {
		for i, name := range a.names {
			if !yield(name, a.fields[i].Type) {
				return
			}
		}
	}
}

// ValueReader gives the added fields as values, for a file that is no text. It serves one goroutine.
type ValueReader struct {
	writer *Writer
	values []field.Value
}

// NewValueReader returns one.
func (a *Addition) NewValueReader(show masked.Options) *ValueReader {
	f := &Format{cells: a.cells}
	for _, one := range a.fields {
		f.columns = append(f.columns, column{Field: one})
	}
	return &ValueReader{writer: f.NewWriter(show), values: make([]field.Value, len(a.fields))}
}

// Begin must come before the records of a batch are read.
func (r *ValueReader) Begin(b *record.Batch) { r.writer.Begin(b) }

// Read returns values that are good until the next call, and whether it has masked any.
func (r *ValueReader) Read(b *record.Batch, row record.Row) (values []field.Value, hasMask bool) {
	w := r.writer
	w.cells.row = row
	if b.Kinds[row] == record.Empty {
		for i := range r.values {
			r.values[i] = w.withoutURL(&w.format.columns[i].Field, b, row)
		}
		return r.values, false
	}
	s := &w.subject
	b.Show(s, row)
	for i := range r.values {
		switch f := &w.format.columns[i].Field; {
		case f.Cell != "":
			r.values[i] = w.cells.read(w.format.cells[f.Cell])
		case f.Applies(s):
			r.values[i] = f.Read(s)
		default:
			r.values[i] = field.Value{}
		}
	}
	isMasked := func(v field.Value) bool { return strings.Contains(v.Text, redact.Mask) }
	return r.values, s.URL.HasSecrets() && slices.ContainsFunc(r.values, isMasked)
}

// withoutURL returns a field of a record that has only a place and cells.
func (w *Writer) withoutURL(f *field.Field, b *record.Batch, row record.Row) field.Value {
	switch {
	case f.Name == "file":
		return field.Value{Kind: field.Text, Text: b.File}
	case f.Name == "line":
		return field.Value{Kind: field.Number, Number: b.Origins[row].Line}
	case f.Cell != "":
		return w.cells.read(w.format.cells[f.Cell])
	}
	return field.Value{}
}
