package field

import (
	"bytes"
	"slices"

	"github.com/urllex/urllex/internal/bytes/join"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Row is the index of a URL in its batch.
type Row = masked.Row

// Values is the column of one field.
type Values = masked.Values

// Table is the columns of some fields, and the text that their values lie in. It holds no secret.
type Table struct {
	Text    []byte
	Columns []Values
}

// Resize gives the table so many columns.
func (t *Table) Resize(columns int) {
	if len(t.Columns) != columns {
		t.Columns = make([]Values, columns)
	}
}

// Value returns "" for a value that is absent.
func (t *Table) Value(column int, row Row) []byte {
	span := t.Columns[column].Spans[row]
	return t.Text[span.Start:span.End]
}

// Records is what the command knows of the records that hold the URLs.
type Records interface {
	masked.Records
	// Lines sets the line of each of some rows.
	Lines(lines *[masked.Capacity]int, rows []Row)
	// FaultCol returns the column of a reject's fault, from 1.
	FaultCol(row Row) int
}

// Subject is what fields are read from: a column of URLs, their verdicts and their places.
// It serves one goroutine.
type Subject struct {
	*masked.Column

	// Verdicts is read only for the rejects.
	Verdicts *[masked.Capacity]Verdict
	// Records is needed only for the fields of the command.
	Records Records

	file   string
	placed []Row

	description description
	pairs       pairList
	registered  Values
	lines       [masked.Capacity]int
	others      []Row
}

// NewSubject returns a subject from which some fields, and no others, can be read.
func NewSubject(options masked.Options, fields []Field) *Subject {
	options.OnlyHead = !slices.ContainsFunc(fields, func(f Field) bool { return f.Origin == OfURL })
	return &Subject{Column: masked.NewColumn(options)}
}

// Read moves on to some URLs, and fills a table with a column for each field. It leaves out
// those of the origin [OfPlace]. The subject's text is then the table's.
func (s *Subject) Read(t *Table, source *masked.Source, fields []Field) {
	t.Resize(len(fields))
	s.Text = t.Text
	s.Load(source)
	for i := range fields {
		if fields[i].Origin != OfPlace {
			t.Columns[i].Reset()
			fields[i].fill(s, &t.Columns[i])
		}
	}
	s.Text = slices.Grow(s.Text, join.Padding) // a writer may then read any value by whole vectors
	t.Text = s.Text
}

// ReadPlaces fills the columns that [Subject.Read] leaves out, for some records of a file.
func (s *Subject) ReadPlaces(t *Table, file string, rows []Row, fields []Field) {
	t.Resize(len(fields))
	s.file, s.placed = file, rows
	s.Text = t.Text
	s.Text = append(s.Text, '\n') // so that only an absent value has the zero span
	for i := range fields {
		f, out := &fields[i], &t.Columns[i]
		switch {
		case f.Cell != "":
			out.Reset()
			s.Cells(out, s.Records, rows, f.CellIndex)
		case f.Origin == OfPlace:
			out.Reset()
			f.fill(s, out)
		}
	}
	s.Text = slices.Grow(s.Text, join.Padding)
	t.Text = s.Text
}

// EachMasked visits the rows that have a secret, and show its mask in the table.
func (s *Subject) EachMasked(t *Table, visit func(Row)) {
	for _, row := range s.ChangedRows() {
		for i := 0; i < len(t.Columns) && s.Changed(row).SecretCount() > 0; i++ {
			if bytes.Contains(t.Value(i, row), []byte(redact.Mask)) {
				visit(row)
				break
			}
		}
	}
}
