// Package table reads CSV and TSV files, with URLs in one column.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/tablerow"
)

// Format is a [format.Format].
type Format struct {
	format.Options

	// Column is a name, or a number from 1.
	Column string
	// MoreColumns hold values too, for a job that needs every byte. Any of the columns may then be [format.AllColumns].
	MoreColumns []string
	// Delimiter is 0 if it is to be found out.
	Delimiter byte
	Quotes    Quotes
}

// Open implements [format.Format].
func (t *Format) Open(f *input.File) (format.Source, format.Head, error) {
	f.CountLines() // for the notes on odd rows
	skipped := t.Skip(f)
	found, head, err := t.readLayout(f)
	head.Skipped += skipped
	if err != nil {
		return nil, head, jsonl.AdviseOnTable(err, f)
	}
	head.Unreadable = fmt.Sprintf("rows with a stray quote, with other than %d cells, or over --max-line", found.width)
	s := &source{Options: t.Options, layout: found, quoting: t.Quotes}
	if found.hasDirectives && s.Comment == "" {
		s.Comment = "#"
	}
	for i := 0; i < len(t.Cells) && !found.isEmpty; i++ {
		column, err := s.findColumn(t.Cells[i].Name, head.Header)
		if err == nil && column == s.column && t.Cells[i].IsOther && !s.takesAll {
			err = errors.New("that is the column of the links themselves")
		}
		if err != nil {
			return nil, format.Head{}, fmt.Errorf("%s: %w", t.Cells[i].Flag, err)
		}
		s.otherColumns = append(s.otherColumns, column)
	}
	return s, head, s.findValueColumns(t.MoreColumns, head.Header)
}

type source struct {
	format.Options
	layout
	quoting Quotes
	// otherColumns has the index of each of the options' Cells.
	otherColumns []int
	// valueColumns lists, in order, those that hold values, unless that is the URL's alone or takesAll is set.
	valueColumns []int
	// flagsOfAll are those that each record has.
	flagsOfAll record.Flags

	wideRows, swallowingRows, backslashedRows format.SharedLineCount
}

// findColumn returns the index of a column other than the URL's.
func (s *source) findColumn(name string, header []byte) (column int, err error) {
	var names []string
	switch {
	case s.hasDirectives:
		names, _ = directiveNames(string(header))
	case header != nil:
		names = s.quoting.splitCells(string(header), s.delimiter)
	}
	other := Format{Column: name}
	column = slices.IndexFunc(names, other.isColumn)
	number, isNumber := other.number()
	switch {
	case isNumber && number >= 1 && number <= s.width:
		column = number - 1
	case column >= 0:
		err = other.refuseTwins(names[column+1:])
	case names == nil:
		return 0, fmt.Errorf("there is no header, so give a number from 1 to %d", s.width)
	default:
		return 0, fmt.Errorf("there is no column %q; the columns are %s", name, format.ListNames(names))
	}
	return column, err
}

// newRowReader returns a reader for whole rows, which reuses the memory of cells.
func (s *source) newRowReader(data []byte, cells []span) rowReader {
	return rowReader{data: data, delimiter: s.delimiter, quoting: s.quoting, maxLine: s.MaxLine, atEOF: true, keep: s.width, cells: cells}
}

func (s *source) NewEndFinder() input.EndFinder { return s.quoting.newEndFinder(s.delimiter) }

// Cut runs while the other workers wait, so it looks at the last rows only if it can.
func (s *source) Cut(data []byte, mayHaveLoneCR bool) int {
	switch {
	case s.quoting == NoQuotes:
		return len(data)
	case mayHaveLoneCR, s.quoting == BackslashedQuotes && bytes.Contains(data, escapedQuote):
		return s.cutFrom(data, 0)
	}
	return s.cutFrom(data, tablerow.LastKnownStart(text.View(data), s.delimiter))
}

// cutFrom starts at a row. It reads only those that hold a quote, as no other can span lines.
func (s *source) cutFrom(data []byte, pos int) int {
	rows := rowReader{data: data, delimiter: s.delimiter, quoting: s.quoting, maxLine: s.MaxLine}
	for {
		quote := bytes.IndexByte(data[pos:], '"')
		if quote < 0 {
			return len(data)
		}
		start := pos + lines.WholeLength(data[pos:pos+quote+1])
		if s.IsComment(data[start:]) {
			pos = rows.lineEnd(start)
			continue
		}
		kind, end := rows.read(start)
		if kind == partRow {
			return start
		}
		pos = end
	}
}

// CountLines leaves out the lone CRs in quotes.
func (s *source) CountLines(records []byte) (count int) {
	rows := s.newRowReader(records, nil)
	for start := 0; start < len(records); {
		end := rows.lineEnd(start)
		if !s.IsComment(records[start:]) {
			_, end = rows.read(start)
		}
		count += linesOfRow(records[start:end])
		start = end
	}
	return count
}

func linesOfRow(raw []byte) int { return bytes.Count(raw[:len(raw)-1], []byte("\n")) + 1 }

func (s *source) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, func() *record.Shape { return s.shapeUnder(in.Head.Header) })
}

func (s *source) shapeUnder(header []byte) *record.Shape {
	shape := &record.Shape{Style: record.Columns, Delimiter: s.delimiter, Quoting: s.quoting.inWriting()}
	switch {
	case s.hasDirectives && bytes.HasPrefix(header, []byte(fieldsDirective+"\t")):
		shape.Style = record.Zeek
		shape.ListedFields = ListedFields
		return shape
	case s.hasDirectives:
		shape.Style = record.W3C
		shape.ListedFields = ListedFields
		return shape
	case s.delimiter == noDelimiter:
		shape.Style = record.OneColumn
		shape.Delimiter = ','
	case s.quoting == NoQuotes:
		shape.Style = record.Unquoted
	}
	if !s.isEmpty {
		shape.Width = s.width
	}
	if header != nil {
		shape.Names = s.quoting.splitCells(string(header), s.delimiter)
		rows := s.newRowReader(header, nil)
		rows.read(0)
		shape.HeaderSlot = rows.slot(len(header))
	}
	return shape
}

func (s *source) Reader(_ *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	return r
}

func (s *source) Finish() (notes []string, err error) {
	// Where every byte is looked at, a wide row loses nothing.
	if s.wideRows.Count > 0 && s.Need != format.EveryByte {
		notes = append(notes, fmt.Sprintf(
			"rows with more than %d cells: %d, the first on line %d; a delimiter that is not quoted may have shifted or cut their URLs",
			s.width, s.wideRows.Count, s.wideRows.First))
	}
	if s.swallowingRows.Count > 0 {
		notes = append(notes, fmt.Sprintf("rows with a quoted cell that holds what look like whole rows: %d, the first on line %d; %s",
			s.swallowingRows.Count, s.swallowingRows.First, swallowingAdvice))
	}
	if s.backslashedRows.Count > 0 {
		notes = append(notes, fmt.Sprintf(`rows that fit the table only if \" is a quote: %d, the first on line %d; %s`,
			s.backslashedRows.Count, s.backslashedRows.First, backslashAdvice))
	}
	return notes, nil
}
