package format

// A format writes its own records, by the notes that the steps have left in each batch.
// Encoders turn blocks into bytes on all cores. One writer for each output file then puts
// those in order, with whatever the file needs before and after them.

import "github.com/urllex/urllex/cmd/urllex/internal/record"

// Contents says what one output holds.
type Contents struct {
	// Fate picks its records.
	Fate record.Fate
	// IsWhole is set if it also gets all that stands above them, and their line ends as they are.
	IsWhole bool
	// DropsRecords is set if some records of an input may be missing from it.
	DropsRecords bool
	// DecidesLate is set if [Encoder.End] may yet leave out some records.
	DecidesLate bool
	// Added are the columns that its records gain.
	Added []record.AddedColumn
	// RawCells puts no apostrophe before an added value that a spreadsheet would run.
	RawCells bool
	// HasSecret, if it is set, picks the text outside the records that must not be copied.
	HasSecret func(text string) bool
}

// Writing is the way in which the records of one input are written.
type Writing interface {
	// NewWriter returns the writer of an output file. It has admitted no input yet.
	NewWriter(to Output, c *Contents) Writer
	// NewEncoder returns an encoder for one block. It may reuse one that had the same contents.
	NewEncoder(c *Contents, spare Encoder) Encoder
}

// Output is a file that a [Writer] writes to.
type Output interface {
	// WriteRecords writes records, of which the last unfinished bytes are not yet a whole one.
	WriteRecords(records []byte, unfinished int) error
	// EndWith sets what is written last, unless the file is left incomplete.
	EndWith(ending func() []byte)
}

// Encoder gathers the records of one block for one output.
type Encoder interface {
	// Add takes those records of a batch that have the output's fate.
	Add(b *record.Batch)
	// Size returns how many bytes it has for its writer, and how much memory it holds.
	Size() (used, held int)
	// NeedsWholeBlock reports whether End must wait for the block's last batch.
	NeedsWholeBlock() bool
	// End makes the records so far ready for the writer. If the contents decide late, isKept has
	// a flag for each record with a valid URL, and a shorter list cuts off all that follows.
	// End returns false if the input is damaged, so that none of the records can be written.
	// If the encoder needs the whole block, the first call must come from the block's own worker, before that
	// takes another. A later call may then decide anew.
	End(isKept []bool) (ok bool)
}

// Writer writes one output file. Its inputs must all be text, or all be of one container.
type Writer interface {
	// Admit prepares for the records of an input, or says why they cannot join the earlier ones.
	// It writes nothing. A container may be admitted twice: once to look ahead, and once in its turn.
	Admit(in *Input) error
	// Write writes what an encoder of the latest input has made ready, and empties that.
	Write(e Encoder) error
	// EndInput writes what is left of the latest input, and returns any remarks on it.
	EndInput() (notes []string, err error)
}
