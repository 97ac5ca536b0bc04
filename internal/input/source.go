package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/urllex/urllex/internal/blocks"
)

// Format says where in a file the URLs are. By default it is one a line.
type Format struct {
	Column    string // of a table: a name, or a number from 1
	Delimiter byte   // of the table, or 0 to find it out
	Field     string // of JSON Lines
	Plain     bool   // one URL a line, whatever the file looks like
	Text      bool   // any text, whose lines end only in line feeds
	MaxLine   int
}

// Batch is a stretch of one file: either Lines or Records.
type Batch struct {
	File string
	// Lines holds one URL a line, the first of which has the number FirstLine.
	Lines     []byte
	FirstLine int
	Records   []Record
	// Header is a table's header row as written, in the file's first batch.
	Header []byte
	// Note is a remark for the user, and Err why the file was given up.
	Note string
	Err  error
	// Last is set in the file's last batch.
	Last bool

	buf   []byte
	field *jsonField // set while Lines still holds JSON
}

// Record is a row of a table, a line of JSON, or a line that cannot be read.
type Record struct {
	Raw []byte // as written, with its line end
	URL []byte // trimmed; empty if there is none
	// Line and Col are where the URL starts. If it is Escaped, positions in it are
	// not positions in the line.
	Line, Col int
	Escaped   bool
	// Problem says why no URL could be read.
	Problem string
	// TooLong marks each piece of a record over the limit, and Continued all but the first.
	TooLong, Continued bool
}

// Unpack does the part of reading that need not be done in order.
func (b *Batch) Unpack() {
	if b.field != nil {
		b.field.unpack(b)
	}
}

// Files reads some files, one after the other, in batches.
type Files struct {
	Opener *Opener
	Format Format
	Names  []string

	text   *Text
	source source
}

type source interface {
	// next fills b, and returns io.EOF after the last batch.
	next(b *Batch) error
}

// Next fills b, reusing its memory, and returns false after the last file.
func (f *Files) Next(b *Batch) bool {
	if len(f.Names) == 0 {
		return false
	}
	*b = Batch{File: f.Names[0], Records: b.Records[:0], buf: b.buf}
	var err error
	if f.source == nil {
		err = f.open(b)
	}
	if err == nil {
		err = f.source.next(b)
	}
	if err != nil {
		if b.Last = true; f.text != nil {
			f.text.Close()
		}
		if f.Names, f.text, f.source = f.Names[1:], nil, nil; !errors.Is(err, io.EOF) {
			b.Err = err
		}
	}
	return true
}

func (f *Files) open(first *Batch) (err error) {
	if f.text, err = f.Opener.Open(f.Names[0]); err != nil {
		return err
	}
	t := f.text
	if bytes.HasPrefix(t.head(), []byte("\ufeff")) {
		_, _ = t.Discard(len("\ufeff")) // it is in the buffer
	}
	if !f.Format.Text && t.endsLinesInCR() {
		t.wrap(&crReader{src: t.Reader})
	}
	lines := &lineSource{blocks: blocks.NewReader(t, f.Format.MaxLine), line: 1, maxLine: f.Format.MaxLine}
	switch {
	case f.Format.Column != "":
		f.source = &tableSource{format: f.Format, lines: lines}
	case f.Format.Field != "":
		f.source = &jsonSource{lines: lines, field: newJSONField(f.Format.Field)}
	case f.Format.Plain, f.Format.Text:
		f.source = lines
	default:
		f.source = lines
		if err = refuseRecords(t.head()); err == nil {
			first.Note = doubtList(t.head())
		}
	}
	return err
}

type lineSource struct {
	blocks  *blocks.Reader
	line    int
	maxLine int
}

func (s *lineSource) next(b *Batch) error {
	block, err := s.blocks.Next(b.buf)
	if b.buf = block.Data; err != nil {
		return err
	}
	if block.Long {
		b.Records = append(b.Records, s.tooLong(block.Data, s.line, block.Continued))
	} else {
		b.Lines, b.FirstLine = block.Data, s.line
	}
	s.line += bytes.Count(block.Data, []byte("\n"))
	return nil
}

func (s *lineSource) tooLong(raw []byte, line int, continued bool) Record {
	return Record{
		Raw: raw, Line: line, Col: 1, TooLong: true, Continued: continued,
		Problem: fmt.Sprintf("the record is longer than the --max-line of %d bytes", s.maxLine),
	}
}

// endsLinesInCR reports whether the first line ends as on classic Mac OS, which
// some spreadsheets still write. It waits for no more than that line's end.
func (t *Text) endsLinesInCR() bool {
	for head := t.head(); ; head, _ = t.Peek(t.Buffered()) {
		if end := bytes.IndexAny(head, "\r\n"); end >= 0 {
			if rest := bytes.TrimLeft(head[end:], "\r"); len(rest) > 0 {
				return rest[0] != '\n'
			}
		}
		if _, err := t.Peek(len(head) + 1); err != nil {
			return false
		}
	}
}

// crReader turns CR and CRLF into LF.
type crReader struct {
	src     io.Reader
	afterCR bool
}

func (r *crReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	out := p[:0]
	for _, b := range p[:n] {
		if b == '\r' {
			out = append(out, '\n')
		} else if b != '\n' || !r.afterCR {
			out = append(out, b)
		}
		r.afterCR = b == '\r'
	}
	return len(out), err
}
