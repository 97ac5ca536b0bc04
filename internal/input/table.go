package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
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
	replay []byte // lines before rest that a stray quote had swallowed
	line   int    // the number of the line that rest starts in
	err    error  // that ended the lines
	row    []byte // served since the last row
	served int    // lines that csv has been given whole

	inLongCell bool // the quoted cell of a row over the limit is still open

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
	for ok := true; ok; ok = s.hasLines() && len(b.Records) < 2048 {
		if !s.hasLines() && !s.fill() && len(s.block.Records) == 0 {
			if s.wideRows > 0 {
				b.Note = fmt.Sprintf("rows with more than %d cells: %d, the first on line %d; a delimiter that is not quoted may have shifted or cut their URLs",
					s.layout.width, s.wideRows, s.firstWideRow)
			}
			return s.err
		}
		if !s.hasLines() { // the next line is over the limit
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
		if s.rest = s.block.Lines; len(s.rest) > 0 {
			s.line = s.block.FirstLine
		}
	}
	return len(s.rest) > 0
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
	if !s.hasLines() && !s.fill() {
		return 0, io.EOF
	}
	n := copy(p, s.peekLine())
	if s.row = append(s.row, p[:n]...); p[n-1] == '\n' {
		s.served++
	}
	s.advance(n)
	return n, nil
}

func (s *tableSource) hasLines() bool { return len(s.replay)+len(s.rest) > 0 }

func (s *tableSource) unread() *[]byte {
	if len(s.replay) > 0 {
		return &s.replay
	}
	return &s.rest
}

// peekLine returns what is left of the current line, with its end.
func (s *tableSource) peekLine() []byte {
	unread := *s.unread()
	if end := bytes.IndexByte(unread, '\n'); end >= 0 {
		return unread[:end+1]
	}
	return unread
}

func (s *tableSource) advance(n int) {
	unread := s.unread()
	if (*unread)[n-1] == '\n' {
		s.line++
	}
	*unread = (*unread)[n:]
}
