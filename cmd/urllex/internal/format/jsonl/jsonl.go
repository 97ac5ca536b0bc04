// Package jsonl reads JSON Lines, with URLs at one path. If that path has [] for the
// elements of an array, it reads any JSON documents; see documents.go.
//
// Package jsonline reads the lines, and package jsondoc the documents.
package jsonl

import (
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Format is a [format.Format].
type Format struct {
	format.Options

	// Field is a dotted path. Each dot may part two keys, or be part of one.
	Field string
}

// Open implements [format.Format].
func (j *Format) Open(f *input.File) (format.Source, format.Head, error) {
	head := format.Head{Skipped: j.Skip(f)}
	head.Unreadable = "lines that are not valid JSON, or are over --max-line"
	if j.Mixed {
		return j.newSource(), head, nil
	}
	if j.namesArray(f) {
		head.Unreadable = "lines that are not valid JSON"
		s, err := j.openDocuments(f)
		return s, head, err
	}
	s, err := j.openLines(f)
	if err != nil {
		return nil, head, err
	}
	head.Note = s.doubt
	return s, head, nil
}

type source struct {
	format.ByLine
	*Format
	// paths has the Field, and then the Cells.
	paths []string
	// Until a line has the field, its name may be a mistake. So may that of each of the Cells.
	found       format.Search
	foundCells  []format.Search
	firstObject string
	ifNotFound  error
	// doubt warns of that before any result, as the error would come only after all.
	doubt string
}

func (j *Format) newSource() *source {
	paths := []string{j.Field}
	for _, other := range j.Cells {
		paths = append(paths, other.Name)
	}
	return &source{Format: j, paths: paths, foundCells: make([]format.Search, len(j.Cells))}
}

func (s *source) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, func() *record.Shape { return &record.Shape{Style: record.Object, TakenKey: TakenKey} })
}

func (s *source) Reader(_ *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	return r
}

func (s *source) Finish() (notes []string, err error) {
	switch {
	case s.found.WasFound():
		return s.cellNotes(), nil
	case s.Mixed:
		return []string{fmt.Sprintf("no line has the field %q", s.Field)}, nil
	case s.firstObject == "":
		return nil, s.ifNotFound
	}
	return nil, s.noSuchField()
}

// cellNotes tells of the other fields that may be mistakes. That is no error, as
// objects need not have all their fields.
func (s *source) cellNotes() (notes []string) {
	for i, name := range s.Cells {
		if s.foundCells[i].IsFruitless() {
			notes = append(notes, fmt.Sprintf("%s: no line with a link has the field %q", name.Flag, name.Name))
		}
	}
	return notes
}
