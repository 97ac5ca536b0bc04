package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/urllex/urllex/internal/text"
)

// tableSource reads a column of CSV or TSV. It is also the io.Reader under its
// csv.Reader: by serving that one line at a time it knows each row as written,
// and can stop a row that grows past the limit.
type tableSource struct {
	format Format
	lines  *lineSource
	layout layout
	csv    *csv.Reader

	block  Batch
	rest   []byte // of the block's lines
	line   int    // the number of the line that rest starts in
	err    error  // that ended the lines
	row    []byte // served since the last row
	served int    // lines that csv has been given whole

	wideRows, firstWideRow int
}

var errRowTooLong = errors.New("row too long")

func (s *tableSource) next(b *Batch) error {
	b.buf = b.buf[:0]
	if s.csv == nil {
		if err := s.readHeader(b); err != nil {
			return err
		}
	}
	// A batch ends with what has arrived, so that a slow stream is not held up.
	for ok := true; ok; ok = len(s.rest) > 0 && len(b.Records) < 2048 {
		if len(s.rest) == 0 && len(s.block.Records) == 0 && !s.fill() && len(s.block.Records) == 0 {
			if s.wideRows > 0 {
				b.Note = fmt.Sprintf("%d rows have more than %d cells, the first on line %d; a delimiter that is not quoted may have shifted or cut their URLs",
					s.wideRows, s.layout.width, s.firstWideRow)
			}
			return s.err
		}
		if len(s.block.Records) > 0 {
			piece := s.block.Records[0]
			piece.Raw, s.block.Records = b.keep(piece.Raw), s.block.Records[:0]
			b.Records = append(b.Records, piece)
			break
		}
		s.readRow(b)
	}
	return nil
}

// fill reads more lines. It returns false at the end, and at a line over the
// limit, whose next piece it leaves in block.
func (s *tableSource) fill() bool {
	if s.err == nil && len(s.block.Records) == 0 {
		s.block.Lines = nil
		s.err = s.lines.next(&s.block)
		s.rest, s.line = s.block.Lines, s.block.FirstLine
	}
	return len(s.rest) > 0
}

// readHeader finds the column, and moves past the title and header.
func (s *tableSource) readHeader(b *Batch) (err error) {
	var head []byte
	var rows []string
	var ends []int
	for s.fill() {
		head, s.rest = append(head, s.rest...), nil
		if rows, ends = headRows(head); len(rows) < 2 && len(head) < s.format.MaxLine {
			continue
		}
		if s.layout, err = findLayout(rows, s.format); err == nil || len(rows) == maxHeaderRows || len(head) >= s.format.MaxLine {
			break
		}
	}
	switch s.layout, err = findLayout(rows, s.format); {
	case len(rows) == 0 && s.err == nil:
		return errors.New("the header is longer than --max-line")
	case len(rows) == 0, err != nil && s.err != nil && !errors.Is(s.err, io.EOF):
		return s.err
	case err != nil:
		return err
	}
	s.rest, s.line = head, 1
	if i := s.layout.header; i >= 0 {
		b.Header, s.rest = []byte(rows[i]), head[ends[i]:]
		s.line += bytes.Count(head[:ends[i]], []byte("\n"))
		if _, err := strconv.Atoi(s.format.Column); err == nil {
			b.Note = fmt.Sprintf("line %d is taken as the header", s.line-strings.Count(rows[i], "\n"))
		}
	}
	s.restart()
	return nil
}

// headRows returns the first rows that are not empty, and where each ends.
func headRows(head []byte) (rows []string, ends []int) {
	start, end, quotes := 0, 0, 0
	for line := range bytes.Lines(head) {
		end += len(line)
		// A row goes on while a cell's quote is open. One inside a cell opens nothing.
		if quotes += bytes.Count(line, []byte(`"`)); quotes%2 == 1 && opensQuote(head[start:end]) && end < len(head) {
			continue
		}
		if row := string(head[start:end]); strings.Trim(row, " \t\r\n,;|\"") != "" {
			rows, ends = append(rows, row), append(ends, end)
		}
		if start, quotes = end, 0; len(rows) == maxHeaderRows {
			break
		}
	}
	return rows, ends
}

