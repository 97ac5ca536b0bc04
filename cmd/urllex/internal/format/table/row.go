package table

// The rows of a table, by RFC 4180. A quoted cell may hold delimiters and line
// ends, so one stray quote could swallow the rest of a file. A row is therefore
// taken only if each of its quoted cells closes properly. If one does not, the
// row's first line is broken, and reading starts again on the next line:
//
//	"A,http://a/      broken: the quote that closes it, before C, has text after it
//	B,http://b/       a row
//	"C                a row
//	D",http://d/      of two lines
//
// Three things beyond the RFC are read, as none of them moves a cell's end:
// spaces around a quoted cell, a quote inside an unquoted cell, and text after
// a quoted stretch that holds no delimiter, as in `"Big" sale`.

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
)

// noDelimiter stands in for a table of one column, whose URLs may hold commas.
const noDelimiter = '\n'

// span is where a cell's content lies, inside any quotes.
type span struct {
	start, end int
	quoted     bool
}

type rowKind uint8

const (
	wholeRow rowKind = iota
	// brokenRow is one line, on which a quote opens that does not close properly.
	brokenRow
	// longRow is over the limit. It ends where a line ends outside quotes.
	longRow
	// partRow needs more text than there is.
	partRow
)

// rowReader reads the rows of some whole lines.
type rowReader struct {
	data      []byte
	delimiter byte
	quoting   Quotes
	maxLine   int
	// atEOF is set if no text follows data.
	atEOF bool
	// keep is how many cells of a row go to cells.
	keep int

	// The row that was read last.
	cells []span
	// hasMore is set if a cell after the kept ones is not blank.
	hasMore bool
	// surplus is where the first cell after the kept ones starts, or 0.
	surplus int

	// A quote that is still open at a line end before this offset is known not to
	// close properly. Without this, each such line would search that far again.
	brokenBefore int
}

// read returns the kind and the end of the row at start.
func (r *rowReader) read(start int) (kind rowKind, end int) {
	r.cells = r.cells[:0]
	r.hasMore = false
	r.surplus = 0
	firstEnd := r.lineEnd(start)
	end = firstEnd
	for pos := start; ; pos++ {
		if lines.Length(r.data[start:end]) > r.maxLine {
			return r.readLong(start)
		}
		if len(r.cells) == r.keep && r.surplus == 0 {
			r.surplus = pos
		}
		c := span{start: pos}
		if open, ok := r.opensQuote(pos, end); ok {
			if end < r.brokenBefore && r.quoting.closingQuote(r.data[:end], open) < 0 {
				return brokenRow, firstEnd
			}
			closing := r.quoting.closingQuote(r.data, open)
			if closing < 0 {
				return r.unclosed(start, firstEnd)
			}
			if closing >= end {
				end = r.lineEnd(closing)
			}
			after, endsCell := r.afterQuote(closing, end)
			switch {
			case lines.Length(r.data[start:end]) > r.maxLine:
				return r.readLong(start)
			case endsCell:
				c = span{start: open + 1, end: closing, quoted: true}
				pos = after
			case r.holdsSeparator(open, closing):
				r.brokenBefore = max(r.brokenBefore, closing)
				return brokenRow, firstEnd
			}
		}
		if !c.quoted {
			pos = r.cellEnd(pos, end)
			c.end = pos
		}
		r.note(c)
		if pos == end || r.data[pos] == '\n' || r.data[pos] != r.delimiter {
			return wholeRow, end
		}
	}
}

// seemsShifted reports whether the row that was read last lacks cells, and has a URL
// before a column that holds none. So does the rest of a row that a stray CR has ended.
func (r *rowReader) seemsShifted(column int) bool {
	if len(r.cells) == r.keep || LooksLikeURL(r.valueAt(column)) {
		return false
	}
	for i := range column {
		if LooksLikeURL(r.valueAt(i)) {
			return true
		}
	}
	return false
}

// seemsPushedOn reports whether the row that was read last has too many cells, and a URL after a column.
func (r *rowReader) seemsPushedOn(column, end int) bool {
	return r.hasMore && bytes.Contains(r.data[r.cells[column].end:end], []byte("://"))
}

// valueAt returns a cell of the row that was read last, with any escapes as written.
func (r *rowReader) valueAt(column int) string {
	c := r.cells[column].trim(r.data)
	return text.View(r.data[c.start:c.end])
}

// slot returns where more cells go in the row that was read last, which has this end.
func (r *rowReader) slot(end int) record.Slot {
	slot := record.Slot{Missing: int32(r.keep - len(r.cells)), IsQuoted: len(r.cells) > 0 && r.cells[0].quoted}
	if r.surplus > 0 {
		slot.Surplus = int32(end - (r.surplus - 1))
	}
	return slot
}

