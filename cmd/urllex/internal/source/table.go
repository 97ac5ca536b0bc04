package source

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/tablerow"
)

// Table is a CSV or TSV file with URLs in one column.
type Table struct {
	Options
	// Column is a name, or a number from 1.
	Column string
	// Delimiter is 0 if it is to be found out.
	Delimiter byte

	// readsGuessedHeader leaves a header that could also be data among the rows.
	readsGuessedHeader bool
}

// Lines implements [Format]. The note on wide rows needs their numbers.
func (t *Table) Lines() input.Lines { return input.Lines{Max: t.MaxLine} }

// Open implements [Format].
func (t *Table) Open(f *input.File) (Source, Head, error) { return t.open(f) }

func (t *Table) open(f *input.File) (*tableSource, Head, error) {
	skipped := t.skipRows(f)
	if err := refuseSitemap(f); err != nil {
		return nil, Head{}, err
	}
	found, head, err := t.readHead(f)
	if err != nil {
		err = withJSONAdvice(err, f)
	}
	head.Skipped += skipped
	s := &tableSource{Options: t.Options, layout: found}
	if found.hasDirectives && s.Comment == "" {
		s.Comment = "#"
	}
	if err != nil || t.Base == "" || found.isEmpty {
		return s, head, err
	}
	s.baseColumn, err = s.findBase(head.Header)
	if err != nil {
		return nil, Head{}, fmt.Errorf("--base-column: %w", err)
	}
	return s, head, nil
}

type tableSource struct {
	Options
	layout
	baseColumn int // from 0

	mu                     sync.Mutex
	wideRows, firstWideRow int
}

func (s *tableSource) NewEndFinder() input.EndFinder { return newRowEndFinder(s.delimiter) }

// Cut runs while the other workers wait, so it looks at the last rows only.
func (s *tableSource) Cut(lines []byte) int {
	return s.cutFrom(lines, tablerow.LastSureStart(text.View(lines), s.delimiter))
}

// cutFrom starts at a row. It reads only those that hold a quote, as no other can span lines.
func (s *tableSource) cutFrom(lines []byte, pos int) int {
	rows := rowReader{data: lines, delimiter: s.delimiter, maxLine: s.MaxLine}
	for {
		quote := bytes.IndexByte(lines[pos:], '"')
		if quote < 0 {
			return len(lines)
		}
		start := pos + bytes.LastIndexByte(lines[pos:pos+quote], '\n') + 1
		if s.isComment(lines[start:]) {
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

// newRowReader returns a reader for whole rows, which reuses the memory of cells.
func (s *tableSource) newRowReader(data []byte, cells []cell) rowReader {
	return rowReader{data: data, delimiter: s.delimiter, maxLine: s.MaxLine, atEOF: true, keep: s.width, cells: cells}
}

func (s *tableSource) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		r.readLong(&s.Options, b)
		return
	}
	rows := s.newRowReader(b.Data, r.cells)
	r.table.Reset(text.View(b.Data), s.delimiter)
	line := b.FirstLine
	for start := 0; start < len(b.Data); {
		end, lines := s.readSimpleRows(r, &rows, start, line)
		if lines == 0 {
			end = s.readRow(r, &rows, start, line)
			lines = bytes.Count(b.Data[start:end], []byte("\n"))
		}
		line += lines
		start = end
	}
	r.cells = rows.cells
	s.markDull(r)
}

// flush sieves a batch, and passes it on.
func (s *tableSource) flush(r *Reader) {
	s.markDull(r)
	r.flush()
}

func (s *tableSource) readRow(r *Reader, rows *rowReader, start, line int) (end int) {
	if s.isComment(rows.data[start:]) {
		end = rows.lineEnd(start)
		r.addComment(rows.data[start:end])
		return end
	}
	kind, end := rows.read(start)
	raw := rows.data[start:end]
	switch {
	case kind == brokenRow:
		r.addUnreadable(raw, line, 1, record.BadRecord, "a quote in this row is not closed, or has text after it")
	case kind == longRow:
		r.addTooLong(&s.Options, raw, line, bytes.Count(raw[:len(raw)-1], []byte("\n")))
	case raw[0] <= ' ' && isBlank(raw) && len(rows.cells) > 1 && s.delimiter == '\t':
		r.addAside(raw, line, rows.slot(end)) // it is not counted, but its columns must line up
	case raw[0] <= ' ' && isBlank(raw):
		r.addBlank(raw)
	case s.column >= len(rows.cells):
		r.addEmptyRow(&s.Options, raw, line, rows.slot(end))
	default:
		s.addCell(r, rows, start, end, line)
	}
	return end
}

func (s *tableSource) addCell(r *Reader, rows *rowReader, start, end, line int) {
	if rows.hasMore {
		s.noteWideRow(line)
	}
	raw := rows.data[start:end]
	c := rows.cells[s.column].trim(rows.data)
	if c.start == c.end {
		r.addEmptyRow(&s.Options, raw, line, rows.slot(end))
		return
	}
	before := rows.data[start:c.start]
	if bytes.IndexByte(before, '\n') >= 0 {
		line += bytes.Count(before, []byte("\n"))
		before = before[bytes.LastIndexByte(before, '\n')+1:]
	}
	if r.Full() {
		s.flush(r)
	}
	url, escaped := r.valueOf(c, rows.data)
	if added := r.addURL(&s.Options, url, raw, line, len(before)+1, escaped); added != nil {
		s.locate(r, added, rows, start)
	}
	if r.Shape != nil {
		r.Records[len(r.Records)-1].Slot = rows.slot(end)
	}
}

// valueOf is [cell.unescape] for a value that must last as long as the batch.
func (r *Reader) valueOf(c cell, data []byte) (value []byte, escaped bool) {
	value, escaped = c.unescape(data, &r.value)
	if escaped {
		value = r.Keep(text.View(value))
	}
	return value, escaped
}

func (s *tableSource) noteWideRow(line int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wideRows == 0 || line < s.firstWideRow {
		s.firstWideRow = line
	}
	s.wideRows++
}

func (s *tableSource) Finish() (note string, err error) {
	if s.wideRows == 0 {
		return "", nil
	}
	return fmt.Sprintf("rows with more than %d cells: %d, the first on line %d; a delimiter that is not quoted may have shifted or cut their URLs",
		s.width, s.wideRows, s.firstWideRow), nil
}
