package parquetfile

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// NewColumn returns a column to add, of the kind [Text], [Integer] or [Boolean]. It may hold NULL.
func NewColumn(name string, kind Kind) *Column {
	e := element{Name: name, Repetition: thrift.New(format.Optional)}
	switch kind {
	case Integer:
		e.Type.Set(format.Int64)
	case Boolean:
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

	inputs  *inputs
	editing Editing
	// isAdmitted has the fingerprint of each file, and admissions counts the calls of Admit.
	isAdmitted map[uint64]bool
	admissions int
	quotes     valueSet

	// These are set once the schema is settled. A categorical leaf has a log.
	tree       *node
	leaves     []*node
	columns    []*Column
	categories map[*node]*categoryLog
}

// NewWriter returns a writer that has written nothing yet.
func NewWriter(to io.Writer) *Writer { return &Writer{to: to, isAdmitted: map[uint64]bool{}} }

// Admit makes room for the rows of a file, or names the column that keeps them from sharing the output.
// All files must be admitted before the first group is written. Each may be admitted once more before its own groups.
// The file must be open, as its rows are read if its metadata may quote one.
func (w *Writer) Admit(f *File, e *Editing) error {
	if !w.isAdmitted[f.fingerprint] {
		if err := w.admitNew(f, e); err != nil {
			return err
		}
		w.isAdmitted[f.fingerprint] = true
	}
	// Files with equal footers can only be told apart by their number.
	w.admissions++
	if w.admissions > 2 && w.tree == nil {
		w.inputs.isSeveral = true
	}
	return nil
}

func (w *Writer) admitNew(f *File, e *Editing) error {
	in, err := inputsOf(f, e)
	if err == nil && w.inputs != nil {
		in, err = w.inputs.merged(in)
	}
	if err != nil {
		return err
	}
	if w.tree != nil {
		return errors.New("the file has changed since the job began")
	}
	w.inputs, w.editing = in, *e
	f.findQuotes(e, &w.quotes)
	return nil
}

// settleSchema is called when no more files can be admitted.
func (w *Writer) settleSchema() {
	if w.tree != nil {
		return
	}
	w.tree = w.inputs.outputTree(w.editing.DropsRows)
	w.leaves = w.tree.leaves()
	w.footer = footer{
		Version:      w.inputs.version,
		Schema:       w.tree.appendElements(nil),
		CreatedBy:    "urllex version 1 (build 1)", // Java's reader wants this form, or else drops statistics
		ColumnOrders: slices.Repeat([]format.ColumnOrder{{Value: &format.TypeDefinedOrder{}}}, len(w.leaves)),
	}
	w.columns, _ = columnsOf(w.footer.Schema) // it was made of a tree
	w.categories = map[*node]*categoryLog{}
	for i, leaf := range w.leaves {
		w.columns[i].arrow = leaf.arrow
		if w.columns[i].isCategorical() {
			w.categories[leaf] = new(categoryLog)
		}
	}
}

// WriteGroup writes a row group of a file that was admitted. The group cannot be used afterwards.
func (w *Writer) WriteGroup(g *Group) error {
	if !w.isAdmitted[g.file.fingerprint] {
		return errors.New("the file of a row group was not admitted")
	}
	w.settleSchema()
	var sources []source
	for i, child := range w.tree.counterparts(g.tree) {
		sources = appendSources(sources, w.tree.children[i], child, nil, 0)
	}
	chunks := make([]Chunk, len(sources))
	for i, from := range sources {
		var edited editedChunk
		if from.leaf.index != nil {
			edited.Chunk = g.labels(from.leaf)
		} else {
			edited = g.chunks[from.leaf.chunk]
		}
		edited.rows = g.rows
		chunk, isNew, err := edited.conform(*w.columns[i], from.levels)
		if err != nil {
			return err
		}
		if isNew {
			defer recycle(chunk.Data)
		}
		chunks[i] = chunk
		if log := w.categories[w.leaves[i]]; log != nil {
			log.add(&edited)
		}
	}
	err := w.writeChunks(g.rows, chunks)
	for _, c := range g.chunks {
		recycle(c.Data)
	}
	g.chunks = nil
	return err
}

func (w *Writer) writeChunks(rows int, chunks []Chunk) error {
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

// Ending returns what must follow the last row group, or nothing if no file was admitted.
func (w *Writer) Ending() (ending []byte) {
	if w.inputs == nil {
		return nil
	}
	w.settleSchema()
	w.footer.Metadata = thrift.Slice[keyValue](w.outputMetadata())
	if w.written == 0 {
		ending = append(ending, magic...)
	}
	encoded := encodeThrift(&w.footer)
	ending = append(ending, encoded...)
	ending = binary.LittleEndian.AppendUint32(ending, uint32(len(encoded)))
	return append(ending, magic...)
}
