package table

// The reader's side of [record.Syntax].

import (
	"bytes"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// readAgain returns a reader that has just read a record's row, and knows only that.
func (r *reader) readAgain(b *record.Batch, row record.Row) *rowReader {
	r.again = r.newRowReader(b.Raw(row), r.again.cells)
	if kind, _ := r.again.read(0); kind != wholeRow {
		r.again.cells = r.again.cells[:0]
	}
	return &r.again
}

func (r *reader) Cell(b *record.Batch, row record.Row, index int) string {
	rows := r.readAgain(b, row)
	column := r.otherColumns[index]
	if column >= len(rows.cells) {
		return ""
	}
	value, isEscaped := rows.cells[column].trim(rows.data).unescape(rows.data, rows.quoting, &r.value)
	if isEscaped {
		value = b.Slice(b.Keep(text.View(value)))
	}
	return text.View(value)
}

// IsPassword implements [record.Passwords], for Zeek's logs.
func (r *reader) IsPassword(index int) bool {
	return r.hasDirectives && format.IsSameName(r.Cells[index].Name, "password")
}

func (r *reader) Slot(b *record.Batch, row record.Row) (slot record.Slot, ok bool) {
	if b.Kinds[row] == record.Broken {
		return record.Slot{}, false
	}
	return r.readAgain(b, row).slot(len(b.Raw(row))), true
}

func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	raw := b.Raw(row)
	if r.flagsOfAll&record.MoreValues != 0 {
		return r.visitColumns(b, row, visit)
	}
	if b.Kinds[row] == record.Broken || b.Kinds[row] == record.Short {
		r.visitAsText(raw, visit)
		return false
	}
	first := b.Raws[row].Start
	r.visitCell(raw, span{int(b.Cells[row].Start - first), int(b.Cells[row].End - first), b.Flags[row]&record.Quoted != 0}, visit)
	if b.Flags[row]&record.Irregular == 0 {
		return true
	}
	// A delimiter too many or too few may have cut the cell, or shifted it.
	rows := r.readAgain(b, row)
	if rows.hasMore || r.column < len(rows.cells) && rows.seemsShifted(r.column) {
		r.visitAsText(raw, visit)
		return false
	}
	return true
}

// visitAsText lets a secret run over delimiters, but for the one before a quoted cell.
func (r *reader) visitAsText(raw []byte, visit func(cell.Value)) {
	rows := r.newRowReader(raw, nil)
	start := 0
	for pos, b := range raw {
		if b != r.delimiter {
			continue
		}
		if _, isQuoted := rows.opensQuote(pos+1, len(raw)); isQuoted {
			visit(cell.Value{Text: text.View(raw[start:pos]), Content: cell.FreeText, Offset: start})
			start = pos + 1
		}
	}
	visit(cell.Value{Text: text.View(raw[start:]), Content: cell.FreeText, Offset: start})
}

func (r *reader) AppendRewritten(dst []byte, b *record.Batch, row record.Row) []byte {
	if b.Kinds[row] != record.URL {
		return lines.AppendWithLF(dst, b.Raw(row))
	}
	url := b.URL(row)
	dst = append(dst, b.BeforeCell(row)...)
	switch {
	case b.Flags[row]&record.Quoted != 0:
		dst = r.quoting.inWriting().AppendInside(dst, url)
	case bytes.Equal(url, b.Slice(b.Cells[row])):
		dst = append(dst, url...)
	case r.quoting == NoQuotes:
		dst = appendDelimitersEscaped(dst, url, r.delimiter)
	case r.delimiter == noDelimiter:
		dst = r.quoting.inWriting().AppendIfNeeded(dst, url, ',') // as other programs will read the file
	default:
		dst = r.quoting.inWriting().AppendIfNeeded(dst, url, r.delimiter)
	}
	return lines.AppendWithLF(dst, b.AfterCell(row))
}

func appendDelimitersEscaped(dst, url []byte, delimiter byte) []byte {
	for _, b := range url {
		if b == delimiter {
			dst = text.AppendEscape(dst, b)
		} else {
			dst = append(dst, b)
		}
	}
	return dst
}
