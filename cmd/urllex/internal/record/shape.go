package record

import "github.com/urllex/urllex/internal/bytes/escape"

// What a job that adds fields to records needs to know: how a file writes its
// values, and where a record has room for more.

// Style is how the records of a file hold their values.
type Style uint8

// The styles.
const (
	// Columns is CSV or TSV.
	Columns Style = iota
	// OneColumn is a list, or a table whose one cell may hold any delimiter unquoted.
	OneColumn
	// Unquoted is a table in which a quote is text like any other.
	Unquoted
	// Object is JSON Lines.
	Object
	// W3C and Zeek are logs that name their columns in a directive, and quote nothing.
	W3C
	Zeek
	// Pairs is a log of key=value.
	Pairs
	// Words is any other log: its values are parted by spaces, and have no names.
	Words
)

// Shape describes the records of one file.
type Shape struct {
	Style Style
	// Delimiter parts the cells, in the styles that have cells.
	Delimiter byte
	Quoting   escape.Quoting
	// Width is the number of a table's columns, or 0 if there is nothing to show it.
	Width int
	// Names are those in the header, if there is one.
	Names      []string
	HeaderSlot Slot
	// LineEnd ends a last line that has no end.
	LineEnd string
	// TakenKey returns the first of some names that a record has as a key, or "". It is nil if records have no keys.
	TakenKey func(raw []byte, names []string) string
	// ListedFields returns the columns that a directive lists, and what parts them. It is nil if there are no directives.
	ListedFields func(line string) (names []string, separator byte)
}

// Slot says where a row's new cells go. Its zero value is the end of the line.
type Slot struct {
	// Missing is how many cells a short row lacks.
	Missing int32
	// Surplus is how many bytes of a wide row lie after the table's last column.
	Surplus int32
	// IsQuoted is set if the row's first cell is.
	IsQuoted bool
}
