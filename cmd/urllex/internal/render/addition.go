package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
)

// Addition is the fields that are added to each record. It never changes; an
// [Adder] does the writing.
type Addition struct {
	fields []field.Field
	// names have the prefix, and are safe to show.
	names []string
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

// Adder writes added fields as the files of one shape write their own values. It
// serves one goroutine.
type Adder struct {
	style     record.Style
	delimiter byte
	columns   []column
	names     []string
	// absent stands for a field that does not apply.
	absent string
	// special holds the bytes for which a value is quoted or escaped, and harmless
	// those that need no care at all.
	special  string
	harmless *search.Set
	// takesPlain is set if what a field's ReadPlain gives can be written as it is.
	takesPlain bool
	cell       []byte
}

// NewAdder returns an Adder for records of a shape.
func (a *Addition) NewAdder(shape *record.Shape) *Adder {
	w := &Adder{style: shape.Style, delimiter: shape.Delimiter}
	switch shape.Style {
	case record.Columns, record.OneColumn:
		w.special = `"` + string(shape.Delimiter)
		if shape.Delimiter != '\t' {
			w.special += ",;" // at which a spreadsheet may split the row all the same
		}
	case record.Object:
		w.delimiter = ','
		w.absent = "null"
	case record.W3C, record.Zeek:
		w.special = `"\ ` + string(shape.Delimiter)
		w.absent = "-"
	case record.Pairs:
		w.delimiter = ' '
		w.special = `"\ =`
	case record.Words:
		w.delimiter = ' '
		w.special = `"\`
		w.absent = `"-"`
	}
	w.harmless = search.NewSet(func(b byte) bool { return b > ' ' && b < 0x7f && strings.IndexByte(w.special, b) < 0 })
	isInNames := text.IsLetter(w.delimiter) || text.IsDigit(w.delimiter) || strings.IndexByte("-._", w.delimiter) >= 0
	w.takesPlain = (shape.Style == record.Columns || shape.Style == record.OneColumn) && !isInNames
	for i, name := range a.names {
		before := []byte{w.delimiter}
		switch shape.Style {
		case record.Object:
			before = append(escape.AppendJSON(before, name), ':')
		case record.Pairs:
			name = string(w.appendEscaped(nil, name))
			before = append(before, name+"="...)
		case record.W3C, record.Zeek:
			name = string(w.appendEscaped(nil, name))
		case record.Columns, record.OneColumn, record.Words:
		}
		w.names = append(w.names, name)
		w.columns = append(w.columns, column{string(before), a.fields[i]})
	}
	return w
}

// Suits reports whether the Adder also serves for another shape.
func (w *Adder) Suits(shape *record.Shape) bool {
	return shape.Style == w.style && (shape.Delimiter == w.delimiter || shape.Delimiter == 0)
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

var zeekTypes = map[string]string{"valid": "bool", "line": "count", "col": "count", "offset": "count", "effective_port": "port"}

// AppendTypes appends what Zeek's #types directive gains.
func (w *Adder) AppendTypes(dst []byte) []byte {
	for _, c := range w.columns {
		name, isKnown := zeekTypes[c.Name]
		if !isKnown {
			name = "string"
		}
		dst = append(append(dst, w.delimiter), name...)
	}
	return dst
}

// AppendPadding appends a cell that a short row lacks.
func (w *Adder) AppendPadding(dst []byte) []byte {
	return append(append(dst, w.delimiter), w.absent...)
}

// Append appends the fields of a URL, each after a delimiter.
func (w *Adder) Append(dst []byte, s *field.Subject) []byte {
	takesPlain := w.takesPlain && s.Verdict.Passed()
	for i := range w.columns {
		c := &w.columns[i]
		dst = c.appendBefore(dst)
		if takesPlain && c.ReadPlain != nil {
			if plain, ok := c.ReadPlain(s.URL); ok && (plain == "" || !escape.StartsFormula(plain[0])) {
				dst = append(dst, plain...)
				continue
			}
		}
		dst = w.appendValue(dst, c.Get(s))
	}
	return dst
}

// AppendEmpty is [Adder.Append] for a record with no URL, which has only a place.
func (w *Adder) AppendEmpty(dst []byte, file string, line int) []byte {
	for i := range w.columns {
		c := &w.columns[i]
		var value field.Value
		switch c.Name {
		case "file":
			value = field.Value{Kind: field.Text, Text: file}
		case "line":
			value = field.Value{Kind: field.Number, Number: line}
		}
		dst = w.appendValue(c.appendBefore(dst), value)
	}
	return dst
}

func (c *column) appendBefore(dst []byte) []byte {
	if len(c.before) == 1 { // a copy is a call
		return append(dst, c.before[0])
	}
	return append(dst, c.before...)
}

func (w *Adder) appendValue(dst []byte, value field.Value) []byte {
	switch {
	case value.Kind == field.Absent:
		return append(dst, w.absent...)
	case w.style == record.Object && value.Kind == field.Text:
		return escape.AppendJSON(dst, value.Text)
	case w.style == record.Object:
		return value.Append(dst)
	case value.Kind == field.Number:
		var room [20]byte
		return w.appendText(dst, text.View(value.Append(room[:0])))
	case w.style == record.Zeek && value.Kind == field.JSON && value.Text == "true":
		return append(dst, 'T')
	case w.style == record.Zeek && value.Kind == field.JSON && value.Text == "false":
		return append(dst, 'F')
	}
	return w.appendText(dst, value.Text)
}

// appendText appends a value in any style but JSON's.
func (w *Adder) appendText(dst []byte, value string) []byte {
	isHarmless := value != "" && !escape.StartsFormula(value[0]) && w.harmless.Skip(value, 0, search.Vector) == len(value)
	switch {
	case w.style == record.Words:
		dst = w.appendEscaped(append(dst, '"'), value)
		return append(dst, '"')
	case isHarmless:
		return append(dst, value...)
	case w.style == record.Pairs:
		w.cell = escape.AppendText(w.cell[:0], value)
		return escape.AppendJSON(dst, text.View(w.cell))
	case w.style == record.Columns || w.style == record.OneColumn:
		w.cell = escape.AppendText(w.cell[:0], value)
		return escape.AppendCell(dst, w.cell, w.special)
	case value == "" && w.style == record.Zeek:
		return append(dst, "(empty)"...)
	case value == "":
		return append(dst, w.absent...)
	case escape.StartsFormula(value[0]):
		dst = append(dst, '\'')
	}
	return w.appendEscaped(dst, value)
}

// appendEscaped writes the special bytes as %HH too, for a log that cannot quote them.
func (w *Adder) appendEscaped(dst []byte, value string) []byte {
	for {
		n := strings.IndexAny(value, w.special)
		if n < 0 {
			return escape.AppendText(dst, value)
		}
		dst = escape.AppendText(dst, value[:n])
		dst = text.AppendEscape(dst, value[n])
		value = value[n+1:]
	}
}
