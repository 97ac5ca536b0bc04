// Package format says what a kind of file must do, and has what those of text share.
// Each kind is a package below this one.
//
// A format knows its syntax, and nothing of jobs. It splits a file into records, and
// writes them back. The records of a text format cover every byte after its head.
package format

import (
	"bytes"
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Format is a kind of file.
type Format interface {
	// Settings returns the options inside the format.
	Settings() *Options
	// Open reads the head of a file, and skips what stands above its records. It
	// goes by the content alone, never by how much of it has arrived.
	Open(f *input.File) (Source, Head, error)
}

// Source is one open file.
type Source interface {
	input.Cutter
	// Writing returns the way in which its records are written. It is called before the first block.
	Writing(in *Input) (Writing, error)
	// Reader returns a reader of one block. It is called for each block in order, and
	// may reuse a reader that is no longer needed; see [Reuse].
	Reader(block *input.Block, spare Reader) Reader
	// Finish is called after the last block of a file that was read to its end.
	Finish() (notes []string, err error)
}

// ErrEndsJob is part of an error of [Source.Finish] after which no other input may be written.
var ErrEndsJob = errors.New("no more files are read")

// Reader reads one block, while other readers read others.
type Reader interface {
	record.Syntax
	// Split adds the block's records to a batch. See [SplitLong] for one that is too long.
	Split(block *input.Block, b *record.Batch)
}

// Reuse returns a spare reader if it is a T, so that its memory serves again, and else a new T.
func Reuse[T any, Pointer interface {
	*T
	Reader
}](spare Reader) Pointer {
	if r, ok := spare.(Pointer); ok {
		return r
	}
	return new(T)
}

// Head is what a file has above its records.
type Head struct {
	// Header is the row of column names as written, if there is one.
	Header []byte
	// Skipped counts the other lines that are not blank.
	Skipped int32
	// Note is a remark for the user.
	Note string
	// Unreadable says which records have cells that cannot be told, as in "lines that are not valid JSON".
	Unreadable string
	// Columns names the outermost columns of a container.
	Columns []string
	// Text is all of the head as it is written. [Open] sets it if that much is needed.
	Text []byte
}

// Need says how much of a file's text is needed. Each includes the ones before it.
type Need uint8

// The needs.
const (
	OnlyURLs Need = iota
	// Records are each needed whole.
	Records
	// RoomForCells also needs the head's text and the records' shape.
	RoomForCells
	// EveryByte needs all text where it stands, and lets no guess keep any of it from being a record.
	// The pipeline then keeps each block until its records are written.
	EveryByte
)

// Header says whether a file's first row names its columns.
type Header uint8

// The choices.
const (
	FindHeader Header = iota
	HasHeader
	NoHeader
)

// CellName names a column or field, and the flag that did so.
type CellName struct {
	Flag, Name string
	// IsOther is set if it must not be the URL's own.
	IsOther bool
}

// Options are those that all formats share.
type Options struct {
	MaxLine int
	// SkipRows is the number of lines to skip at the top.
	SkipRows int
	// Comment starts the lines to skip anywhere, if it is not empty.
	Comment string
	Header  Header
	// Mixed is set if lines of other kinds are expected. No head is then waited for or refused.
	Mixed bool
	// Cells are those that [record.Syntax.Cell] gives.
	Cells []CellName

	Need Need
	// Remnants asks for the text that a file holds outside its records too, as [record.Remnant].
	Remnants bool
	// OnlyClues may give records that have no clue to a secret, by the default rules, as one [record.Other].
	OnlyClues bool
	// Unnumbered may leave out the numbers of lines and columns.
	Unnumbered bool
	// IsFreeText is set if only LF ends a line.
	IsFreeText bool
	// IsOneOfSeveral is set if the job has other inputs too.
	IsOneOfSeveral bool
}

// Settings implements part of [Format].
func (o *Options) Settings() *Options { return o }

// IsComment reports whether a text starts with a comment.
func (o *Options) IsComment(line []byte) bool {
	return o.Comment != "" && bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte(o.Comment))
}

// Skip skips the SkipRows, and returns how many lines there were.
func (o *Options) Skip(f *input.File) (skipped int32) {
	for int(skipped) < o.SkipRows && f.SkipLine() {
		skipped++
	}
	return skipped
}
