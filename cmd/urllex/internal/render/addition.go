package render

import (
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Addition is the fields that are added to each record. It never changes; an
// [Adder] does the writing.
type Addition struct {
	// RawCells turns off the guard against formulas.
	RawCells bool

	fields []field.Field
	// names have the prefix, and are safe to show.
	names []string
	cells cellIndexes
}

// NewAddition returns the named fields, whose names in the output start with a prefix.
func NewAddition(fieldNames []string, prefix string) (*Addition, error) {
	fields, err := lookUp(fieldNames)
	if err != nil {
		return nil, err
	}
	a := &Addition{fields: fields}
	for _, one := range fields {
		name := escape.Text(prefix + one.Name)
		if slices.Contains(a.names, name) {
			return nil, fmt.Errorf("the field %q is named twice", one.Name)
		}
		a.names = append(a.names, name)
	}
	return a, nil
}

// Has reports whether a field is added.
func (a *Addition) Has(name string) bool {
	return slices.ContainsFunc(a.fields, func(f field.Field) bool { return f.Name == name })
}

// Adder writes added fields as the files of one shape write their own values, each
// after a delimiter. It serves one goroutine.
type Adder struct {
	*Writer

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
	return style{notation: asCell, special: `"` + own}, shape.Delimiter
}

// NewAdder returns an Adder for records of a shape.
func (a *Addition) NewAdder(shape *record.Shape, show masked.Options) *Adder {
	w := &Adder{shapeStyle: shape.Style}
	f := &Format{cells: a.cells}
	f.style, w.delimiter = styleOf(shape)
	f.style.rawCells = a.RawCells
	names := encoder{style: &f.style}
	for i, name := range a.names {
		before := []byte{w.delimiter}
		switch f.style.notation {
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
		f.columns = append(f.columns, column{string(before), a.fields[i]})
	}
	w.Writer = f.NewWriter(show)
	return w
}

// Suits reports whether the Adder also serves for another shape.
func (w *Adder) Suits(shape *record.Shape) bool {
	return shape.Style == w.shapeStyle && (shape.Delimiter == w.delimiter || shape.Delimiter == 0)
}

// Names returns the names of the added fields, as a reader of the output sees them.
func (w *Adder) Names() []string { return w.names }

// AppendNames appends the cells that a header gains, each after a separator.
func (w *Adder) AppendNames(dst []byte, separator byte) []byte {
	for _, name := range w.names {
		dst = w.appendText(append(dst, separator), name)
	}
	return dst
}

var zeekTypes = map[field.Type]string{field.TextType: "string", field.IntegerType: "count", field.TruthType: "bool"}

// AppendTypes appends what Zeek's #types directive gains.
func (w *Adder) AppendTypes(dst []byte) []byte {
	for _, c := range w.format.columns {
		name := zeekTypes[c.Type]
		if c.Name == "effective_port" {
			name = "port"
		}
		dst = append(append(dst, w.delimiter), name...)
	}
	return dst
}

// AppendPadding appends a cell that a short row lacks.
func (w *Adder) AppendPadding(dst []byte) []byte {
	return append(append(dst, w.delimiter), w.absent...)
}

// AppendEmpty is [Writer.Append] for a record with no URL, which has only a place and cells.
func (w *Adder) AppendEmpty(dst []byte, b *record.Batch, row record.Row) []byte {
	w.cells.row = row
	for _, c := range w.format.columns {
		dst = w.appendValue(append(dst, c.before...), w.withoutURL(&c.Field, b, row))
	}
	return dst
}
