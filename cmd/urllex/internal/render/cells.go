package render

import (
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
)

// AddedColumns returns the named fields, whose headings start with a prefix.
func AddedColumns(fieldNames []string, prefix string) (columns []record.AddedColumn, err error) {
	fields, err := lookUp(fieldNames)
	if err != nil {
		return nil, err
	}
	for _, one := range fields {
		heading := escape.Text(prefix + one.Name)
		if slices.ContainsFunc(columns, func(c record.AddedColumn) bool { return c.Heading == heading }) {
			return nil, fmt.Errorf("the field %q is named twice", one.Name)
		}
		columns = append(columns, record.AddedColumn{Field: one, Heading: heading})
	}
	return columns, nil
}

// CellWriter writes added values as the files of one shape write their own, each after a
// delimiter. It serves one goroutine.
type CellWriter struct {
	*joiner

	columns    []column
	shapeStyle record.Style
	delimiter  byte
	names      []string
}

// styleOf returns how the files of a shape write values, and what parts those.
func styleOf(shape *record.Shape) (s style, delimiter byte) {
	own := string(shape.Delimiter)
	switch shape.Style {
	case record.Object:
		return style{notation: asJSON, absent: "null"}, ','
	case record.Pairs:
		return style{notation: asPair, special: `"\ =`}, ' '
	case record.Words:
		return style{notation: asWord, special: `"\`, absent: `"-"`}, ' '
	case record.W3C:
		return style{notation: asW3C, special: `"\ ` + own, absent: "-"}, shape.Delimiter
	case record.Zeek:
		return style{notation: asZeek, special: `"\ ` + own, absent: "-"}, shape.Delimiter
	case record.Unquoted:
		return style{notation: asBareCell, special: own}, shape.Delimiter
	case record.Columns, record.OneColumn:
	}
	if shape.Delimiter != '\t' {
		own += ",;" // at which a spreadsheet may split the row all the same
	}
	return style{notation: asCell, special: `"` + own, quoting: shape.Quoting}, shape.Delimiter
}

// NewCellWriter returns a CellWriter for records of a shape.
func NewCellWriter(added []record.AddedColumn, shape *record.Shape, rawCells bool) *CellWriter {
	own, delimiter := styleOf(shape)
	own.rawCells = rawCells
	w := &CellWriter{shapeStyle: shape.Style, delimiter: delimiter}
	names := newEncoder(&own)
	for _, c := range added {
		before, name := []byte{delimiter}, c.Heading
		switch own.notation {
		case asJSON:
			before = append(escape.AppendJSON(before, name), ':')
		case asPair:
			name = string(names.appendEscaped(nil, name))
			before = append(before, name+"="...)
		case asW3C, asZeek:
			name = string(names.appendEscaped(nil, name))
		default:
		}
		w.names = append(w.names, name)
		w.columns = append(w.columns, column{string(before), c.Field})
	}
	w.joiner = newJoiner(&own, w.columns, "")
	return w
}

// Begin must come before the records of a batch are written.
func (w *CellWriter) Begin(b *record.Batch) { w.prepare(&b.Added) }

// Append appends the added values of a record.
func (w *CellWriter) Append(dst []byte, row record.Row) []byte {
	return w.appendRows(dst, []record.Row{row})
}

// Suits reports whether the CellWriter also serves for another shape.
func (w *CellWriter) Suits(shape *record.Shape) bool {
	return shape.Style == w.shapeStyle && shape.Quoting == w.quoting && (shape.Delimiter == w.delimiter || shape.Delimiter == 0)
}

// Names returns the names of the added fields, as a reader of the output sees them.
func (w *CellWriter) Names() []string { return w.names }

// AppendNames appends the cells that a header gains, each after a separator.
func (w *CellWriter) AppendNames(dst []byte, separator byte) []byte {
	for _, name := range w.names {
		dst = w.appendText(append(dst, separator), name)
	}
	return dst
}

var zeekTypes = map[field.Type]string{field.TextType: "string", field.ObjectType: "string", field.IntegerType: "count", field.BooleanType: "bool"}

// AppendTypes appends what Zeek's #types directive gains.
func (w *CellWriter) AppendTypes(dst []byte) []byte {
	for _, c := range w.columns {
		name := zeekTypes[c.Type]
		if c.Name == "effective_port" {
			name = "port"
		}
		dst = append(append(dst, w.delimiter), name...)
	}
	return dst
}

// AppendPadding appends a cell that a short row lacks.
func (w *CellWriter) AppendPadding(dst []byte) []byte {
	return append(append(dst, w.delimiter), w.absent...)
}
