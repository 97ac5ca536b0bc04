// Package record defines what flows through the pipeline: a format fills a batch
// with records, steps judge them and note their fates, and sinks write or count them.
package record

import "github.com/urllex/urllex"

// The reasons that the command adds to the library's.
const (
	WrongScheme urllex.Reason = "wrong_scheme"
	PortRange   urllex.Reason = "port_range"
	IPv4Range   urllex.Reason = "ipv4_range"
	BadRecord   urllex.Reason = "bad_record"
	// Undiagnosed stands for the grammar's reason in a job that shows none.
	Undiagnosed urllex.Reason = "invalid"
)

// Kind says what a record is.
type Kind uint8

// The kinds.
const (
	// URL has a URL that no step has rejected so far, and Invalid one that a step has.
	URL Kind = iota
	Invalid
	// Broken could not be read. Like Invalid, it has a verdict.
	Broken
	// Empty has no URL, and Short is a row that lacks the URL's column.
	Empty
	Short
	// Comment is counted as skipped. So is a Directive, which says how the lines after it are read.
	Comment
	Directive
	// Foreign is a line that does not fit a file in which such lines are expected, and
	// Unwanted a record that a step has left out. Both are counted as skipped.
	Foreign
	Unwanted
	// Other is text that counts for nothing, such as a blank line.
	Other
	// Piece is part of a record that is too long to hold. Each comes in a batch of
	// its own, and the last part comes as Broken.
	Piece
	// ValidLines is many lines of a list, whose URLs are valid and have no tokens.
	ValidLines
	// Remnant is text that a file holds outside all records, such as a dictionary's unused entry.
	Remnant

	NumKinds
)

// IsRejected reports whether a record has a verdict.
func (k Kind) IsRejected() bool { return k == Invalid || k == Broken }

// IsCounted reports whether a record counts as valid, invalid or empty.
func (k Kind) IsCounted() bool { return k <= Short }

// Flags say what is unusual about a record.
type Flags uint16

// The flags.
const (
	// Escaped is set if positions in the URL are not positions in the line.
	Escaped Flags = 1 << iota
	// Quoted is set if the URL's cell is.
	Quoted
	// Irregular is set if the record lacks its file's usual shape, so that its [Syntax] must be asked.
	Irregular
	// MoreValues is set if [Syntax.Values] gives more than the URL.
	MoreValues
	// HasKnown is set if the record has an entry in [Batch.Known].
	HasKnown
	// CutShort is set if an error in reading has ended the record.
	CutShort
	// ReadAsText is set by a step that looked for secrets, and could not tell the record's cells.
	ReadAsText
	// Unwritten is set if the record has no text, as a JSON document with no elements has none.
	Unwritten
	// FilteredOut is set by a filter that has not selected the record.
	FilteredOut
	// AddsMask is set if a secret is masked in one of the record's added values.
	AddsMask
	// Lenient is set if the tokens are those of that grammar, which takes the URL whatever its verdict.
	Lenient
)

// Span is a stretch of a batch's text.
type Span struct{ Start, End int32 }

// Origin is where in the file a URL starts.
type Origin struct {
	// Line and Col count from 1.
	Line int
	Col  int32
	// Added is how many bytes were put in front of the URL, such as a scheme.
	Added int32
}
