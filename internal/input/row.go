package input

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/urllex/urllex/internal/text"
)

func (s *tableSource) readRow(b *Batch) {
	if line := s.peekLine(); s.inLongCell || len(bytes.Trim(line, " \t\r\n")) == 0 {
		if s.inLongCell {
			s.inLongCell = bytes.Count(line, []byte(`"`))%2 == 0
			b.Records = append(b.Records, s.lines.tooLong(b.keep(line), s.line, true))
		}
		s.advance(len(line))
		return
	}
	s.row = s.row[:0]
	r, firstServed, mayReplay := Record{Line: s.line, Col: 1}, s.served+1, len(s.replay) == 0
	cells, err := s.csv.Read()
	if mayReplay && s.swallowedRows() {
		first := bytes.IndexByte(s.row, '\n') + 1
		s.replay, s.row, s.line, err = bytes.Clone(s.row[first:]), s.row[:first], r.Line+1, errStrayQuote
		s.restart()
	}
	r.Raw = b.keep(s.row)
	switch {
	case errors.Is(err, errRowTooLong):
		r, s.inLongCell = s.lines.tooLong(r.Raw, r.Line, false), bytes.Count(s.row, []byte(`"`))%2 == 1
		s.restart()
	case err != nil:
		if cells = s.reread(); cells == nil {
			r.Problem = "a quote in this row is not closed, or has text after it"
			if more := bytes.Count(bytes.TrimSpace(s.row), []byte("\n")); more > 0 {
				r.Problem += fmt.Sprintf("; the row reaches to line %d", r.Line+more)
			}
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

var errStrayQuote = errors.New("stray quote")

// swallowedRows reports whether the row spans lines only because of a stray
// quote: its first lines are whole rows, with URLs in the right place.
func (s *tableSource) swallowedRows() bool {
	if end := bytes.IndexByte(s.row, '\n'); end < 0 || end == len(s.row)-1 {
		return false
	}
	checked := 0
	for line := range strings.Lines(text.View(s.row)) {
		cells := strings.Split(line, string(s.layout.delimiter))
		if len(cells) < s.layout.width || !looksLikeURL(strings.Trim(cells[s.layout.column], "\" \r\n")) {
			break
		}
		checked++
	}
	return checked >= 2
}

var spaceAfterQuote = regexp.MustCompile(`" +([,;|\t]|$)`)

// reread reads a row with stray quotes, if there is a way that gives it the table's width.
func (s *tableSource) reread() []string {
	row := spaceAfterQuote.ReplaceAllString(strings.TrimRight(string(s.row), "\r\n"), `"$1`)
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
