package record

// Fields are read from a subject, which shows a batch with its secrets masked.

import (
	"bytes"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Choice says which of a batch's selected records get fields.
type Choice uint8

// The choices.
const (
	// Passed are the records whose URL is valid.
	Passed Choice = iota
	// WithParts are those, and the rejects that have the flag [Lenient].
	WithParts
	// Judged are all that have a verdict.
	Judged
)

// ReadFields fills a table with the fields that come from the URLs of some records. It returns
// those records, in a list that is good until the next call.
func (b *Batch) ReadFields(s *field.Subject, t *field.Table, fields []field.Field, choice Choice) []Row {
	var room [Capacity]Row
	rest, rows, noted := b.Selected, b.shown[:0], b.noted[:0]
	clear(b.notes[:])
	for _, row := range b.AppendUnusual(room[:0], HasKnown|Lenient) {
		if b.note(row, choice) {
			noted = append(noted, row)
			continue
		}
		at := bytes.IndexByte(rest, row)
		rows, rest = append(rows, rest[:at]...), rest[at+1:]
	}
	rows = append(rows, rest...)
	s.Verdicts, s.Records = &b.Verdicts, b
	s.Read(t, &masked.Source{
		Rows: rows, Text: b.Text, Starts: &b.Starts, Ends: &b.Ends, Tokens: &b.Tokens, Noted: noted, Notes: &b.notes, Known: &b.Known,
	}, fields)
	return rows
}

// note sets what is unusual about a record, and reports whether it is chosen.
func (b *Batch) note(row Row, choice Choice) (isChosen bool) {
	kind, flags := b.Kinds[row], b.Flags[row]
	if flags&HasKnown != 0 {
		b.notes[row] |= masked.HasKnown
	}
	if flags&Lenient != 0 {
		b.notes[row] |= masked.Lenient
	}
	if kind.IsRejected() {
		b.notes[row] |= masked.Rejected
		return choice == Judged || choice == WithParts && flags&Lenient != 0
	}
	return kind == URL
}

// ReadPlaces fills the other columns of that table: the file, line and cells of some records.
func (b *Batch) ReadPlaces(s *field.Subject, t *field.Table, fields []field.Field, rows []Row) {
	s.Records = b
	s.ReadPlaces(t, b.File, rows, fields)
}

// Lines implements [field.Records].
func (b *Batch) Lines(lines *[Capacity]int, rows []Row) {
	for _, row := range rows {
		lines[row] = b.Origins[row].Line
	}
}

// CellIsPassword implements [field.Records].
func (b *Batch) CellIsPassword(index int) bool {
	syntax, hasPasswords := b.Syntax.(Passwords)
	return hasPasswords && syntax.IsPassword(index)
}

// Show sets a masked URL to that of one record.
func (b *Batch) Show(u *masked.URL, row Row) {
	u.Set(text.View(b.URL(row)), &b.Tokens[row], b.known(row))
}

func (b *Batch) known(row Row) []redact.Range {
	if b.Flags[row]&HasKnown == 0 {
		return nil
	}
	return b.Known[row]
}

// SetKnown takes the result of appending to Known[row][:0].
func (b *Batch) SetKnown(row Row, known []redact.Range) {
	if len(known) > 0 {
		b.Known[row] = known
		b.Flags[row] |= HasKnown
	}
}
