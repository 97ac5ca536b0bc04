package record

// Fields are read from a subject, which shows one record at a time with its secrets masked.

import (
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

var passed field.Verdict

// Prepare lets a subject search all URLs at once, for [Batch.Show].
func (b *Batch) Prepare(s *field.Subject) { s.URL.SetColumn(b.Text, b.Starts[:b.Len], b.Ends[:b.Len]) }

// Show makes a record of the kind URL, Invalid or Broken the subject.
func (b *Batch) Show(s *field.Subject, row Row) {
	s.URL.SetRow(int(row), text.View(b.URL(row)), &b.Tokens[row], b.known(row))
	b.setPlace(s, row)
}

// ShowAlone is [Batch.Show] with no need for [Batch.Prepare].
func (b *Batch) ShowAlone(s *field.Subject, row Row) {
	s.URL.Set(text.View(b.URL(row)), &b.Tokens[row], b.known(row))
	b.setPlace(s, row)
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

func (b *Batch) setPlace(s *field.Subject, row Row) {
	s.File = b.File
	s.Line = b.Origins[row].Line
	if b.Kinds[row] == URL {
		s.Verdict = &passed
		s.URL.Normalize()
	} else {
		s.Verdict = &b.Verdicts[row]
		s.Col = b.FaultCol(row)
	}
}
