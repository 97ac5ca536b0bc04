package parquet

import (
	"slices"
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
	group int
	// column is the index, among the source's urls, of the chunk in hand.
	column int
	chunk  parquetfile.Chunk
	pages  parquetfile.Pages
	// cache has the group's URLs, for its encoders.
	cache parquetfile.Cache
	// cellTexts has, for each of the other cells, its text in each row.
	cellTexts [][]string

	// row is the number of the last row that was added, and values counts the chunk's values so far.
	row, values int
	// ordinals has, for each record of the batch, how many values of the chunk come before its own.
	ordinals [record.Capacity]int

	dictionary record.Dictionary
	// entries is nil until a page has picked from the chunk's dictionary.
	entries *parquetfile.Values
	// hasRegularEntries is set if each entry is a URL as it stands.
	hasRegularEntries bool
	// counting is 0, 1, 2 and so on, which are the indexes of a page that has no dictionary.
	counting []int32
	// isPicked has a flag for each entry, if remnants are asked for.
	isPicked []bool
}

// Split makes each page the batch's text, so the URLs are judged where they lie.
func (r *reader) Split(block *input.Block, b *record.Batch) {
	r.group = block.Part
	if r.file.Groups() == 0 {
		r.addSchemaRemnants(b)
		return
	}
	r.cache.Reset()
	r.pages.Cache = nil
	err := r.readCells()
	if r.isRewritten.Load() {
		r.pages.Cache = &r.cache
	}
	for r.column = 0; r.column < len(r.urls) && err == nil; r.column++ {
		r.chunk, err = r.cache.ReadChunk(r.file, r.group, r.urls[r.column])
		if err == nil {
			block.PartSize += r.chunk.Size()
			err = r.splitChunk(b)
		}
	}
	if err != nil {
		r.fail(r.group, err)
	}
	if len(r.urls) == 0 {
		r.addBareRows(b)
		r.addSchemaRemnants(b)
	}
}

// addBareRows stands in for the values of a file with no column of text, whose rows must not be lost.
func (r *reader) addBareRows(b *record.Batch) {
	b.SetColumn(nil)
	for row := range r.file.Rows(r.group) {
		b.Add(record.Empty, 0, 0, r.firstRows[r.group]+row)
	}
	b.Flush()
}

func (r *reader) readCells() (err error) {
	r.cellTexts = r.cellTexts[:0]
	for _, column := range r.cells {
		r.chunk, err = r.cache.ReadChunk(r.file, r.group, column)
		if err != nil {
			return err
		}
		texts, err := r.pages.AppendCells(nil, &r.chunk)
		if err != nil {
			return err
		}
		r.cellTexts = append(r.cellTexts, texts)
	}
	return nil
}

func (r *reader) splitChunk(b *record.Batch) error {
	r.row = r.firstRows[r.group] - 1
	r.values = 0
	r.entries = nil
	r.isPicked = r.isPicked[:0]
	for r.pages.Reset(&r.chunk); !b.IsStopped() && r.pages.Next(); {
		page := &r.pages.Page
		if r.chunk.Column.IsFixedBytes() {
			page.Values.Locate()
		}
		if page.IsIndexed && isText(r.chunk.Column) {
			r.pickEntries(b, page)
		} else {
			b.SetColumn(page.Values.Text)
		}
		if r.isRegular(page) {
			r.addRegularPage(b, page)
		} else {
			r.addPage(b, page)
		}
		b.Flush()
	}
	if r.options.Remnants && r.pages.Err == nil {
		r.addChunkRemnants(b)
	}
	return r.pages.Err
}

// pickEntries gives the dictionary one more entry than the file has, which stands for NULL.
func (r *reader) pickEntries(b *record.Batch, page *parquetfile.Page) {
	if r.entries == nil {
		r.entries = page.Values
		r.hasRegularEntries = r.entries.AreTrimmed(r.options.MaxLine)
		r.dictionary.Reset(r.entries.Text, r.entries.Count+1)
		if r.options.Remnants {
			r.isPicked = append(r.isPicked, make([]bool, r.entries.Count)...)
		}
	}
	b.SetDictionary(&r.dictionary)
	if r.options.Remnants {
		for _, index := range page.Indexes {
			r.isPicked[index] = true
		}
	}
}

// isRegular reports whether each row of a page is one value, which is a URL as it stands.
func (r *reader) isRegular(page *parquetfile.Page) bool {
	switch {
	case !isText(r.chunk.Column) || r.chunk.Column.IsInList():
		return false
	case page.IsIndexed:
		return r.hasRegularEntries && len(page.Indexes) == page.Entries
	}
	return page.Values.Count == page.Entries && page.Values.AreTrimmed(r.options.MaxLine)
}

