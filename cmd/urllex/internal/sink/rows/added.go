package rows

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format/parquet"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
)

var kinds = map[field.Type]parquetfile.Kind{
	field.TextType:    parquetfile.Text,
	field.IntegerType: parquetfile.Integer,
	field.TruthType:   parquetfile.Truth,
}

func (s *Sink) newColumns() (columns []*parquetfile.Column) {
	if s.Addition == nil {
		return nil
	}
	for name, valueType := range s.Addition.Columns() {
		columns = append(columns, parquetfile.NewColumn(name, kinds[valueType]))
	}
	return columns
}

// addedColumns builds the new chunks of a row group. Nil has none.
type addedColumns struct {
	columns  []*parquetfile.Column
	builders []parquetfile.Builder
	isTruth  []bool
	reader   *render.ValueReader
	masked   int64
	text     []byte
}

func (s *Sink) newAddedColumns() *addedColumns {
	if s.Addition == nil {
		return nil
	}
	a := &addedColumns{columns: s.newColumns(), reader: s.Addition.NewValueReader(s.Show)}
	a.builders = make([]parquetfile.Builder, len(a.columns))
	for _, c := range a.columns {
		a.isTruth = append(a.isTruth, c.Kind() == parquetfile.Truth)
	}
	return a
}

func (a *addedColumns) reset(group *parquet.Group) {
	if a == nil {
		return
	}
	a.masked = 0
	for i, column := range a.columns {
		a.builders[i].Reset(column, group.URLs)
	}
}

func (a *addedColumns) add(b *record.Batch) {
	if a == nil {
		return
	}
	a.reader.Begin(b)
	for _, row := range b.Selected {
		if !All.takes(b.Kinds[row]) {
			continue
		}
		values, hasMask := a.reader.Read(b, row)
		for i := range values {
			a.addValue(i, &values[i])
		}
		if hasMask {
			a.masked++
		}
	}
}

func (a *addedColumns) addValue(column int, value *field.Value) {
	switch builder := &a.builders[column]; {
	case value.Kind == field.Absent:
		builder.AddNull()
	case value.Kind == field.Number:
		builder.AddInteger(int64(value.Number))
	case a.isTruth[column]:
		builder.AddTruth(value.Text == "true")
	default:
		a.text = escape.AppendText(a.text[:0], value.Text) // readers refuse what is not UTF-8
		builder.AddText(a.text)
	}
}

func (a *addedColumns) appendChunks(chunks []parquetfile.Chunk) []parquetfile.Chunk {
	if a == nil {
		return chunks
	}
	for i := range a.builders {
		chunks = append(chunks, a.builders[i].Finish())
	}
	return chunks
}

func (a *addedColumns) maskedRows() int64 {
	if a == nil {
		return 0
	}
	return a.masked
}
