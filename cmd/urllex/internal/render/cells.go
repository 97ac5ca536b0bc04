package render

import (
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/inrecord"
)

// cellIndexes has the index, among an input format's cells, of each that is printed.
type cellIndexes map[string]int

func (c cellIndexes) add(f field.Field, indexOf func(name string) int) {
	if f.Cell != "" {
		c[f.Cell] = indexOf(f.Cell)
	}
}

// BindCells asks for the index of each cell that is printed. It must come before any writer.
func (f *Format) BindCells(indexOf func(name string) int) {
	f.cells = cellIndexes{}
	for _, c := range f.columns {
		f.cells.add(c.Field, indexOf)
	}
}

// BindCells is [Format.BindCells].
func (a *Addition) BindCells(indexOf func(name string) int) {
	a.cells = cellIndexes{}
	for _, one := range a.fields {
		a.cells.add(one, indexOf)
	}
}

// cellReader reads the cells of the record in hand, and masks them if its finder has a redactor.
type cellReader struct {
	batch  *record.Batch
	row    record.Row
	finder inrecord.Finder
}

func (r *cellReader) read(index int) field.Value {
	value := r.batch.Cell(r.row, index)
	if value == "" {
		return field.Value{}
	}
	if r.finder.Redactor != nil {
		value = r.finder.Masked(value, text.View(r.batch.URL(r.row)))
	}
	return field.Value{Kind: field.Text, Text: value}
}
