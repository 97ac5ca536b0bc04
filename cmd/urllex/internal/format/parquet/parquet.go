// Package parquet reads Parquet files, with URLs in one column. Each row group is a block,
// and a row's number stands for its line.
package parquet

import (
	"fmt"
	"slices"
	"sync"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Open is [format.Format.Open] for a file that is known to be Parquet.
func Open(f *input.File, o *format.Options, column string) (format.Source, format.Head, error) {
	file, err := parquetfile.Open(f.Stored())
	if err != nil {
		return nil, format.Head{}, err
	}
	s := &source{options: o, file: file}
	if err := s.findColumns(column); err != nil {
		return nil, format.Head{}, err
	}
	row := 1
	for group := range file.Groups() {
		s.firstRows = append(s.firstRows, row)
		row += file.Rows(group)
	}
	f.ReadInParts(file.Groups())
	return s, format.Head{Parquet: file}, nil
}

type source struct {
	format.ByLine // unused, as the file is not cut
	options       *format.Options
	file          *parquetfile.File
	urls          *parquetfile.Column
	// cells has the column of each of the options' Cells.
	cells []*parquetfile.Column
	// firstRows has the number of each group's.
	firstRows []int

	mu sync.Mutex
	// failed counts the groups that could not be read, and err is about the first of them.
	failed, firstFailed int
	err                 error
}

func (s *source) Shape([]byte) *record.Shape { return &record.Shape{} }

// Reader reads the stored chunks that are needed, as the file may be closed after the turn.
func (s *source) Reader(block *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	r.group = nil
	if !block.IsPart {
		return r
	}
	group, err := s.readGroup(block.Part, r.spareChunks)
	if err != nil {
		group.Fail(err)
		return r
	}
	r.group = group
	block.PartSize = group.URLs.Size()
	if !s.writesRows() {
		r.spareChunks = group.Chunks
	}
	return r
}

func (s *source) readGroup(index int, spare []parquetfile.Chunk) (*Group, error) {
	g := &Group{source: s, index: index, FirstRow: s.firstRows[index], Rows: s.file.Rows(index)}
	for i, column := range s.neededColumns() {
		var buf []byte
		if i < len(spare) {
			buf = spare[i].Data
		}
		chunk, err := s.file.ReadChunk(index, column, buf)
		if err != nil {
			return g, err
		}
		g.Chunks = append(g.Chunks, chunk)
	}
	g.URLs = g.chunkOf(s.urls)
	return g, nil
}

func (s *source) writesRows() bool {
	return s.options.Need > format.OnlyURLs && !s.options.WritesNoRecords
}

func (s *source) neededColumns() []*parquetfile.Column {
	if !s.writesRows() {
		return append([]*parquetfile.Column{s.urls}, s.cells...)
	}
	return s.file.Columns
}

func (s *source) Finish() (notes []string, err error) {
	if s.failed == 0 {
		return nil, nil
	}
	first := s.firstRows[s.firstFailed]
	err = fmt.Errorf("rows %d to %d: %w", first, first+s.file.Rows(s.firstFailed)-1, s.err)
	if s.failed > 1 {
		err = fmt.Errorf("%w; more row groups that cannot be read: %d", err, s.failed-1)
	}
	return nil, err
}

// Group is the row group that a batch's records come from.
type Group struct {
	// FirstRow is the number of its first row in the file.
	FirstRow, Rows int
	// Chunks has one for each column, if the job needs whole records. URLs is one of them.
	Chunks []parquetfile.Chunk
	URLs   *parquetfile.Chunk

	source    *source
	index     int
	hasFailed bool
}

// GroupOf returns a batch's group, which may be kept after the batch has ended.
func GroupOf(b *record.Batch) *Group { return b.Syntax.(*reader).group }

func (g *Group) chunkOf(column *parquetfile.Column) *parquetfile.Chunk {
	return &g.Chunks[slices.IndexFunc(g.Chunks, func(c parquetfile.Chunk) bool { return c.Column == column })]
}

// Fail gives the group up. The file's other groups are still read, and then it fails.
func (g *Group) Fail(err error) {
	if g.hasFailed {
		return
	}
	g.hasFailed = true
	s := g.source
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failed == 0 || g.index < s.firstFailed {
		s.firstFailed = g.index
		s.err = err
	}
	s.failed++
}

// HasFailed reports whether the group was given up.
func (g *Group) HasFailed() bool { return g.hasFailed }