func (r *rowReader) lineEnd(pos int) int {
	n, _ := lines.End(r.data[pos:])
	return pos + n
}

func (r *rowReader) cellEnd(pos, lineEnd int) int {
	if n := bytes.IndexByte(r.data[pos:lineEnd], r.delimiter); n >= 0 {
		return pos + n
	}
	return lineEnd
}

func (r *rowReader) opensQuote(pos, lineEnd int) (quote int, ok bool) {
	if r.quoting == NoQuotes {
		return pos, false
	}
	for pos < lineEnd && r.data[pos] == ' ' && skipsSpaces(r.delimiter) {
		pos++
	}
	return pos, pos < lineEnd && r.data[pos] == '"'
}

func skipsSpaces(delimiter byte) bool { return delimiter != ' ' && delimiter != '\t' }

// afterQuote skips the blanks after a closing quote, and reports whether the cell ends there.
func (r *rowReader) afterQuote(closing, lineEnd int) (pos int, endsCell bool) {
	for pos = closing + 1; pos < lineEnd; pos++ {
		switch r.data[pos] {
		case r.delimiter, '\n':
			return pos, true
		case ' ', '\t', '\r':
		default:
			return pos, false
		}
	}
	return pos, true
}

func (r *rowReader) holdsSeparator(start, end int) bool {
	return bytes.IndexByte(r.data[start:end], r.delimiter) >= 0 || bytes.ContainsAny(r.data[start:end], "\r\n")
}

func (r *rowReader) note(c span) {
	if len(r.cells) < r.keep {
		r.cells = append(r.cells, c)
	} else if !r.hasMore {
		r.hasMore = !lines.IsBlank(r.data[c.start:c.end])
	}
}

func (r *rowReader) unclosed(start, firstEnd int) (kind rowKind, end int) {
	switch {
	case lines.Length(r.data[start:]) > r.maxLine:
		return r.readLong(start)
	case !r.atEOF:
		return partRow, len(r.data)
	}
	r.brokenBefore = len(r.data)
	return brokenRow, firstEnd
}

func (r *rowReader) readLong(start int) (kind rowKind, end int) {
	n, ended := r.quoting.newEndFinder(r.delimiter)(r.data[start:])
	if !ended && !r.atEOF {
		return partRow, len(r.data)
	}
	return longRow, start + n
}

// newEndFinder follows the quotes of a row that is too long to look back in.
func (q Quotes) newEndFinder(delimiter byte) input.EndFinder {
	if q == NoQuotes {
		return lines.End
	}
	const (
		atCellStart = iota
		inText
		inQuotes
		afterQuote
		afterBackslash
	)
	state := atCellStart
	return func(piece []byte) (int, bool) {
		for i, b := range piece {
			switch {
			case state == afterBackslash:
				state = inQuotes
			case state == inQuotes && b == '\\' && q == BackslashedQuotes:
				state = afterBackslash
			case state == inQuotes:
				if b == '"' {
					state = afterQuote
				}
			case b == '\n', b == '\r':
				length, _ := lines.End(piece[i:])
				return i + length, true
			case b == delimiter:
				state = atCellStart
			case b == '"' && state != inText:
				state = inQuotes
			case b != ' ' || state != atCellStart || !skipsSpaces(delimiter):
				state = inText
			}
		}
		return len(piece), false
	}
}

// trim narrows a cell to leave out the blanks at its ends.
func (c span) trim(data []byte) span {
	isBlank := func(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }
	for c.start < c.end && isBlank(data[c.end-1]) {
		c.end--
	}
	for c.start < c.end && isBlank(data[c.start]) {
		c.start++
	}
	return c
}

// unescape returns a cell's value, and whether positions in that differ from those
// in the line. If so, the value is put together in scratch, which may be nil.
func (c span) unescape(data []byte, q Quotes, scratch *[]byte) (value []byte, escaped bool) {
	written := data[c.start:c.end]
	if !c.quoted || bytes.IndexByte(written, q.escape()) < 0 && bytes.IndexByte(written, '\n') < 0 {
		return written, false
	}
	if scratch == nil {
		scratch = new([]byte)
	}
	value = (*scratch)[:0]
	for i := 0; i < len(written); i++ {
		if rest := written[i:]; len(rest) > 1 && rest[0] == q.escape() && (rest[1] == '"' || rest[1] == rest[0]) || bytes.HasPrefix(rest, []byte("\r\n")) {
			i++
		}
		value = append(value, written[i])
	}
	*scratch = value
	return value, true
}