func (r *reader) addRegularPage(b *record.Batch, page *parquetfile.Page) {
	indexes := page.Indexes
	if !page.IsIndexed {
		for len(r.counting) < page.Entries {
			r.counting = append(r.counting, int32(len(r.counting)))
		}
		indexes = r.counting[:page.Entries]
	}
	for len(indexes) > 0 {
		count := b.AddValues(page.Values.Starts, page.Values.Ends, indexes, r.row+1)
		for i := range count {
			r.ordinals[record.Row(b.Len-count+i)] = r.values + i
		}
		r.row += count
		r.values += count
		indexes = indexes[count:]
	}
}

func (r *reader) addPage(b *record.Batch, page *parquetfile.Page) {
	values, nth, number := page.Values, 0, r.row
	hasText := isText(r.chunk.Column)
	for entry := range page.Entries {
		if page.StartsRow(entry) {
			number++
		}
		if !page.HasValue(entry) || !hasText {
			b.Entries[b.Add(record.Empty, 0, 0, number)] = int32(values.Count)
			continue
		}
		index := page.Index(nth)
		start, end := int(values.Starts[index]), int(values.Ends[index])
		row := b.AddURL(start, end, start, end, number)
		b.Entries[row] = int32(index)
		r.ordinals[row] = r.values + nth
		nth++
		switch {
		case end-start > r.options.MaxLine:
			r.options.BreakAsTooLong(b, row, 0)
		case start == end || values.Text[start] <= ' ' || values.Text[end-1] <= ' ':
			b.SetCell(row, 0, end-start)
		}
	}
	r.row = number
	r.values += nth
}

// addChunkRemnants adds what a program that reads only rows would not see.
func (r *reader) addChunkRemnants(b *record.Batch) {
	remnants := r.file.Remnants(r.group, r.chunk.Column)
	for index, isPicked := range r.isPicked {
		if !isPicked {
			remnants = append(remnants, r.entries.At(index))
		}
	}
	if r.column == 0 {
		remnants = r.appendFreeTexts(remnants)
	}
	addRemnants(b, remnants, r.firstRows[r.group])
}

// addSchemaRemnants is for a file that has no chunk to read, as it has no rows or no column of text.
func (r *reader) addSchemaRemnants(b *record.Batch) {
	if !r.options.Remnants {
		return
	}
	r.chunk = parquetfile.Chunk{}
	var remnants [][]byte
	for _, column := range r.urls {
		remnants = append(remnants, r.file.Remnants(r.group, column)...)
	}
	addRemnants(b, r.appendFreeTexts(remnants), 0)
}

func (r *reader) appendFreeTexts(remnants [][]byte) [][]byte {
	if r.takesAll && r.group == 0 {
		for _, free := range r.file.FreeTexts() {
			remnants = append(remnants, []byte(free))
		}
	}
	return remnants
}

func addRemnants(b *record.Batch, remnants [][]byte, line int) {
	b.SetColumn(nil)
	for _, remnant := range remnants {
		b.AddCopy(record.Remnant, remnant, line)
	}
	b.Flush()
}

func (r *reader) Cell(b *record.Batch, row record.Row, index int) string {
	return strings.TrimSpace(r.cellTexts[index][b.Origins[row].Line-r.firstRows[r.group]])
}

func (r *reader) Values(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	raw := text.View(b.Raw(row))
	if r.isBinary(raw) {
		visitLinks(raw, visit)
		return true
	}
	start, end := text.TrimBlanks(raw, 0, len(raw))
	visit(cell.Value{Text: raw[start:end], Content: cell.URLOrMessage, Offset: start})
	return true
}

// isBinary reports whether a value is no text, in a column that only may hold text.
func (r *reader) isBinary(value string) bool {
	return slices.Contains(r.guessed, r.chunk.Column) && strings.ContainsFunc(value, func(char rune) bool {
		return char < ' ' && !strings.ContainsRune("\t\n\r\x1b", char)
	})
}

// visitLinks gives only the words that have a scheme, as any large image has a "sig=" somewhere.
func visitLinks(binary string, visit func(cell.Value)) {
	isVisible := func(b byte) bool { return b > ' ' && b < 0x7f }
	for end := 0; ; {
		distance := strings.Index(binary[end:], "://")
		if distance < 0 {
			return
		}
		start := end + distance
		for end = start; end < len(binary) && isVisible(binary[end]); {
			end++
		}
		for start > 0 && isVisible(binary[start-1]) {
			start--
		}
		visit(cell.Value{Text: binary[start:end], Content: cell.FreeText, Offset: start})
	}
}
