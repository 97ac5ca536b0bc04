package parquetfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const pandasKey = "pandas"

// pandasMetadata says how pandas makes a data frame of the columns.
type pandasMetadata struct {
	// IndexColumns has, for each level of the rows' index, a column's name or a [rangeIndex].
	IndexColumns []json.RawMessage `json:"index_columns"`
	// ColumnIndexes has the type of each level of the columns' labels.
	ColumnIndexes []pandasColumn  `json:"column_indexes,omitempty"`
	Columns       []pandasColumn  `json:"columns"`
	Attributes    json.RawMessage `json:"attributes,omitempty"`
	Creator       json.RawMessage `json:"creator,omitempty"`
	Version       json.RawMessage `json:"pandas_version,omitempty"`
}

type pandasColumn struct {
	Name       json.RawMessage `json:"name"`
	FieldName  json.RawMessage `json:"field_name,omitempty"`
	PandasType string          `json:"pandas_type"`
	NumpyType  string          `json:"numpy_type"`
	Metadata   jsonObject      `json:"metadata"`
}

// field returns the name of the stored column.
func (c *pandasColumn) field() string { return cmp.Or(jsonText(c.FieldName), jsonText(c.Name)) }

func (c *pandasColumn) becomeText() {
	c.PandasType, c.NumpyType, c.Metadata = "unicode", "object", nil
}

