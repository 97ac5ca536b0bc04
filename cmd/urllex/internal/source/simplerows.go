package source

// Most rows of a table are simple, in the sense of package tablerow, which finds
// their cells in bulk. Those of the table's width become records here. All others go
// to the plain reader of row.go, whose records these must equal.

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// readSimpleRows reads some rows from start on. It returns their end, and how many they are.
func (s *tableSource) readSimpleRows(r *Reader, plain *rowReader, start, line int) (end, count int) {
	rowEnds, cellEnds := r.table.Skim(start)
	data := plain.data[start:]
	rowStart := 0
	looksAtAll := s.Comment != "" || s.Base != ""
	for i, lineFeed := range rowEnds {
		raw := data[rowStart : lineFeed+1]
		width := s.width
		isFull := width <= len(cellEnds) && cellEnds[width-1] == lineFeed
		needsLook := looksAtAll || len(raw) > s.MaxLine || raw[0] <= ' '
		if isFull && (!needsLook || s.isOrdinary(raw)) {
			c := cell{end: int(cellEnds[s.column]) - rowStart}
			if s.column > 0 {
				c.start = int(cellEnds[s.column-1]) + 1 - rowStart
			}
			s.addSimpleRow(r, raw, c, line+i)
		} else {
			s.readRow(r, plain, start+rowStart, line+i)
			width = 1
			for cellEnds[width-1] != lineFeed {
				width++
			}
		}
		cellEnds = cellEnds[width:]
		rowStart += len(raw)
	}
	return start + rowStart, len(rowEnds)
}

// isOrdinary reports whether a line is surely not too long, blank or a comment, and only one cell of it is wanted.
func (s *tableSource) isOrdinary(line []byte) bool {
	return len(line) <= s.MaxLine && !isBlank(line) && !s.isComment(line) && s.Base == ""
}

// addSimpleRow takes a row and where its URL's cell is written in it, with any quotes.
func (s *tableSource) addSimpleRow(r *Reader, raw []byte, c cell, line int) {
	if raw[c.start] == '"' {
		if raw[c.end-1] == '\r' {
			c.end--
		}
		c = cell{start: c.start + 1, end: c.end - 1, quoted: true}
	}
	trimmed := c
	if c.start == c.end || raw[c.start] <= ' ' || raw[c.end-1] <= ' ' {
		trimmed = c.trim(raw)
	}
	slot := record.Slot{IsQuoted: raw[0] == '"'}
	url := raw[trimmed.start:trimmed.end]
	if len(url) == 0 {
		r.addEmptyRow(&s.Options, raw, line, slot)
		return
	}

	if r.Full() {
		s.flush(r)
	}
	escaped := c.quoted && bytes.IndexByte(url, '"') >= 0
	if escaped {
		url, _ = r.valueOf(trimmed, raw)
	}
	if s.countsValid() && s.Grammar.Scan(&r.lines[0].Tokens, url) {
		r.Unlisted.Valid++
		return
	}
	added := r.Add(url, raw, line, trimmed.start+1)
	added.Escaped = escaped
	added.Slot = slot
	s.Grammar.Scan(&added.Tokens, url)
	if s.Rewrites {
		s.locateCell(added, c, raw, 0)
	}
}
