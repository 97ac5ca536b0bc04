package parquet

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
)

func (s *source) findColumns(names []string) error {
	if len(names) == 0 {
		return errors.New("this is a Parquet file; name the column of its URLs with --column; " + s.listTextColumns())
	}
	var named []*parquetfile.Column
	s.takesAll = s.options.Need == format.EveryByte && slices.Contains(names, format.AllColumns)
	for _, name := range names {
		if s.takesAll && name == format.AllColumns {
			continue
		}
		column, err := s.find(name)
		if err != nil {
			return err
		}
		if !isText(column) && column.Kind() != parquetfile.Null {
			return fmt.Errorf("the column %.60q is no text, but %s; %s", column.Name, column.TypeName(), s.listTextColumns())
		}
		named = append(named, column)
	}
	s.urls = s.columnsThat(func(c *parquetfile.Column) bool { return slices.Contains(named, c) || s.takesAll && isText(c) })
	s.guessed = s.columnsThat(func(c *parquetfile.Column) bool {
		return s.takesAll && (c.IsBareBytes() || c.IsFixedBytes()) && !slices.Contains(named, c)
	})
	for _, cell := range s.options.Cells {
		column, err := s.findCell(cell)
		if err != nil {
			return fmt.Errorf("%s: %w", cell.Flag, err)
		}
		s.cells = append(s.cells, column)
	}
	return nil
}

func (s *source) findCell(cell format.CellName) (*parquetfile.Column, error) {
	column, err := s.find(cell.Name)
	switch {
	case err != nil:
		return nil, err
	case cell.IsOther && len(s.urls) == 1 && column == s.urls[0]:
		return nil, errors.New("that is the column of the links themselves")
	case column.IsInList():
		return nil, fmt.Errorf("the column %.60q lies in a list, so a row may have several values", column.Name)
	case column.Kind() == parquetfile.Other:
		return nil, fmt.Errorf("the column %.60q is %s, and not text, a plain number or a boolean", column.Name, column.TypeName())
	}
	return column, nil
}

// find takes a name, at best in its own letter case, or the number of an outermost column.
func (s *source) find(name string) (*parquetfile.Column, error) {
	number, _ := strconv.Atoi(name) // 0 is no column's
	for _, isMeant := range []func(*parquetfile.Column) bool{
		func(c *parquetfile.Column) bool { return c.Name == name || strings.Join(c.Path, ".") == name },
		func(c *parquetfile.Column) bool {
			return format.IsSameName(c.Name, name)
		},
		func(c *parquetfile.Column) bool { return c.Number == number },
	} {
		switch found := s.columnsThat(isMeant); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return nil, fmt.Errorf("%q could be any of the columns %s", name, listNames(found))
		}
	}
	inside := s.columnsThat(func(c *parquetfile.Column) bool { return strings.HasPrefix(c.Name, name+".") })
	if len(inside) > 0 {
		return nil, fmt.Errorf("the column %q is no text, but holds others: %s", name, listNames(inside))
	}
	return nil, fmt.Errorf("there is no column %q; the columns are %s", name, listNames(s.file.Columns))
}

func (s *source) columnsThat(fit func(*parquetfile.Column) bool) []*parquetfile.Column {
	return slices.DeleteFunc(slices.Clone(s.file.Columns), func(c *parquetfile.Column) bool { return !fit(c) })
}

func isText(c *parquetfile.Column) bool { return c.Kind() == parquetfile.Text || c.IsFixedBytes() }

func (s *source) listTextColumns() string {
	texts := s.columnsThat(isText)
	if len(texts) == 0 {
		return "the file has no column of text"
	}
	return "the columns of text are " + listNames(texts)
}

func listNames(columns []*parquetfile.Column) string {
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return format.ListNames(names)
}
