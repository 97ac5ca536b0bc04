package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// NewColumn returns a column to add, of the kind [Text], [Integer] or [Truth]. It may hold NULL.
func NewColumn(name string, kind Kind) *Column {
	e := element{Name: name, Repetition: thrift.New(format.Optional)}
	switch kind {
	case Integer:
		e.Type.Set(format.Int64)
	case Truth:
		e.Type.Set(format.Boolean)
	default:
		e.Type.Set(format.ByteArray)
		e.Converted.Set(deprecated.UTF8)
		e.Logical.Set(format.LogicalType{Value: &format.StringType{}})
	}
	return &Column{Path: []string{name}, Name: name, element: e, maxDefinition: 1}
}

// Writer writes a file from start to end, so it may write to a pipe.
type Writer struct {
	to      io.Writer
	written int64
	footer  footer
	// schema is that of the file that it is like, less its root, which writers name as they please.
	schema []byte
}

// NewWriter writes nothing yet. Its file has the schema of another, and then some added columns.
func NewWriter(to io.Writer, like *File, added []*Column) (*Writer, error) {
	if slices.ContainsFunc(like.footer.Schema, func(e element) bool { return e.Logical.Valid && e.Logical.V.Value == nil }) {
		return nil, errors.New("a column has a type that is too new to be copied")
	}
	w := &Writer{to: to, schema: like.encodedSchema(), footer: footer{
		Version:   like.footer.Version,
		Schema:    slices.Clone(like.footer.Schema),
		Metadata:  extendMetadata(like.footer.Metadata, added),
		CreatedBy: "urllex version 1 (build 1)", // Java's reader wants this form, or else drops statistics
	}}
	for _, c := range added {
		w.footer.Schema[0].Children.V++
		w.footer.Schema = append(w.footer.Schema, c.element)
	}
	if like.hasUsualOrders() {
		w.footer.ColumnOrders = slices.Repeat([]format.ColumnOrder{{Value: &format.TypeDefinedOrder{}}}, len(like.Columns)+len(added))
	}
	return w, nil
}

func (f *File) encodedSchema() []byte {
	encoded := encodeThrift(&footer{Schema: f.footer.Schema[1:]})
	for _, c := range f.Columns {
		encoded = fmt.Appendf(encoded, "%+v", c.arrow)
	}
	return encoded
}

// hasUsualOrders reports whether its statistics mean what a reader would take them to.
func (f *File) hasUsualOrders() bool {
	orders := f.footer.ColumnOrders
	return len(orders) == len(f.Columns) && !slices.ContainsFunc(orders, func(order format.ColumnOrder) bool { return order.Value == nil })
}

// Admit prepares for the chunks of another file, and reports whether its columns are the same.
func (w *Writer) Admit(other *File) bool {
	if !other.hasUsualOrders() {
		w.footer.ColumnOrders = nil // which tells readers to ignore all statistics
	}
	return bytes.Equal(w.schema, other.encodedSchema())
}

// WriteGroup writes a row group, from a chunk for each column.
func (w *Writer) WriteGroup(rows int, chunks []Chunk) error {
	if w.written == 0 {
		if err := w.write([]byte(magic)); err != nil {
			return err
		}
	}
	group := rowGroup{Rows: int64(rows), Offset: w.written}
	for _, c := range chunks {
		c.about.move(w.written)
		group.Columns = append(group.Columns, columnChunk{Facts: c.about})
		group.Size += c.about.Size
		group.StoredSize += c.about.StoredSize
		if err := w.write(c.Data); err != nil {
			return err
		}
	}
	w.footer.RowGroups = append(w.footer.RowGroups, group)
	w.footer.Rows += group.Rows
	return nil
}

func (w *Writer) write(data []byte) error {
	_, err := w.to.Write(data)
	w.written += int64(len(data))
	return err
}

// Ending returns what must follow the last row group.
func (w *Writer) Ending() (ending []byte) {
	if w.written == 0 {
		ending = append(ending, magic...)
	}
	encoded := encodeThrift(&w.footer)
	ending = append(ending, encoded...)
	ending = binary.LittleEndian.AppendUint32(ending, uint32(len(encoded)))
	return append(ending, magic...)
}