func opensQuote(row []byte) bool {
	before, _, _ := bytes.Cut(row, []byte(`"`))
	before = bytes.TrimRight(before, " ")
	return len(before) == 0 || bytes.IndexByte(delimiters, before[len(before)-1]) >= 0
}

func (s *tableSource) restart() {
	s.csv, s.served = csv.NewReader(s), 0
	configure(s.csv, s.layout.delimiter)
}

// Read serves the csv.Reader no more than a line.
func (s *tableSource) Read(p []byte) (int, error) {
	if len(s.row) > s.format.MaxLine+len("\r\n") {
		return 0, errRowTooLong
	}
	if len(s.rest) == 0 && !s.fill() {
		return 0, io.EOF
	}
	n := min(len(p), len(s.rest))
	if i := bytes.IndexByte(s.rest[:n], '\n'); i >= 0 {
		n, s.line, s.served = i+1, s.line+1, s.served+1
	}
	s.row = append(s.row, s.rest[:n]...)
	copy(p, s.rest[:n])
	s.rest = s.rest[n:]
	return n, nil
}

func (s *tableSource) readRow(b *Batch) {
	if line, rest, _ := bytes.Cut(s.rest, []byte("\n")); len(bytes.Trim(line, " \t\r")) == 0 {
		s.rest, s.line = rest, s.line+1
		return
	}
	s.row = s.row[:0]
	r, firstServed := Record{Line: s.line, Col: 1}, s.served+1
	cells, err := s.csv.Read()
	r.Raw = b.keep(s.row)
	switch {
	case errors.Is(err, errRowTooLong):
		r = s.lines.tooLong(r.Raw, r.Line, false)
		s.restart()
	case err != nil:
		if cells = s.reread(); cells == nil {
			r.Problem = fmt.Sprintf("a quote is not closed, or has text after it, in the row on lines %d to %d", r.Line, max(r.Line, s.line-1))
		}
	case s.layout.column < len(cells):
		line, col := s.csv.FieldPos(s.layout.column)
		r.Line, r.Col = r.Line+line-firstServed, col
		for range line - firstServed {
			_, s.row, _ = bytes.Cut(s.row, []byte("\n"))
		}
	}
	if r.Problem == "" && s.layout.column < len(cells) {
		s.takeCell(b, &r, cells[s.layout.column])
	}
	if len(cells) > s.layout.width && countFilled(cells[s.layout.width:]) > 0 {
		if s.wideRows++; s.wideRows == 1 {
			s.firstWideRow = r.Line
		}
	}
	b.Records = append(b.Records, r)
}

// reread reads a row with stray quotes, if there is a way that gives it the table's width.
func (s *tableSource) reread() []string {
	row := strings.TrimRight(string(s.row), "\r\n")
	if strings.Contains(row, "\n") {
		return nil
	}
	for _, cells := range [][]string{splitCells(row, s.layout.delimiter), strings.Split(row, string(s.layout.delimiter))} {
		if len(cells) == s.layout.width {
			return cells
		}
	}
	return nil
}

// takeCell sets the URL, and finds it in s.row from the cell's column on.
func (s *tableSource) takeCell(b *Batch, r *Record, cell string) {
	r.URL = b.keep([]byte(strings.Trim(cell, " \t\r\n")))
	at := strings.Index(text.View(s.row[min(r.Col-1, len(s.row)):]), text.View(r.URL))
	r.Col, r.Escaped = r.Col+max(at, 0), at < 0
}

// keep copies data into the batch's own memory.
func (b *Batch) keep(data []byte) []byte {
	start := len(b.buf)
	b.buf = append(b.buf, data...)
	return b.buf[start:]
}
