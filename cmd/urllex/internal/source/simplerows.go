package source

// Most rows of a table are simple, in the sense of package tablerow, which finds
// their cells in bulk. They become records here, unless they need more care. All
// others go to the plain reader of row.go, whose records these must equal.

import (
	"bytes"
	"slices"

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
		slot := record.Slot{IsQuoted: raw[0] == '"'}
		cells, fits := s.width, true
		if cells > len(cellEnds) || cellEnds[cells-1] != lineFeed {
			cells = slices.Index(cellEnds, lineFeed) + 1
			slot.Missing = int32(max(s.width-cells, 0))
			fits = s.column < cells
		}
		if cells > s.width {
			slot.Surplus = lineFeed + 1 - cellEnds[s.width-1]
			fits = isBlank(data[cellEnds[s.width-1]+1 : lineFeed]) // as after a last delimiter
		}
		needsLook := looksAtAll || len(raw) > s.MaxLine || raw[0] <= ' '
		if fits && (!needsLook || s.isOrdinary(raw)) {
			c := cell{end: int(cellEnds[s.column]) - rowStart}
			if s.column > 0 {
				c.start = int(cellEnds[s.column-1]) + 1 - rowStart
			}
			s.addSimpleRow(r, raw, c, line+i, slot)
		} else {
			s.readRow(r, plain, start+rowStart, line+i)
		}
		cellEnds = cellEnds[cells:]
		rowStart += len(raw)
	}
	return start + rowStart, len(rowEnds)
}

// isOrdinary reports whether a line is surely not too long, blank or a comment, and only one cell of it is wanted.
func (s *tableSource) isOrdinary(line []byte) bool {
	return len(line) <= s.MaxLine && !isBlank(line) && !s.isComment(line) && s.Base == ""
}

// addSimpleRow takes a row and where its URL's cell is written in it, with any quotes.
func (s *tableSource) addSimpleRow(r *Reader, raw []byte, c cell, line int, slot record.Slot) {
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
