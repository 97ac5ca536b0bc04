// Package rows is the sink that writes the rows of Parquet files as Parquet.
//
// Its parts only note which rows of a group are kept, and what has changed. At the group's
// end, each chunk is made anew from that. One that is untouched is copied as it is stored.
package rows

import (
	"errors"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Side says which rows go to an output.
type Side uint8

// The sides.
const (
	Valid Side = iota
	ValidOrEmpty
	Invalid
	Dropped
	All
)

func (s Side) rowsOf(b *record.Batch) []record.Row {
	if s == Dropped {
		return b.Dropped
	}
	return b.Selected
}

func (s Side) takes(kind record.Kind) bool {
	switch s {
	case Valid:
		return kind == record.URL
	case ValidOrEmpty:
		return kind == record.URL || kind == record.Empty
	case Invalid:
		return kind.IsRejected()
	default:
		return kind != record.Unwanted
	}
}

// Sink is a [sink.Sink] for one output.
type Sink struct {
	Files *output.Files
	To    *output.File
	Side  Side

	// Rewrites gives each row its URL as the steps left it. Unique may be set with it.
	Rewrites bool
	Unique   *sink.Unique
	// Redactor, if it is set, masks the secrets that a step has found.
	Redactor *redact.Redactor
	// Addition, if it is set, is the new columns. Masked counts the rows in which those have a mask.
	Addition *render.Addition
	Show     masked.Options
	Masked   int64

	writer *parquetfile.Writer
}

// NewPart implements [sink.Sink].
func (s *Sink) NewPart() sink.Part { return &part{sink: s, added: s.newAddedColumns()} }

// begin takes the next input.
func (s *Sink) begin(name string, file *parquetfile.File) (err error) {
	switch {
	case s.writer == nil, s.To.IsFolder():
		err = s.newWriter(file)
	case !s.writer.Admit(file):
		err = errors.New("its columns differ from the earlier files', so their rows cannot share an output; --out-dir keeps them apart")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", input.ShownName(name), err)
	}
	return s.Files.Start()
}

func (s *Sink) newWriter(like *parquetfile.File) (err error) {
	added := s.newColumns()
	var present, names []string
	for _, c := range like.Columns {
		present = append(present, c.Path[0])
	}
	for _, c := range added {
		names = append(names, c.Name)
	}
	if err := sink.RefuseColumns(present, names); err != nil {
		return err
	}
	s.writer, err = parquetfile.NewWriter(s.To, like, added)
	if err == nil {
		s.To.EndWith(s.writer.Ending)
	}
	return err
}
