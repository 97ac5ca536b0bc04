// Package render writes judged URLs as JSON Lines, CSV, TSV or by a template,
// with their secrets hidden and their text made safe for the format.
package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Formats are the names of the formats.
var Formats = []string{"jsonl", "csv", "tsv"}

type style uint8

const (
	styleJSON style = iota
	styleTable
	styleTemplate
)

// Format writes a view as one line. It is safe for concurrent use.
type Format struct {
	style   style
	columns []column
	end     string
	// The commonest formats have shortcuts.
	isDefaultJSON, isURLAlone bool
}

// column is a field and the text that goes before it.
type column struct {
	before string
	field
}

// NewFormat returns one of [Formats], with the named fields or else its default ones.
func NewFormat(name string, fieldNames []string) (*Format, error) {
	f := &Format{style: styleTable, end: "\n"}
	delimiter, isTable := map[string]string{"csv": ",", "tsv": "\t"}[strings.ToLower(name)]
	switch {
	case isTable && fieldNames == nil:
		fieldNames = defaultTableFields
	case isTable:
	case !strings.EqualFold(name, "jsonl"):
		return nil, fmt.Errorf("there is no format %q; the formats are %s", name, strings.Join(Formats, ", "))
	default:
		if f.style, f.end = styleJSON, "}\n"; fieldNames == nil {
			fieldNames, f.isDefaultJSON = FieldNames()[:defaultJSONFields], true
		}
	}
	for i, fieldName := range fieldNames {
		found, err := lookupField(fieldName)
		if err != nil {
			return nil, err
		}
		c := column{field: found}
		if !isTable {
			c.before = string(appendJSONString(nil, found.name)) + ":"
		} else if i > 0 {
			c.before = delimiter
		}
		f.columns = append(f.columns, c)
	}
	return f, nil
}

// NewTemplate returns a format that fills in each {field}. Doubled braces stand
// for themselves, and \t, \n and \\ for a tab, a line feed and a backslash.
func NewTemplate(template string) (*Format, error) {
	f := &Format{style: styleTemplate, isURLAlone: template == "{url}"}
	escapes := map[string]string{"{{": "{", "}}": "}", `\t`: "\t", `\n`: "\n", `\\`: `\`}
	for template != "" {
		if escaped, ok := escapes[template[:min(2, len(template))]]; ok {
			f.end, template = f.end+escaped, template[2:]
			continue
		}
		if template[0] != '{' {
			f.end, template = f.end+template[:1], template[1:]
			continue
		}
		name, rest, closed := strings.Cut(template[1:], "}")
		if !closed {
			return nil, errors.New("a { in the template is not closed; write {{ for a brace")
		}
		found, err := lookupField(name)
		if err != nil {
			return nil, err
		}
		f.columns, f.end, template = append(f.columns, column{f.end, found}), "", rest
	}
	f.end += "\n"
	return f, nil
}

// Header returns a table's first line, and nothing for the other formats.
func (f *Format) Header() (header []byte) {
	if f.style != styleTable {
		return nil
	}
	for _, c := range f.columns {
		header = appendCell(append(header, c.before...), AppendText(nil, c.name))
	}
	return append(header, f.end...)
}

// Append appends the line for a view.
func (f *Format) Append(dst []byte, v *View) []byte {
	if f.isURLAlone && v.isDull && len(v.secrets) == 0 {
		return append(append(dst, v.src...), '\n')
	}
	if f.style == styleJSON {
		return f.appendJSON(dst, v)
	}
	start := len(dst)
	for _, c := range f.columns {
		value, _ := c.get(v)
		if dst = append(dst, c.before...); f.style == styleTemplate {
			dst = AppendText(dst, value)
		} else {
			v.cell = AppendText(v.cell[:0], value)
			dst = appendCell(dst, v.cell)
		}
	}
	if f.style == styleTable && len(dst) == start {
		dst = append(dst, `""`...) // readers skip a blank line
	}
	return append(dst, f.end...)
}

func (f *Format) appendJSON(dst []byte, v *View) []byte {
	opener := byte('{')
	for i := range f.columns {
		value, kind := f.columns[i].get(v)
		if kind == absent {
			continue
		}
		dst, opener = append(append(dst, opener), f.columns[i].before...), ','
		if kind == quoted {
			dst = appendJSONString(dst, value)
		} else {
			dst = append(dst, value...)
		}
	}
	if opener == '{' {
		dst = append(dst, opener)
	}
	return append(dst, f.end...)
}

// Has reports whether the format prints a field.
func (f *Format) Has(name string) bool {
	return slices.ContainsFunc(f.columns, func(c column) bool { return c.name == name })
}
