package render

import (
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Writer writes the fields of records in a format. It serves one goroutine.
type Writer struct {
	*joiner

	fields    []field.Field
	hasPlaces bool
	subject   *field.Subject
	table     field.Table
}

// NewWriter returns a Writer for the format.
func (f *Format) NewWriter(show masked.Options) *Writer {
	w := &Writer{joiner: newJoiner(&f.style, f.columns, f.end), fields: f.Fields()}
	if f.style.notation == asJSON {
		w.lines.Opener = '{' // in place of the first comma
	}
	w.hasPlaces = slices.ContainsFunc(w.fields, func(f field.Field) bool { return f.Origin == field.OfPlace })
	w.subject = field.NewSubject(show, w.fields)
	return w
}

// Begin reads the fields of some records of a batch. It returns those records, which can then be written.
func (w *Writer) Begin(b *record.Batch, choice record.Choice) []record.Row {
	rows := b.ReadFields(w.subject, &w.table, w.fields, choice)
	if w.hasPlaces {
		b.ReadPlaces(w.subject, &w.table, w.fields, rows)
	}
	w.prepare(&w.table)
	return rows
}

// CountMasked returns how many of those records show a mask for a secret of their URL.
func (w *Writer) CountMasked() (count int64) {
	w.subject.EachMasked(&w.table, func(record.Row) { count++ })
	return count
}

// Append appends the lines of some of those records.
func (w *Writer) Append(dst []byte, rows ...record.Row) []byte { return w.appendRows(dst, rows) }

// LineEnds says where in its result the last call of [Writer.Append] has ended each record's line.
func (w *Writer) LineEnds() *[record.Capacity]int { return &w.lines.Ends }

// URLs returns the column that the fields were read from.
func (w *Writer) URLs() *masked.Column { return w.subject.Column }
