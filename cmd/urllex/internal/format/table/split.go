package table

// Most rows are simple, in the sense of package tablerow, which finds their cells in
// bulk. All others go to the plain reader of row.go. A test holds the two to the same records.

import (
	"bytes"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/tablerow"
)

type reader struct {
	*source
	skimmer tablerow.Skimmer
	rows    rowReader
	// again reads single rows a second time.
	again    rowReader
	decoder  cell.Decoder
	value    []byte
	cellEnds []int32 // for countFittingRows
}

func (r *reader) Split(block *input.Block, b *record.Batch) {
	r.rows = r.newRowReader(block.Data, r.rows.cells)
	start, line := r.splitAtClues(block, b)
	if start == len(block.Data) {
		return
	}
	skimmed := text.View(block.Data)
	if block.MayHaveLoneCR {
		skimmed = ""
	}
	r.skimmer.Reset(skimmed, r.delimiter, r.quoting != NoQuotes)
	for start < len(block.Data) {
		end, count := r.addSimpleRows(b, start, line)
		if count == 0 {
			end = r.addRow(b, start, line)
			count = linesOfRow(block.Data[start:end])
		}
		line += count
		start = end
	}
}

// addSimpleRows adds some rows from first on. It returns their end, and how many they are.
func (r *reader) addSimpleRows(b *record.Batch, first, line int) (end, count int) {
	rowEnds, cellEnds := r.skimmer.Skim(first)
	data := r.rows.data
	rowEnds = r.beforeEscapedQuote(first, rowEnds)
	start := first
	for i, lineFeed := range rowEnds {
		end := first + int(lineFeed) + 1
		cells := r.width
		if cells > len(cellEnds) || cellEnds[cells-1] != lineFeed {
			cells = slices.Index(cellEnds, lineFeed) + 1
		}
		// A last delimiter makes a row wide, with nothing in the surplus.
		fits := cells == r.width || cells > r.width && lines.IsBlank(data[first+int(cellEnds[r.width-1])+1:end])
		mayBeOther := r.Comment != "" || end-start > r.MaxLine || data[start] <= ' '
		if !fits || mayBeOther && r.KindOf(data[start:end]) != record.URL {
			r.addRow(b, start, line+i)
		} else {
			c := span{start: start, end: first + int(cellEnds[r.column])}
			if r.column > 0 {
				c.start = first + int(cellEnds[r.column-1]) + 1
			}
			row := r.addSimpleRow(b, start, end, c, line+i)
			b.Flags[row] |= r.flagsOfAll
			if cells != r.width {
				b.Flags[row] |= record.Irregular
			}
		}
		cellEnds = cellEnds[cells:]
		start = end
	}
	return start, len(rowEnds)
}

// addSimpleRow takes where a row and its URL's cell are written, with any quotes.
func (r *reader) addSimpleRow(b *record.Batch, start, end int, c span, line int) record.Row {
	data := r.rows.data
	if data[c.start] > '"' && c.start < c.end && data[c.end-1] > ' ' {
		return b.AddURL(start, end, c.start, c.end, line)
	}
	if data[c.start] == '"' && r.quoting != NoQuotes {
		if data[c.end-1] == '\r' {
			c.end--
		}
		c = span{start: c.start + 1, end: c.end - 1, quoted: true}
	}
	return r.addWithCell(b, start, end, c, line)
}

// addRow is the plain way to add the row at start.
func (r *reader) addRow(b *record.Batch, start, line int) (end int) {
	end = r.readRow(b, start, line)
	b.Flags[b.Len-1] |= r.flagsOfAll
	return end
}

func (r *reader) readRow(b *record.Batch, start, line int) (end int) {
	rows := &r.rows
	if r.IsComment(rows.data[start:]) {
		end = rows.lineEnd(start)
		b.Add(record.Comment, start, end, line)
		return end
	}
	kind, end := rows.read(start)
	raw := rows.data[start:end]
	switch {
	case r.quoting == LikelyQuotes && kind != longRow && r.breakIfAmbiguous(b, start, end, line, kind):
	case kind == brokenRow:
		b.Break(b.Add(record.Broken, start, end, line), record.BadRecord, "a quote in this row is not closed, or has text after it")
	case kind == longRow:
		r.BreakAsTooLong(b, b.Add(record.Broken, start, end, line), linesOfRow(raw)-1)
	case lines.IsBlank(raw) && len(rows.cells) > 1 && r.delimiter == '\t':
		b.Flags[b.Add(record.Empty, start, end, line)] = record.Irregular
	case lines.IsBlank(raw):
		b.Add(record.Other, start, end, line)
	case r.column >= len(rows.cells), rows.valueAt(r.column) == "" && (rows.seemsShifted(r.column) || rows.seemsPushedOn(r.column, end)):
		b.Flags[b.Add(record.Short, start, end, line)] = record.Irregular
	default:
		if rows.hasMore {
			r.wideRows.Add(line)
		}
		row := r.addWithCell(b, start, end, rows.cells[r.column], line)
		if len(rows.cells) < r.width || rows.surplus > 0 {
			b.Flags[row] |= record.Irregular
		}
	}
	return end
}

// addWithCell adds a row whose URL's cell may have blanks, escapes or line ends.
func (r *reader) addWithCell(b *record.Batch, start, end int, c span, line int) record.Row {
	data := r.rows.data
	row := b.Add(record.URL, start, end, line)
	if c.quoted {
		b.Flags[row] = record.Quoted
	} else {
		c.end = c.start + lines.Length(data[c.start:c.end])
	}
	b.Cells[row] = record.Span{Start: int32(c.start), End: int32(c.end)}
	c = c.trim(data)
	if c.start == c.end {
		b.Kinds[row] = record.Empty
		return row
	}

	before := data[start:c.start]
	if bytes.IndexByte(before, '\n') >= 0 {
		b.Origins[row].Line += bytes.Count(before, []byte("\n"))
		before = before[bytes.LastIndexByte(before, '\n')+1:]
	}
	b.Origins[row].Col = int32(len(before) + 1)
	b.Starts[row], b.Ends[row] = int32(c.start), int32(c.end)
	if value, isEscaped := c.unescape(data, r.quoting, &r.value); isEscaped {
		b.SetURL(row, text.View(value))
		b.Flags[row] |= record.Escaped
	}
	return row
}
