package parquetfile

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// readSamples returns one table, as three other programs have written it.
func readSamples(t testing.TB) (samples [][]byte) {
	t.Helper()
	for _, name := range []string{"arrow", "arrow-deltas", "duckdb"} {
		stored, err := os.ReadFile("../../testdata/parquet/" + name + ".parquet")
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, stored)
	}
	return samples
}

func open(t testing.TB, stored []byte) *File {
	t.Helper()
	f, err := Open(bytes.NewReader(stored), int64(len(stored)))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// shape describes a column of text for a test's file.
type shape struct {
	name                 string
	isRequired, isInList bool
	// dictionary is written whole into each group. Without one, the values are plain.
	dictionary []string
	arrow      arrowField
}

// cell is a row's values in one column. Nil is NULL, and one that is in no list has one value.
type cell []string

func (s *shape) elements() []element {
	leaf := NewColumn(s.name, Text).element
	if s.isRequired {
		leaf.Repetition.Set(format.Required)
	}
	if !s.isInList {
		return []element{leaf}
	}
	one := thrift.New[int32](1)
	list := element{Name: s.name, Repetition: leaf.Repetition, Children: one, Converted: thrift.New(deprecated.List)}
	leaf.Name = fmt.Sprint("item-", s.isRequired)
	return []element{list, {Name: "list", Repetition: thrift.New(format.Repeated), Children: one}, leaf}
}

func (s *shape) field() arrowField {
	field := s.arrow
	field.name, field.valueType = s.name, arrowType{id: arrowUTF8}
	if s.isInList {
		return arrowField{name: s.name, valueType: arrowType{id: arrowList}, children: []arrowField{field}}
	}
	return field
}

// chunk ends a page after every third row.
func (s *shape) chunk(column *Column, cells []cell) Chunk {
	var b Builder
	b.Reset(column, &Chunk{})
	b.isIndexed = s.dictionary != nil
	for _, entry := range s.dictionary {
		b.addEntry([]byte(entry))
	}
	for row, values := range cells {
		if len(values) == 0 {
			b.repetition, b.definition = append(b.repetition, 0), append(b.definition, 0)
			if values != nil && !s.isRequired {
				b.definition[len(b.definition)-1] = 1
			}
		}
		for i, value := range values {
			b.repetition, b.definition = append(b.repetition, byte(min(i, 1))), append(b.definition, column.maxDefinition)
			if b.isIndexed {
				b.indexes = append(b.indexes, int32(slices.Index(s.dictionary, value)))
			} else {
				b.values = appendText(b.values, []byte(value))
			}
		}
		if row%3 == 2 {
			b.endPage()
		}
	}
	return b.Finish()
}

// makeFile returns an uncompressed file with the cells of each column, in groups of so many rows.
func makeFile(shapes []shape, cells map[string][]cell, groupRows int, m metadata) []byte {
	var out bytes.Buffer
	w := NewWriter(&out)
	w.footer.Schema = []element{{Name: "root", Children: thrift.New(int32(len(shapes)))}}
	var schema arrowSchema
	for _, s := range shapes {
		w.footer.Schema = append(w.footer.Schema, s.elements()...)
		w.footer.ColumnOrders = append(w.footer.ColumnOrders, format.ColumnOrder{Value: &format.TypeDefinedOrder{}})
		schema.fields = append(schema.fields, s.field())
	}
	columns, _ := columnsOf(w.footer.Schema)
	for from, rows := 0, len(cells[shapes[0].name]); from < rows; from += groupRows {
		to := min(from+groupRows, rows)
		var chunks []Chunk
		for i, s := range shapes {
			chunks = append(chunks, s.chunk(columns[i], cells[s.name][from:to]))
		}
		_ = w.writeChunks(to-from, chunks) // a buffer takes all
	}
	w.footer.Metadata = thrift.Slice[keyValue](append(m, newPair(arrowKey, schema.encode())))
	encoded := encodeThrift(&w.footer)
	return append(binary.LittleEndian.AppendUint32(append(out.Bytes(), encoded...), uint32(len(encoded))), magic...)
}

// job is what a test does to some files.
type job struct {
	// keeps takes a row's number among those of all files. If it is nil, none is dropped.
	keeps func(row int) bool
	// newValues has those of the column "url".
	newValues map[string]string
	added     []*Column
}

func (j *job) editing(f *File) *Editing {
	return &Editing{
		DropsRows: j.keeps != nil,
		Columns:   slices.DeleteFunc(slices.Clone(f.Columns), func(c *Column) bool { return c.Name != "url" }),
		Added:     j.added,
		IsPrivate: func(value []byte) bool { return bytes.Contains(value, []byte("://")) },
	}
}

func (j *job) run(files ...*File) ([]byte, error) {
	var out bytes.Buffer
	w := NewWriter(&out)
	for _, f := range slices.Concat(files, files[:1]) {
		if err := w.Admit(f, j.editing(f)); err != nil {
			return nil, err
		}
	}
	first := 0
	for _, f := range files {
		for group := range f.Groups() {
			if err := j.writeGroup(w, f, group, first); err != nil {
				return nil, err
			}
			first += f.Rows(group)
		}
	}
	return append(out.Bytes(), w.Ending()...), nil
}

func (j *job) writeGroup(w *Writer, f *File, group, first int) error {
	e := j.editing(f)
	isKept := make([]bool, f.Rows(group))
	builders := make([]Builder, len(j.added))
	for i := range builders {
		builders[i].Reset(j.added[i], &Chunk{})
	}
	for row := range isKept {
		isKept[row] = j.keeps == nil || j.keeps(first+row)
		for i := 0; isKept[row] && i < len(builders); i++ {
			builders[i].AddNull()
		}
	}
	if !slices.Contains(isKept, true) {
		return nil
	}
	var added []Chunk
	for i := range builders {
		added = append(added, builders[i].Finish())
	}
	changes := make([]*Changes, len(e.Columns))
	for i, column := range e.Columns {
		cells, err := readCells(f, group, column)
		if err != nil {
			return err
		}
		changes[i] = new(Changes)
		for ordinal, value := range slices.Concat(cells...) {
			if changed, ok := j.newValues[value]; ok {
				changes[i].Set(ordinal, changes[i].NewValue([]byte(changed)))
			}
		}
	}
	g, err := f.EditGroup(group, e, isKept, changes, added, nil)
	if err != nil {
		return err
	}
	return w.WriteGroup(g)
}

// walkEntries visits each entry of a chunk. Its value is nil if it has none.
func walkEntries(f *File, group int, c *Column, visit func(p *Page, entry int, value []byte)) error {
	chunk, err := f.ReadChunk(group, c, nil)
	if err != nil {
		return err
	}
	var p Pages
	for p.Reset(&chunk); p.Next(); {
		nth := 0
		for entry := range p.Entries {
			var value []byte
			if p.HasValue(entry) {
				value = append([]byte{}, p.Values.At(p.Index(nth))...)
				nth++
			}
			visit(&p.Page, entry, value)
		}
	}
	return p.Err
}

func readCells(f *File, group int, c *Column) (cells []cell, err error) {
	isOptional := f.tree.children[c.Number-1].element.Repetition.V == format.Optional
	err = walkEntries(f, group, c, func(p *Page, entry int, value []byte) {
		if p.StartsRow(entry) {
			cells = append(cells, cell{})
		}
		if last := &cells[len(cells)-1]; value != nil {
			*last = append(*last, string(value))
		} else if isOptional && p.definition[entry] == 0 {
			*last = nil
		}
	})
	return cells, err
}

// readAll returns the cells of each column, by its name.
func readAll(f *File) (all map[string][]cell, err error) {
	all = map[string][]cell{}
	for _, c := range f.Columns {
		for group := range f.Groups() {
			cells, failure := readCells(f, group, c)
			all[c.Name] = append(all[c.Name], cells...)
			err = cmp.Or(err, failure)
		}
	}
	return all, err
}

// holds searches an uncompressed file, and the bytes of its Arrow schema.
func holds(t *testing.T, stored []byte, text string) bool {
	t.Helper()
	schema, err := base64.StdEncoding.DecodeString(metadata(open(t, stored).footer.Metadata).value(arrowKey))
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Contains(stored, []byte(text)) || bytes.Contains(schema, []byte(text))
}

func (j *job) mustRun(t *testing.T, inputs ...[]byte) []byte {
	t.Helper()
	var files []*File
	for _, stored := range inputs {
		files = append(files, open(t, stored))
	}
	out, err := j.run(files...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}
