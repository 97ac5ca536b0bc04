package step

// The records stay as they are. Their secrets are listed beside them, so that all
// else can be copied without being touched.

import (
	"bytes"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/secret/inrecord"
	"github.com/urllex/urllex/redact"
)

// FindSecrets sets the Secrets of each batch. A record's host is in hostCell, unless that is negative.
func FindSecrets(r *redact.Redactor, isNumbered bool, hostCell int) Step {
	return func() func(*record.Batch) {
		s := &secretSearch{finder: inrecord.Finder{Redactor: r}, isNumbered: isNumbered, hostCell: hostCell}
		s.visit = s.finder.Add
		return s.apply
	}
}

type secretSearch struct {
	finder     inrecord.Finder
	visit      func(cell.Value)
	isNumbered bool
	hostCell   int

	// stream redacts a record that is too long to hold, from its first piece to its last.
	stream *redact.Writer
	masked bytes.Buffer
}

func (s *secretSearch) apply(b *record.Batch) {
	s.finder.Reset()
	for _, row := range b.Selected {
		switch {
		case b.Kinds[row] == record.Piece, s.stream != nil:
			s.maskPiece(b, row)
		case s.mayHaveSecrets(b, row):
			s.search(b, row)
		}
	}
}

func (s *secretSearch) mayHaveSecrets(b *record.Batch, row record.Row) bool {
	flags := b.Flags[row]
	switch {
	case flags&record.Irregular != 0, b.Kinds[row] == record.Broken, b.Kinds[row] == record.URL && s.hostCell >= 0:
		return true
	case flags&record.MoreValues != 0 && s.finder.MayHaveSecrets(text.View(b.Raw(row))):
		return true
	}
	return b.Kinds[row] == record.URL && s.finder.MayHaveSecrets(text.View(b.URL(row)))
}

func (s *secretSearch) search(b *record.Batch, row record.Row) {
	s.finder.Begin()
	if s.hostCell >= 0 && b.Kinds[row] == record.URL {
		s.finder.AddHost(b.Cell(row, s.hostCell))
	}
	isRead := b.Syntax.Values(b, row, s.visit)
	secrets := s.finder.Secrets()
	// A short row with nothing to hide is worth no note.
	if !isRead && (b.Kinds[row] != record.Short || len(secrets) > 0) {
		b.Flags[row] |= record.ReadAsText
	}

	raw, start := b.Raw(row), int(b.Raws[row].Start)
	line, counted := b.Origins[row].Line, 0
	countsLines := s.isNumbered && !b.IsColumn
	if countsLines && len(secrets) > 0 {
		line -= bytes.Count(beforeURL(b, row), []byte("\n"))
	}
	for _, found := range secrets {
		if countsLines {
			line += bytes.Count(raw[counted:found.Start], []byte("\n"))
			counted = found.Start
		}
		found.Start += start
		found.End += start
		b.Secrets = append(b.Secrets, record.Secret{Secret: found, Line: line})
	}
}

// beforeURL returns the part of a record that lies before its origin.
func beforeURL(b *record.Batch, row record.Row) []byte {
	if b.Kinds[row] != record.URL {
		return nil
	}
	url := bytes.TrimLeft(b.Slice(b.Cells[row]), " \t\r\n")
	return b.Text[b.Raws[row].Start : int(b.Cells[row].End)-len(url)]
}

// maskPiece puts masked text in the place of a piece, or of the record that ends the pieces.
func (s *secretSearch) maskPiece(b *record.Batch, row record.Row) {
	if s.stream == nil {
		firstLine := b.Origins[row].Line
		s.stream = s.finder.Redactor.NewWriter(&s.masked)
		s.stream.OnSecret = func(line int, kind redact.Kind, key string) {
			found := inrecord.Secret{Secret: redact.Secret{Kind: kind, Key: strings.Clone(key)}}
			b.Secrets = append(b.Secrets, record.Secret{Secret: found, Line: firstLine + line - 1})
		}
	}
	s.masked.Reset()
	_, _ = s.stream.Write(b.Raw(row)) // a buffer takes all
	if b.Kinds[row] != record.Piece {
		// The word that an error has cut short is not written, as it may be half a password.
		if b.Flags[row]&record.CutShort == 0 {
			_ = s.stream.Close()
		}
		s.stream = nil
		b.Flags[row] |= record.ReadAsText
	}
	b.Raws[row] = b.Keep(text.View(s.masked.Bytes()))
}