// stringOrNaN finds the numbers that Python writes though JSON has none such, and the strings in which they mean nothing.
var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?Infinity|NaN`)

// decodePandas returns nil for what pandas could not read either.
func decodePandas(encoded string) *pandasMetadata {
	if strings.Contains(encoded, "NaN") || strings.Contains(encoded, "Infinity") {
		encoded = stringOrNaN.ReplaceAllStringFunc(encoded, func(match string) string {
			if match[0] == '"' {
				return match
			}
			return "null"
		})
	}
	var p pandasMetadata
	if json.Unmarshal([]byte(encoded), &p) != nil || p.Columns == nil {
		return nil
	}
	return &p
}

// rangeIndex labels rows with numbers that no column stores.
type rangeIndex struct {
	Kind  string          `json:"kind"`
	Name  json.RawMessage `json:"name"`
	Start int64           `json:"start"`
	Stop  int64           `json:"stop"`
	Step  int64           `json:"step"`
}

// rangeIndex returns nil unless the index is a range.
func (p *pandasMetadata) rangeIndex() *rangeIndex {
	var r rangeIndex
	if p == nil || len(p.IndexColumns) != 1 || json.Unmarshal(p.IndexColumns[0], &r) != nil || r.Kind != "range" || r.Step == 0 {
		return nil
	}
	return &r
}

// fits reports whether the range has so many labels. If not, pandas ignores it.
func (r *rangeIndex) fits(rows int64) bool {
	length := new(big.Int).Sub(big.NewInt(r.Start), big.NewInt(r.Stop))
	step := big.NewInt(r.Step)
	if r.Step < 0 {
		length.Neg(length)
		step.Neg(step)
	}
	return max(-length.Div(length, step).Int64(), 0) == rows // the division rounds down
}

// isDefaultIndex reports whether the node is a range that only counts rows from 0, and so says nothing of them.
func (n *node) isDefaultIndex() bool {
	return n.index != nil && jsonText(n.index.Name) == "" && n.index.Start == 0 && n.index.Step == 1
}

// asColumn names the column as pyarrow does: after the index, unless that has no name or its name is taken.
func (r *rangeIndex) asColumn(others []*node) *node {
	name := jsonText(r.Name)
	// DuckDB and Spark ignore the case of names.
	isTaken := func(n *node) bool { return strings.EqualFold(n.element.Name, name) }
	for level := 0; name == "" || slices.ContainsFunc(others, isTaken); level++ {
		name = fmt.Sprintf("__index_level_%d__", level)
	}
	column := NewColumn(name, Integer)
	return &node{element: column.element, column: column, index: r}
}

// labels returns a chunk with those of the group's rows.
func (g *Group) labels(leaf *node) Chunk {
	first := g.file.firstRows[g.index]
	var b Builder
	b.Reset(leaf.column, &g.chunks[0].Chunk)
	for row, isKept := range g.isKept {
		if isKept {
			b.AddInteger(leaf.index.Start + (first+int64(row))*leaf.index.Step)
		}
	}
	return b.Finish()
}

// mergePandas takes the metadata of files whose columns merge. Either may be nil.
func mergePandas(earlier, later *pandasMetadata) *pandasMetadata {
	if earlier == nil || later == nil {
		return cmp.Or(earlier, later)
	}
	if earlier.rangeIndex() != nil && later.rangeIndex() == nil {
		earlier, later = later, earlier // the range has joined the column that the other names
	}
	merged := *earlier
	if !bytes.Equal(earlier.Attributes, later.Attributes) {
		merged.Attributes = nil
	}
	others := map[string]pandasColumn{}
	for _, c := range later.Columns {
		others[c.field()] = c
	}
	merged.Columns = slices.Clone(earlier.Columns)
	for i := range merged.Columns {
		c := &merged.Columns[i]
		// A type such as Int64 has room for NULL, whereas int64 would become a float beside one.
		other, isKnown := others[c.field()]
		if isKnown && (c.PandasType == "empty" || strings.IndexFunc(other.NumpyType, unicode.IsUpper) == 0 || other.NumpyType == "boolean") {
			c.PandasType, c.NumpyType, c.Metadata = other.PandasType, other.NumpyType, other.Metadata
		}
	}
	return &merged
}

// mendIndex makes a range true of so many rows, or else names the column that has taken its place.
func (p *pandasMetadata) mendIndex(column *node, rows int64, hasSameRows bool) {
	switch old := p.rangeIndex(); {
	case column != nil:
		name := toJSON(column.element.Name)
		p.IndexColumns = []json.RawMessage{name}
		p.Columns = slices.DeleteFunc(p.Columns, func(c pandasColumn) bool { return c.field() == column.element.Name })
		p.Columns = append(p.Columns, pandasColumn{Name: column.index.Name, FieldName: name, PandasType: "int64", NumpyType: "int64"})
	case old != nil && !hasSameRows:
		p.IndexColumns = []json.RawMessage{toJSON(rangeIndex{Kind: "range", Stop: rows, Step: 1})}
	}
}

// addColumns makes all labels text, since pandas would turn the new ones into the type of the old.
func (p *pandasMetadata) addColumns(added []*Column) {
	for i := range p.ColumnIndexes {
		if level := &p.ColumnIndexes[i]; len(added) > 0 && level.PandasType != "unicode" {
			level.becomeText()
		}
	}
	for _, c := range added {
		label := c.Name
		if levels := len(p.ColumnIndexes); levels > 1 {
			label = "(" + strconv.Quote(label) + strings.Repeat(", ''", levels-1) + ")" // a tuple in Python
		}
		pandasType := map[Kind]string{Text: "unicode", Integer: "int64", Boolean: "bool"}[c.Kind()]
		numpyType := map[Kind]string{Text: "object", Integer: "int64", Boolean: "bool"}[c.Kind()]
		p.Columns = append(p.Columns, pandasColumn{Name: toJSON(label), FieldName: toJSON(c.Name), PandasType: pandasType, NumpyType: numpyType})
	}
}

// mendCategories takes what was written to a column, and its field in Arrow's schema.
func (p *pandasMetadata) mendCategories(field *arrowField, count int32) {
	for i := range p.Columns {
		switch c := &p.Columns[i]; {
		case c.PandasType != "categorical", c.field() != field.name:
		case !field.isCategorical():
			c.PandasType, c.NumpyType, c.Metadata = "object", "object", nil
		default:
			c.NumpyType = fmt.Sprint("int", field.indexType.parameters[0])
			c.Metadata = jsonObject{"num_categories": toJSON(count), "ordered": toJSON(field.isOrdered)}
		}
	}
}
