// Package parquetfile reads and writes Parquet files by their stored parts, and knows nothing of URLs.
//
// A file is row groups, and then a footer that says where they are. A row group has one
// chunk for each column, and a chunk is compressed pages of values. Nested data is stored
// by its innermost columns, in which two numbers, the levels, place each value.
//
// To write, [File.EditGroup] makes the chunks of a group, which it checks and copies or else selects from.
// A [Writer] merges the schemas of its inputs, conforms each chunk to the result, and at the end mends the
// metadata. Three rules hold: no value that was dropped or changed is left anywhere, each row reads back
// with its own values, and damage is not passed on.
//
// parquet-go supplies the footer's notation and the encodings. Its rows and its own writer are
// not used: they copy each value, and write the schema anew, so that a type could change.
package parquetfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"math"
	"slices"
)

const (
	magic = "PAR1"
	// trailerSize is that of the footer's length and the magic, which end a file.
	trailerSize = 8

	maxFooter = 256 << 20
	// maxRows bounds a row group's rows, and a page's values. It is pyarrow's limit.
	maxRows = 64 << 20
	maxPage = 1 << 30
)

// File is one whose footer has been read.
type File struct {
	// Columns are the innermost ones, in the file's order.
	Columns []*Column

	stored io.ReaderAt
	// dataEnd is where the footer starts.
	dataEnd int64
	footer  footer
	// fingerprint is a hash of the footer.
	fingerprint uint64
	// firstRows counts the rows before each group.
	firstRows []int64

	tree *node
	// metadata lacks Arrow's schema, which is in the tree, and that of pandas.
	metadata       metadata
	hasArrowSchema bool
	// These may be nil.
	pandas     *pandasMetadata
	rangeIndex *rangeIndex
}

// Open reads the footer.
func Open(stored io.ReaderAt, size int64) (*File, error) {
	var trailer [trailerSize]byte
	_, err := stored.ReadAt(trailer[:], max(size-trailerSize, 0))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(trailer[:]))
	f := &File{stored: stored, dataEnd: size - trailerSize - length}
	switch {
	case string(trailer[4:]) != magic:
		return nil, errors.New("the Parquet file is cut short, or still being written: it has no footer")
	case f.dataEnd < int64(len(magic)):
		return nil, errors.New("the Parquet footer is corrupt: it is longer than the file")
	case length > maxFooter:
		return nil, errors.New("the Parquet footer is over the limit of 256 MiB")
	}
	encoded := make([]byte, length)
	if _, err := stored.ReadAt(encoded, f.dataEnd); err != nil {
		return nil, err
	}
	if err := f.readFooter(encoded); err != nil {
		return nil, fmt.Errorf("the Parquet footer is corrupt: %w", err)
	}
	return f, f.refuseUnreadable()
}

func (f *File) readFooter(encoded []byte) error {
	_, err := decodeThrift(encoded, &f.footer)
	if err != nil {
		return err
	}
	f.Columns, err = columnsOf(f.footer.Schema)
	if err != nil {
		return err
	}
	f.fingerprint = maphash.Bytes(seed, encoded)
	f.tree = treeOf(f.footer.Schema, f.Columns)
	f.readMetadata()
	rows := int64(0)
	for _, group := range f.footer.RowGroups {
		if group.Rows < 0 || len(group.Columns) != len(f.Columns) {
			return errors.New("a row group does not fit the schema")
		}
		if group.Rows > 0 {
			f.firstRows = append(f.firstRows, rows)
		}
		rows += group.Rows
	}
	if rows != f.footer.Rows {
		return fmt.Errorf("it counts %d rows, but its row groups have %d", f.footer.Rows, rows)
	}
	f.footer.RowGroups = slices.DeleteFunc(f.footer.RowGroups, func(group rowGroup) bool { return group.Rows == 0 })
	return nil
}

func (f *File) refuseUnreadable() error {
	if f.footer.Encryption.Valid {
		return errors.New("this Parquet file is encrypted")
	}
	for _, group := range f.footer.RowGroups {
		if group.Rows > maxRows {
			return fmt.Errorf("a row group has more than the limit of %d rows", maxRows)
		}
		if slices.ContainsFunc(group.Columns, func(c columnChunk) bool { return c.FilePath != "" }) {
			return errors.New("this Parquet file only describes others, and holds no rows itself")
		}
	}
	return nil
}

// Groups returns the number of row groups, less empty ones.
func (f *File) Groups() int { return len(f.footer.RowGroups) }

// Rows returns the number of rows in a group.
func (f *File) Rows(group int) int { return int(f.footer.RowGroups[group].Rows) }

// Chunk is one column of one row group, as it is stored.
type Chunk struct {
	Column *Column
	Data   []byte
	// about has its offsets from the start of Data.
	about chunkFacts
	rows  int
	// offset is where Data was read from.
	offset int64
}

// ReadChunk reads one into buf. If that has no room, it is given up for another.
func (f *File) ReadChunk(group int, column *Column, buf []byte) (Chunk, error) {
	about := f.footer.RowGroups[group].Columns[column.index].Facts
	if about.Type != column.element.Type.V {
		return Chunk{}, column.corrupt(errors.New("its type is not that of the schema"))
	}
	start := about.DataOffset
	if offset := about.DictionaryOffset.V; offset > 0 && offset < start {
		start = offset
	} else {
		about.DictionaryOffset.Reset()
	}
	if start < int64(len(magic)) || about.StoredSize < 0 || about.StoredSize > f.dataEnd-start || about.StoredSize > math.MaxInt {
		return Chunk{}, column.corrupt(errors.New("it lies outside the file"))
	}
	about.move(-start)
	data := withRoom(buf[:0], int(about.StoredSize))[:about.StoredSize]
	_, err := f.stored.ReadAt(data, start)
	if errors.Is(err, io.EOF) {
		err = errors.New("the file was truncated while it was read")
	}
	return Chunk{Column: column, Data: data, about: about, rows: f.Rows(group), offset: start}, err
}

// Size returns how many bytes the chunk takes once it is decompressed, as far as the footer can be trusted.
func (c *Chunk) Size() int { return int(min(max(c.about.Size, 0), maxPage)) }
