package parquetfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// Column is an innermost one, which holds values.
type Column struct {
	// Path has the names from the outermost in, and Name joins them with dots. A list's
	// own inner names, such as "list.element", are not in Name.
	Path []string
	Name string
	// Number is that of the outermost column that it lies in, from 1.
	Number int

	index   int
	element element
	// arrow is nil unless the file has Arrow's schema.
	arrow *arrowField
	// A value is present if its definition level is maxDefinition, and starts a row if its
	// repetition level is 0.
	maxDefinition, maxRepetition byte
}

// Kind is what a column's values mean, as far as that matters here.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Text
	Boolean
	Integer
	Unsigned
	Real
	// Null is that of a column in which a writer saw no value.
	Null
)

// columnsOf walks the schema.
func columnsOf(schema []element) ([]*Column, error) {
	if len(schema) == 0 {
		return nil, errors.New("it has no schema")
	}
	w := schemaWalk{rest: schema[1:]}
	for number := range int(schema[0].Children.V) {
		if err := w.walk(Column{Number: number + 1}, 0); err != nil {
			return nil, err
		}
	}
	if len(w.rest) > 0 {
		return nil, errNoTree
	}
	return w.columns, nil
}

const deepest = 100

var errNoTree = errors.New("its schema is no tree, or is more than 100 levels deep")

type schemaWalk struct {
	rest    []element
	columns []*Column
}

// walk takes the next element and its children; c describes its parent. The next unnamed
// levels are a list's inner ones, which are left out of Name.
func (w *schemaWalk) walk(c Column, unnamed int) error {
	if len(w.rest) == 0 || len(c.Path) == deepest {
		return errNoTree
	}
	c.element = w.rest[0]
	w.rest = w.rest[1:]
	c.Path = append(slices.Clip(c.Path), c.element.Name)
	switch {
	case len(c.Path) == 1:
		c.Name = c.element.Name
	case unnamed == 0:
		c.Name += "." + c.element.Name
	}
	if c.element.Repetition.V != format.Required {
		c.maxDefinition++
	}
	if c.element.Repetition.V == format.Repeated {
		c.maxRepetition++
	}
	if c.element.isLeaf() {
		c.index = len(w.columns)
		w.columns = append(w.columns, &c)
		return nil
	}
	unnamed = max(unnamed-1, 0)
	if c.element.Children.V > 1 {
		unnamed = 0
	} else if c.element.annotation() == "LIST" {
		unnamed = 2
	}
	for range c.element.Children.V {
		if err := w.walk(c, unnamed); err != nil {
			return err
		}
	}
	return nil
}

func (e *element) isLeaf() bool { return e.Children.V == 0 && e.Type.Valid }

// IsInList reports whether a row may have several values in the column.
func (c *Column) IsInList() bool { return c.maxRepetition > 0 }

// width is the number of bytes in each value, or 0 if they vary. A boolean takes a byte here.
func (c *Column) width() int {
	switch c.element.Type.V {
	case format.Boolean:
		return 1
	case format.Int32, format.Float:
		return 4
	case format.Int64, format.Double:
		return 8
	case format.Int96:
		return 12
	case format.FixedLenByteArray:
		return int(c.element.Length.V)
	default:
		return 0
	}
}

func (c *Column) corrupt(err error) error {
	if errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("the column %.60q has %w", c.Name, err)
	}
	return fmt.Errorf("the column %.60q is corrupt: %w", c.Name, err)
}
