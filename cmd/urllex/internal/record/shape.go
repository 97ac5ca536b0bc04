package record

// What a job that adds fields to records needs to know: how a file writes its
// values, where a record has room for more, and what lies between the records.

// Style is how the records of a file hold their values.
type Style uint8

// The styles.
const (
	// Columns is CSV or TSV.
	Columns Style = iota
	// OneColumn is a list, or a table whose one cell may hold any delimiter unquoted.
	OneColumn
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
	// Width is the number of a table's columns, or 0 if there is nothing to show it.
	Width int
	// Names are those in the header, if there is one.
	Names      []string
	HeaderSlot Slot
	// LineEnd ends a last line that has no end.
	LineEnd string
	// RestoreLineEnds turns text as it was read into text as the file has it, in
	// place, and the other way round. They differ if lines end in a lone CR.
	RestoreLineEnds func(text []byte)
}

// Slot says where a row's new cells go. Its zero value is the end of the line.
type Slot struct {
	// Missing is how many cells a short row lacks.
	Missing int32
	// Surplus is how many bytes of a wide row lie after the table's last column.
	Surplus int32
	// IsQuoted is set if the row's first cell is.
	IsQuoted bool
	// IsSure is set in a record that has its file's shape, though no URL could be read from it.
	IsSure bool
}

// Aside is text of which no [Record] is made: a record with no URL, a comment or a blank line.
type Aside struct {
	Raw []byte
	// Line is 0 if it is no record.
	Line int
	Slot Slot
	// Before is how many of the batch's Records lie above it.
	Before int
}
