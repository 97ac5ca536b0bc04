package parquet

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
)

func (s *source) Writing(*format.Input) (format.Writing, error) { return s, nil }

var kinds = map[field.Type]parquetfile.Kind{
	field.ObjectType:  parquetfile.Text,
	field.TextType:    parquetfile.Text,
	field.IntegerType: parquetfile.Integer,
	field.BooleanType: parquetfile.Boolean,
}

func (s *source) editing(c *format.Contents) *parquetfile.Editing {
	e := &parquetfile.Editing{DropsRows: c.DropsRecords, Columns: s.urls, IsPrivate: looksLikeURL}
	if s.takesAll {
		e.HasSecret = c.HasSecret
	}
	for _, added := range c.Added {
		e.Added = append(e.Added, parquetfile.NewColumn(added.Heading, kinds[added.Type]))
	}
	return e
}

func looksLikeURL(value []byte) bool {
	return bytes.Contains(value, []byte("://")) || table.LooksLikeURL(text.View(value))
}

func (s *source) NewWriter(to format.Output, c *format.Contents) format.Writer {
	w := &writer{Contents: c, file: parquetfile.NewWriter(wholeRecords{to})}
	to.EndWith(w.file.Ending)
	return w
}

// wholeRecords lets an output be written to as any file is.
type wholeRecords struct{ format.Output }

func (w wholeRecords) Write(data []byte) (int, error) { return len(data), w.WriteRecords(data, 0) }

// writer is a [format.Writer].
type writer struct {
	*format.Contents
	file *parquetfile.Writer
}

func (w *writer) Admit(in *format.Input) error {
	s := in.Writing.(*source)
	for _, urls := range s.urls {
		if urls.IsInList() && (w.DropsRecords || w.Added != nil) {
			return fmt.Errorf("the column %.60q lies in a list, so a row may have several URLs; it can be checked, parsed, counted and redacted, "+
				"but to select its rows or add to them, unnest it first", urls.Name)
		}
	}
	for _, c := range s.file.Columns {
		if s.takesAll && slices.ContainsFunc(c.Path, w.HasSecret) {
			return fmt.Errorf("the name of column %d holds a secret; rename it", c.Number)
		}
	}
	var headings []string
	for _, added := range w.Added {
		headings = append(headings, added.Heading)
	}
	if err := format.RefuseTakenNames(in.Head.Columns, headings); err != nil {
		return err
	}
	return w.file.Admit(s.file, s.editing(w.Contents))
}

func (w *writer) Write(from format.Encoder) error {
	e := from.(*encoder)
	edited := e.edited
	if edited == nil {
		return nil
	}
	e.edited = nil
	return w.file.WriteGroup(edited)
}

func (w *writer) EndInput() (notes []string, err error) { return nil, nil }
