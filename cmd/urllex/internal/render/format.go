// Package render writes the fields of a URL as a line of JSON Lines, CSV or TSV,
// or by a template, or adds them to the record that holds the URL.
package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
)

// Formats are the names of the formats.
var Formats = []string{"jsonl", "csv", "tsv"}

// Format says what a line holds. It never changes; a [Writer] does the writing.
type Format struct {
	style   style
	columns []column
	end     string
}

// column is a field and the text that goes before it.
type column struct {
	before string
	field.Field
}

// NewFormat returns one of [Formats], with the named fields or else its default ones.
func NewFormat(name string, fieldNames []string) (*Format, error) {
	fields, err := lookUp(fieldNames)
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(name) {
	case "jsonl":
		return newJSON(fields), nil
	case "csv":
		return newTable(fields, ",", `",;`), nil // some locales split CSV at semicolons
	case "tsv":
		return newTable(fields, "\t", `"`), nil
	}
	return nil, fmt.Errorf("there is no format %q; the formats are %s", name, strings.Join(Formats, ", "))
}

func lookUp(names []string) (fields []field.Field, err error) {
	for _, name := range names {
		found, err := field.Lookup(name)
		if err != nil {
			return nil, err
		}
		fields = append(fields, found)
	}
	return fields, nil
}

func newJSON(fields []field.Field) *Format {
	f := &Format{style: style{notation: asJSON, omitsAbsent: true}, end: "}\n"}
	if fields == nil {
		fields = field.Defaults(field.InJSON)
	}
	for _, one := range fields {
		key := string(escape.AppendJSON(nil, one.Name))
		f.columns = append(f.columns, column{"," + key + ":", one})
	}
	return f
}

func newTable(fields []field.Field, delimiter, special string) *Format {
	f := &Format{style: style{notation: asCell, special: special}, end: "\n"}
	if fields == nil {
		fields = field.Defaults(field.InAllFormats)
	}
	for _, one := range fields {
		f.columns = append(f.columns, column{delimiter, one})
	}
	f.columns[0].before = ""
	return f
}

// NewKeys returns a format with no line ends, which puts a separator between the
// values and some text for one that is absent. It writes no other control bytes.
func NewKeys(fieldNames []string, separator, absent string) (*Format, error) {
	fields, err := lookUp(fieldNames)
	if err != nil {
		return nil, err
	}
	f := &Format{style: style{notation: asText, absent: absent}}
	for _, one := range fields {
		if f.Has(one.Name) {
			return nil, fmt.Errorf("the field %q is named twice", one.Name)
		}
		f.columns = append(f.columns, column{separator, one})
	}
	f.columns[0].before = ""
	return f, nil
}

var templateEscapes = map[string]string{"{{": "{", "}}": "}", `\t`: "\t", `\n`: "\n", `\\`: `\`}

// NewTemplate returns a format that fills in each {field}. Doubled braces stand
// for themselves, and \t, \n and \\ for a tab, a line feed and a backslash.
func NewTemplate(template string) (*Format, error) {
	f := &Format{}
	literal := ""
	for template != "" {
		if escaped, ok := templateEscapes[template[:min(2, len(template))]]; ok {
			literal += escaped
			template = template[2:]
			continue
		}
		if template[0] != '{' {
			literal += template[:1]
			template = template[1:]
			continue
		}
		name, rest, closed := strings.Cut(template[1:], "}")
		if !closed {
			return nil, errors.New("a { in the template is not closed; write {{ for a brace")
		}
		found, err := field.Lookup(name)
		if err != nil {
			return nil, err
		}
		f.columns = append(f.columns, column{literal, found})
		literal = ""
		template = rest
	}
	f.end = literal + "\n"
	return f, nil
}

// Header returns a table's first line, and nothing for the other formats.
func (f *Format) Header() (header []byte) {
	if f.style.notation != asCell {
		return nil
	}
	for _, c := range f.columns {
		header = append(header, c.before...)
		header = escape.Doubled.AppendCell(header, escape.AppendText(nil, c.Name), f.style.special, false)
	}
	return append(header, f.end...)
}

// Fields returns those that the format prints.
func (f *Format) Fields() (fields []field.Field) {
	for _, c := range f.columns {
		fields = append(fields, c.Field)
	}
	return fields
}

// Has reports whether the format prints a field.
func (f *Format) Has(name string) bool {
	return slices.ContainsFunc(f.columns, func(c column) bool { return c.Name == name })
}

// BindCells asks for the index of each cell that is printed. It must come before any writer.
func (f *Format) BindCells(indexOf func(name string) int) {
	for i, c := range f.columns {
		if c.Cell != "" {
			f.columns[i].CellIndex = indexOf(c.Cell)
		}
	}
}

// KeepCellsRaw turns off the guard against formulas. It must come before any writer.
func (f *Format) KeepCellsRaw() { f.style.rawCells = true }
