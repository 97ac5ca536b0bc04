package source

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	rules "github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/redact"
)

// TableSecrets is a table, in one column of which secrets are looked for.
type TableSecrets struct {
	Table
	Redactor *redact.Redactor
}

// Lines implements [Format].
func (t *TableSecrets) Lines() input.Lines { return input.Lines{Max: t.MaxLine, Verbatim: true} }

// Open implements [Format].
func (t *TableSecrets) Open(f *input.File) (Source, Head, error) {
	table := t.Table
	table.readsGuessedHeader = true // a wrong guess must not let a secret through
	rows, head, err := table.open(f)
	if err != nil {
		return nil, Head{}, err
	}
	head.Text, err = f.TakeSkipped()
	return &tableSecrets{Cutter: rows, table: rows, secretSource: secretSource{file: f, redactor: t.Redactor}}, head, err
}

type tableSecrets struct {
	input.Cutter
	secretSource
	table  *tableSource
	unread unreadRows
}

func (s *tableSecrets) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		s.unread.add(b.FirstLine)
		s.stream(r, b)
		return
	}
	t := s.table
	rows := t.newRowReader(b.Data, r.cells)
	line, counted := b.FirstLine, 0
	for start := 0; start < len(b.Data); {
		end, isRead := s.readRow(r, &rows, start)
		if !isRead {
			line += bytes.Count(b.Data[counted:start], []byte("\n"))
			counted = start
			s.unread.add(line)
		}
		start = end
	}
	r.cells = rows.cells
	s.passOn(r, b)
}

// readRow adds the secrets of a row, and reports whether its cell could be told.
func (s *tableSecrets) readRow(r *Reader, rows *rowReader, start int) (end int, isRead bool) {
	if s.table.isComment(rows.data[start:]) {
		return rows.lineEnd(start), true
	}
	first := len(r.Secrets)
	kind, end := rows.read(start)
	if kind != wholeRow || s.table.column >= len(rows.cells) {
		s.addRowAsText(r, rows, start, end)
		// A short row with nothing to hide, such as a blank one, is worth no note.
		return end, kind == wholeRow && len(r.Secrets) == first
	}

	c := rows.cells[s.table.column].trim(rows.data)
	if c.quoted {
		s.addEscapedCell(r, rows.data, c.start, c.end, csvEscapes)
	} else {
		s.addCell(r, text.View(rows.data[c.start:c.end]), c.start)
	}
	if rows.hasMore { // a delimiter that is not quoted may have cut the cell, or shifted it
		s.addRowAsText(r, rows, start, end)
		r.Secrets = r.Secrets[:first+len(merge(r.Secrets[first:]))]
	}
	return end, !rows.hasMore
}

// addRowAsText lets a secret run over delimiters, but for the one before a quoted cell.
func (s *tableSecrets) addRowAsText(r *Reader, rows *rowReader, start, end int) {
	first := len(r.Secrets)
	s.addText(r, rows.data, start, end)
	kept := r.Secrets[:first]
	for _, secret := range r.Secrets[first:] {
		_, isBeforeQuote := rows.opensQuote(secret.End, end)
		if isBeforeQuote && rows.data[secret.End-1] == rows.delimiter {
			secret.End--
			secret.Value = secret.Value[:len(secret.Value)-1]
		}
		if secret.Value != "" && !rules.IsMask(secret.Value) {
			kept = append(kept, secret)
		}
	}
	r.Secrets = kept
}

// merge puts secrets in order, and joins those that overlap or touch.
func merge(secrets []record.Secret) []record.Secret {
	slices.SortFunc(secrets, func(a, b record.Secret) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	merged := secrets[:0]
	for _, secret := range secrets {
		if last := len(merged) - 1; last >= 0 && secret.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, secret.End)
		} else {
			merged = append(merged, secret)
		}
	}
	return merged
}

func (s *tableSecrets) Finish() (note string, err error) {
	return s.unread.note(fmt.Sprintf("rows with a stray quote, with other than %d cells, or over --max-line", s.table.width)), nil
}
