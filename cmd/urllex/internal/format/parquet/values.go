package parquet

// New values are held once for each entry of a dictionary, however many rows pick it.

import (
	"strconv"

	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
)

// byEntry has one more than the index of each entry's new value, or 0.
type byEntry []int32

func (t *byEntry) of(b *record.Batch, row record.Row) *int32 {
	if len(*t) == 0 {
		*t = append(*t, make([]int32, b.Dictionary.Len())...)
	}
	return &(*t)[b.Entries[row]]
}

// changes gathers the new values of one chunk.
type changes struct {
	parquetfile.Changes

	byEntry byEntry
	// byValue serves where other cells decide what becomes of an entry.
	byValue map[string]int32
}

func (c *changes) reset() {
	c.Reset()
	c.byEntry = c.byEntry[:0]
	c.byValue = nil
}

// repeat gives a record the new value of an earlier one with the same entry, and reports whether there is one.
func (c *changes) repeat(b *record.Batch, row record.Row, ordinal int) bool {
	if !b.FollowsEntries || *c.byEntry.of(b, row) == 0 {
		return false
	}
	c.Set(ordinal, *c.byEntry.of(b, row)-1)
	return true
}

func (c *changes) add(b *record.Batch, row record.Row, ordinal int, value []byte) {
	index, isKnown := c.byValue[string(value)]
	if !isKnown {
		index = c.NewValue(value)
	}
	c.Set(ordinal, index)
	switch {
	case b.FollowsEntries:
		*c.byEntry.of(b, row) = index + 1
	case b.Dictionary != nil && !isKnown:
		if c.byValue == nil {
			c.byValue = map[string]int32{}
		}
		c.byValue[string(value)] = index
	}
}

// addedColumn builds the chunk of an added column.
type addedColumn struct {
	parquetfile.Builder

	kind    parquetfile.Kind
	byEntry byEntry
	text    []byte
}

func (c *addedColumn) reset(column *parquetfile.Column, like *parquetfile.Chunk) {
	c.Reset(column, like)
	c.kind = column.Kind()
	c.byEntry = c.byEntry[:0]
}

func (c *addedColumn) add(b *record.Batch, column int, fate record.Fate, isOfPlace bool) {
	for _, row := range b.Selected {
		switch value := text.View(b.Added.Value(column, row)); {
		case b.Fates[row]&fate == 0:
		case !b.Added.Columns[column].Has(row):
			c.AddNull()
		case c.kind == parquetfile.Integer:
			number, _ := strconv.ParseInt(value, 10, 64) // the field has written it
			c.AddInteger(number)
		case c.kind == parquetfile.Boolean:
			c.AddBoolean(value == "true")
		case !b.FollowsEntries || isOfPlace:
			c.AddText(c.asUTF8(value))
		default:
			index := c.byEntry.of(b, row)
			if *index == 0 {
				*index = c.Intern(c.asUTF8(value)) + 1
			}
			c.AddIndex(*index - 1)
		}
	}
}

// asUTF8 escapes what is not, as readers refuse that.
func (c *addedColumn) asUTF8(value string) []byte {
	c.text = escape.AppendText(c.text[:0], value)
	return c.text
}
