package table

// A quote may open a cell, stand for itself, or follow a backslash, and a file does not say
// which. Where a row could be read in two ways, it is rejected unless the user has chosen.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// Quotes says what a quote means in a table.
type Quotes uint8

// The meanings.
const (
	// LikelyQuotes is DoubledQuotes as long as no row casts doubt on that.
	LikelyQuotes Quotes = iota
	// DoubledQuotes is RFC 4180.
	DoubledQuotes
	// BackslashedQuotes has \" and \\ inside a quoted cell.
	BackslashedQuotes
	// NoQuotes takes a quote for text like any other.
	NoQuotes
)

const (
	swallowingAdvice = "give --no-quotes if quotes are only text in this file, or --quotes double if they are real"
	backslashAdvice  = "give --quotes backslash if Spark wrote this file, or else --quotes double"
)

var escapedQuote = []byte(`\"`)

// escape returns the byte that stands before a quote inside a quoted cell.
func (q Quotes) escape() byte {
	if q == BackslashedQuotes {
		return '\\'
	}
	return '"'
}

func (q Quotes) escapes() cell.Escapes {
	if q == BackslashedQuotes {
		return cell.Backslashed
	}
	return cell.Quoted
}

func (q Quotes) inWriting() escape.Quoting {
	if q == BackslashedQuotes {
		return escape.Backslashed
	}
	return escape.Doubled
}

// closingQuote returns the first quote after open that is neither doubled nor escaped, or -1.
func (q Quotes) closingQuote(data []byte, open int) int {
	for pos := open + 1; ; pos++ {
		n := bytes.IndexByte(data[pos:], '"')
		if n < 0 {
			return -1
		}
		before := data[pos : pos+n]
		pos += n
		switch {
		case q == BackslashedQuotes && (len(before)-len(bytes.TrimRight(before, `\`)))%2 == 1:
		case pos+1 == len(data) || data[pos+1] != '"':
			return pos
		default:
			pos++
		}
	}
}

// beforeEscapedQuote takes the ends of some simple rows, and leaves those that are simple under backslashes too.
func (r *reader) beforeEscapedQuote(first int, rowEnds []int32) []int32 {
	if r.quoting != BackslashedQuotes || len(rowEnds) == 0 {
		return rowEnds
	}
	escaped := bytes.Index(r.rows.data[first:][:rowEnds[len(rowEnds)-1]], escapedQuote)
	if escaped < 0 {
		return rowEnds
	}
	count, _ := slices.BinarySearch(rowEnds, int32(escaped))
	return rowEnds[:count]
}

// breakIfAmbiguous adds the row that was read last as a reject, if it could be read otherwise.
func (r *reader) breakIfAmbiguous(b *record.Batch, start, end, line int, kind rowKind) bool {
	firstEnd := r.rows.lineEnd(start)
	var problem string
	switch {
	case r.fitsOnlyWithBackslashes(start, firstEnd, kind != wholeRow || firstEnd < end):
		r.backslashedRows.Add(line)
		problem = `this row fits the table only if \" is a quote; ` + backslashAdvice
	case kind == wholeRow && firstEnd < end && !r.takesAll && r.swallowsRows(start, end):
		r.swallowingRows.Add(line)
		problem = "a quoted cell holds what look like whole rows; " + swallowingAdvice
	default:
		return false
	}
	b.Break(b.Add(record.Broken, start, end, line), record.BadRecord, problem)
	return true
}

// fitsOnlyWithBackslashes takes the first line of the row that was read last.
func (r *reader) fitsOnlyWithBackslashes(start, end int, isOdd bool) bool {
	rows := &r.rows
	if !bytes.Contains(rows.data[start:end], escapedQuote) {
		return false
	}
	isOdd = isOdd || len(rows.cells) != r.width || rows.hasMore || !rows.cells[r.column].quoted && len(rows.valueAt(r.column)) > 0 && rows.valueAt(r.column)[0] == '"'
	r.again = r.newRowReader(rows.data[:end], r.again.cells)
	r.again.quoting = BackslashedQuotes
	kind, _ := r.again.read(start)
	return isOdd && kind == wholeRow && len(r.again.cells) == r.width && !r.again.hasMore
}

func (r *reader) swallowsRows(start, end int) bool {
	swallowsIn := func(column int) bool { return r.swallowsARow(start, end, column) }
	return swallowsIn(r.column) || slices.ContainsFunc(r.valueColumns, swallowsIn)
}

// swallowsARow reports whether a line of the row that was read last looks like a row
// of its own, and has its URL inside a quoted cell of several lines.
func (r *reader) swallowsARow(start, end, column int) bool {
	cells := r.rows.cells
	r.again = r.newRowReader(r.rows.data[:end], r.again.cells)
	unquoted := &r.again
	unquoted.quoting = NoQuotes
	unquoted.keep = maxColumns
	for start < end {
		_, next := unquoted.read(start)
		start = next
		// Each delimiter too many may have pushed the URL on by a cell.
		count := len(unquoted.cells)
		for i := column; i < count && i <= column+max(count-r.width, 0); i++ {
			url := unquoted.cells[i].trim(unquoted.data)
			for len(cells) > 0 && cells[0].end <= url.start {
				cells = cells[1:]
			}
			isInside := len(cells) > 0 && cells[0].quoted && cells[0].start <= url.start
			if isInside && unquoted.hasURLOfRow(i, i == column && count >= r.width) && r.rows.lineEnd(cells[0].start) <= cells[0].end {
				return true
			}
		}
	}
	return false
}

// hasURLOfRow reports whether a cell makes the line that was read last look like a row. Prose holds URLs
// too, so one in a short line or in another column must have a scheme, and neither stand alone nor follow a blank.
func (r *rowReader) hasURLOfRow(column int, isInPlace bool) bool {
	written := text.View(r.data[r.cells[column].start:r.cells[column].end])
	return (isInPlace || len(r.cells) > 1 && strings.Contains(written, "://") && written[0] != ' ') && LooksLikeURL(written)
}
