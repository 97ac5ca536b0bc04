package parquet

import (
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

type reader struct {
	format.PlainSyntax
	*source
	// group is nil if there is nothing to read.
	group *Group
	pages parquetfile.Pages
	// cellTexts has, for each of the other cells, its text in each row.
	cellTexts [][]string
	// spareChunks are those of the last group, unless a sink may hold them.
	spareChunks []parquetfile.Chunk
}

// Split makes each page the batch's text, so the URLs are judged where they lie.
func (r *reader) Split(_ *input.Block, b *record.Batch) {
	if r.group == nil || !r.readCells() {
		return
	}
	var dictionary *record.Dictionary
	number := r.group.FirstRow - 1
	for r.pages.Reset(r.group.URLs); !b.IsStopped() && r.pages.Next(); {
		page := &r.pages.Page
		if !page.IsIndexed || page.Values.Count == 0 {
			b.SetColumn(page.Values.Text, nil)
		} else {
			if dictionary == nil {
				dictionary = &record.Dictionary{Starts: page.Values.Starts, Ends: page.Values.Ends}
			}
			b.SetColumn(page.Values.Text, dictionary)
		}
		number = r.addPage(b, page, number)
		b.Flush()
	}
	if r.pages.Err != nil {
		r.group.Fail(r.pages.Err)
	}
}

func (r *reader) readCells() (ok bool) {
	r.cellTexts = r.cellTexts[:0]
	for _, column := range r.cells {
		texts, err := r.pages.AppendCells(nil, r.group.chunkOf(column))
		if err != nil {
			r.group.Fail(err)
			return false
		}
		r.cellTexts = append(r.cellTexts, texts)
	}
	return true
}

// addPage takes the number of the row before the page, and returns that of its last.
func (r *reader) addPage(b *record.Batch, page *parquetfile.Page, number int) int {
	values, nth := page.Values, 0
	isText := r.urls.Kind() == parquetfile.Text
	for entry := range page.Entries {
		if page.StartsRow(entry) {
			number++
		}
		if !page.HasValue(entry) || !isText {
			b.Add(record.Empty, 0, 0, number)
			continue
		}
		index := page.Index(nth)
		nth++
		start, end := int(values.Starts[index]), int(values.Ends[index])
		row := b.AddURL(start, end, start, end, number)
		b.Entries[row] = int32(index)
		switch {
		case end-start > r.options.MaxLine:
			r.options.BreakAsTooLong(b, row, 0)
		case start == end || values.Text[start] <= ' ' || values.Text[end-1] <= ' ':
			b.SetCell(row, 0, end-start)
		}
	}
	return number
}

func (r *reader) Cell(b *record.Batch, row record.Row, index int) string {
	return strings.TrimSpace(r.cellTexts[index][b.Origins[row].Line-r.group.FirstRow])
}

func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	raw := text.View(b.Raw(row))
	start, end := text.TrimBlanks(raw, 0, len(raw))
	visit(cell.Value{Text: raw[start:end], Content: cell.URLOrMessage, Offset: start})
	return true
}
