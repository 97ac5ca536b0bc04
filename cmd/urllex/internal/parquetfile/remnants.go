package parquetfile

import "github.com/parquet-go/parquet-go/encoding/thrift"

// Remnants returns the text that the footer holds of a column: the bounds in a group's statistics
// and, for group 0, the categories in the schema. A file with no rows has those too.
func (f *File) Remnants(group int, c *Column) (remnants [][]byte) {
	if group < f.Groups() {
		s := &f.footer.RowGroups[group].Columns[c.index].Facts.Statistics.V
		for _, bound := range []thrift.Null[string]{s.Min, s.Max, s.OldMin, s.OldMax} {
			if bound.Valid {
				remnants = append(remnants, []byte(bound.V))
			}
		}
	}
	if group == 0 && c.arrow != nil {
		for _, member := range c.arrow.enumMembers() {
			remnants = append(remnants, []byte(member))
		}
	}
	return remnants
}

// FreeTexts returns the names of the columns, and the metadata that a writer passes on as it is.
func (f *File) FreeTexts() []string {
	texts := f.freeTexts()
	for _, c := range f.Columns {
		texts = append(texts, c.Path...)
	}
	return texts
}
