// Package parquet reads and writes the records of Parquet files. Each row group is a block,
// each value of the URLs' column a record, and a row's number stands for its line.
package parquet

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
)

// Open is [format.Format.Open] for a file that is known to be Parquet. It takes the names
// of the columns whose values are the records.
func Open(f *input.File, o *format.Options, columns []string) (format.Source, format.Head, error) {
	file, err := parquetfile.Open(f.Stored())
	if err != nil {
		return nil, format.Head{}, err
	}
	s := &source{options: o, file: file}
	if err := s.findColumns(columns); err != nil {
		return nil, format.Head{}, err
	}
	row := 1
	for group := range file.Groups() {
		s.firstRows = append(s.firstRows, row)
		row += file.Rows(group)
	}
	var head format.Head
	for _, c := range file.Columns {
		head.Columns = append(head.Columns, c.Path[0])
	}
	parts := file.Groups()
	if o.Remnants {
		parts = max(parts, 1) // a file with no rows still has a schema
	}
	f.ReadInParts(parts)
	return s, head, nil
}

type source struct {
	format.ByLine // unused, as the file is not cut
	options       *format.Options
	file          *parquetfile.File
	// urls are the columns whose values are the records, and guessed those of them that may be no text.
	urls, guessed []*parquetfile.Column
	// takesAll is set if those are all columns of text.
	takesAll bool
	// cells has the column of each of the options' Cells.
	cells []*parquetfile.Column
	// firstRows has the number of each group's first row.
	firstRows []int
	// isRewritten is set if an encoder may have to make the URLs' chunks anew.
	isRewritten atomic.Bool

	mu sync.Mutex
	// failures has the first error of each group that was given up.
	failures map[int]error
}

func (s *source) Reader(_ *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	return r
}

// fail gives a group up. The file's other groups are still read, and then it fails.
func (s *source) fail(group int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures == nil {
		s.failures = map[int]error{}
	}
	if s.failures[group] == nil {
		s.failures[group] = err
	}
}

func (s *source) hasFailed(group int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failures[group] != nil
}

func (s *source) Finish() (notes []string, err error) {
	for group, first := range s.firstRows {
		if s.failures[group] == nil {
			continue
		}
		err = fmt.Errorf("rows %d to %d: %w", first, first+s.file.Rows(group)-1, s.failures[group])
		if len(s.failures) > 1 {
			err = fmt.Errorf("%w; more row groups that are left out: %d", err, len(s.failures)-1)
		}
		break
	}
	return notes, err
}
