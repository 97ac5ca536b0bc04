package source

// What a job that rewrites cells needs of a table and of JSON Lines: where each
// URL is written, the base beside it, and the records that have no URL.

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
)

// addEmpty counts a row or an object that holds no URL.
func (r *Reader) addEmpty(o *Options, raw []byte, line int) {
	r.addEmptyRow(o, raw, line, record.Slot{})
}

// addEmptyRow is [Reader.addEmpty] for a row that may be short or wide.
func (r *Reader) addEmptyRow(o *Options, raw []byte, line int, slot record.Slot) {
	r.addAside(raw, line, slot)
	r.Unlisted.Empty++
	r.chooseEmpty(o, raw)
	if o.Rewrites {
		r.AddStretch(raw)
	}
}

// findBase returns the index of the column that Base names.
func (s *tableSource) findBase(header []byte) (column int, err error) {
	var names []string
	switch {
	case s.hasDirectives:
		names, _ = directiveNames(string(header))
	case header != nil:
		names = splitCells(string(header), s.delimiter)
	}
	base := Table{Column: s.Base}
	column = slices.IndexFunc(names, base.isColumn)
	switch number, isNumber := base.number(); {
	case isNumber && number >= 1 && number <= s.width:
		column = number - 1
	case column >= 0:
		err = base.refuseTwins(names[column+1:])
	case names == nil:
		return 0, fmt.Errorf("there is no header, so give a number from 1 to %d", s.width)
	default:
		return 0, fmt.Errorf("there is no column %q; the columns are %s", s.Base, listNames(names))
	}
	if err == nil && column == s.column {
		err = errors.New("that is the column of the links themselves")
	}
	return column, err
}

// locate sets the Cell and the Base of a record whose row has just been read, at start.
func (s *tableSource) locate(r *Reader, added *record.Record, rows *rowReader, start int) {
	s.locateCell(added, rows.cells[s.column], rows.data, start)
	if s.Base != "" && s.baseColumn < len(rows.cells) {
		base, _ := r.valueOf(rows.cells[s.baseColumn].trim(rows.data), rows.data)
		added.Base = text.View(base)
	}
}

// locateCell is [tableSource.locate] for a record with no base.
func (s *tableSource) locateCell(added *record.Record, c cell, data []byte, start int) {
	added.Cell = record.Cell{Quoting: record.Quoted, Delimiter: s.delimiter}
	if !c.quoted {
		added.Cell.Quoting = record.Unquoted
		c.end = c.start + len(bytes.TrimRight(data[c.start:c.end], "\r\n"))
	}
	if s.delimiter == noDelimiter {
		added.Cell.Delimiter = ',' // as other programs will read the file
	}
	added.Cell.Start = int32(c.start - start)
	added.Cell.End = int32(c.end - start)
	added.Base = ""
}

// locate sets the Cell and the Base of a record whose URL is a string of its line.
func (s *jsonSource) locate(added *record.Record, value jsonString) {
	added.Cell = record.Cell{Start: int32(value.start), End: int32(value.end), Quoting: record.JSONString}
	added.Base = ""
	if s.Base == "" {
		return
	}
	base := getField(added.Raw, s.Base, s.nestedBase)
	added.Base = strings.TrimSpace(base.String())
	if base.Exists() && !s.foundBase.Load() {
		s.foundBase.Store(true)
	}
}

// baseNote tells of a base field that may be a mistake. It is no error, as
// objects need not have all their fields.
func (s *jsonSource) baseNote() string {
	if s.Base == "" || s.foundBase.Load() || !s.found.Load() {
		return ""
	}
	return fmt.Sprintf("--base-column: no line with a link has the field %q", s.Base)
}
