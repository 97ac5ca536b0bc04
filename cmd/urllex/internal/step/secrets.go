package step

// The records stay as they are. Their secrets are listed beside them, so that all
// else can be copied without being touched.

import (
	"bytes"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/secret"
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

// Mask notes an edit for each secret that [FindSecrets] has found.
func Mask(r *redact.Redactor) Step {
	return shared(func(b *record.Batch) {
		for i := range b.Secrets {
			found := &b.Secrets[i]
			if found.End == 0 { // it is masked already
				continue
			}
			start := len(b.Text)
			if !found.IsRest {
				b.Text = r.AppendMask(b.Text, found.Value)
			}
			if wrapping, ok := b.Syntax.(record.Wrapping); ok {
				wrapping.RespellMask(b, found, start)
			}
			b.Edits = append(b.Edits, record.Edit{
				Row: found.Row,
				Old: record.Span{Start: int32(found.Start), End: int32(found.End)},
				New: record.Span{Start: int32(start), End: int32(len(b.Text))},
			})
		}
	})
}

// logWithPasswords is a syntax whose records may have a secret with no clue.
type logWithPasswords interface {
	PasswordTest() func(line string) bool
}

type secretSearch struct {
	finder     inrecord.Finder
	visit      func(cell.Value)
	isNumbered bool
	hostCell   int

	// nextClue is the first in the block from the last record that was searched on, or -1.
	nextClue int
	// hasPassword is nil unless the batch has a column of passwords.
	hasPassword func(line string) bool

	// stream redacts a record that is too long to hold, from its first piece to its last.
	stream *redact.Writer
	masked bytes.Buffer
}

func (s *secretSearch) apply(b *record.Batch) {
	s.finder.Reset()
	s.nextClue, s.hasPassword = -1, nil
	if log, ok := b.Syntax.(logWithPasswords); ok {
		s.hasPassword = log.PasswordTest()
	}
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
	case flags&record.Irregular != 0, b.Kinds[row] == record.Broken, b.Kinds[row] == record.Remnant, b.Kinds[row] == record.URL && s.hostCell >= 0:
		return true
	case flags&record.MoreValues != 0 && s.hasClue(b, row), s.hasPassword != nil && s.hasPassword(text.View(b.Raw(row))):
		return true
	case b.Kinds[row] != record.URL, flags&record.MoreValues != 0 && standsApart(b, row):
		return false
	}
	return s.finder.MayHaveSecrets(text.View(b.URL(row)))
}

// standsApart reports whether a URL starts a word or a cell of its record, whose clues then include its own.
func standsApart(b *record.Batch, row record.Row) bool {
	raw, start := b.Raws[row], b.Starts[row]
	if start < raw.Start || b.Ends[row] > raw.End {
		return false
	}
	return start == raw.Start || secret.IsBreak(b.Text[start-1]) || b.Text[start-1] == ','
}

// hasClue searches all records up to the batch's last at once, as a search costs more to start than to run.
func (s *secretSearch) hasClue(b *record.Batch, row record.Row) bool {
	raw, last := b.Raws[row], b.Raws[b.Len-1]
	isAlone := int(row)+1 < b.Len && b.Flags[row+1]&record.MoreValues == 0 // what follows needs no search
	if isAlone || b.IsColumn || !b.IsInBlock(last) || raw.End > last.End {
		return s.finder.MayHaveSecrets(text.View(b.Raw(row)))
	}
	if int(raw.Start) > s.nextClue {
		s.nextClue = int(raw.Start) + s.finder.FirstClue(text.View(b.Text[raw.Start:last.End]))
	}
	return s.nextClue < int(raw.End)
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
		if b.Kinds[row] == record.Remnant && found.End == len(raw) && isCutMask(found.Value) {
			continue
		}
		if countsLines {
			line += bytes.Count(raw[counted:found.Start], []byte("\n"))
			counted = found.Start
		}
		found.Start += start
		found.End += start
		b.Secrets = append(b.Secrets, record.Secret{Secret: found, Row: row, Line: line})
	}
}

// isCutMask is for the end of a column's least or greatest value. A writer may shorten
// those, and raise the last byte.
func isCutMask(value string) bool {
	kept := min(max(len(value)-1, 0), len(redact.Mask))
	return value[:kept] == redact.Mask[:kept]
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
			b.Secrets = append(b.Secrets, record.Secret{Secret: found, Row: row, Line: firstLine + line - 1})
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
