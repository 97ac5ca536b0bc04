// Package format says what a kind of file must do, and has what those of text share.
// Each kind is a package below this one.
//
// A format knows its syntax, and nothing of jobs. It splits a file into records, and
// can write one back. The records of a text format cover every byte after its head.
package format

import (
	"bytes"
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// Format is a kind of file.
type Format interface {
	// Settings returns the options inside the format, which the caller may change before any Open.
	Settings() *Options
	// Open reads the head of a file, and skips what stands above its records. It
	// goes by the content alone, never by how much of it has arrived.
	Open(f *input.File) (Source, Head, error)
}

// Source is one open file.
type Source interface {
	input.Cutter
	// Shape describes the records, or is nil if they have no room for more cells.
	Shape(header []byte) *record.Shape
	// Reader returns a reader of one block. It is called for each block in order, and
	// may reuse a reader that is no longer needed; see [Reuse].
	Reader(block *input.Block, spare Reader) Reader
	// Finish is called after the last block of a file that was read to its end.
	Finish() (notes []string, err error)
}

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
	// Parquet is set for such a file, whose records are no text.
	Parquet *parquetfile.File

	// [Open] sets these as far as they are needed. Text is all of the head as written.
	Text  []byte
	Shape *record.Shape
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
	// WritesNoRecords is set if the Need is only to count or search them.
	WritesNoRecords bool
	// Unnumbered may leave out the numbers of lines and columns.
	Unnumbered bool
	// IsFreeText is set if only LF ends a line.
	IsFreeText bool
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

// Open opens a file in a format. The file is nil if it could not be opened at all.
func Open(kind Format, opener *input.Opener, name string) (*input.File, Source, Head, error) {
	o := kind.Settings()
	f, err := opener.OpenFile(name, input.Lines{Max: o.MaxLine, OnlyLF: o.IsFreeText, Uncounted: o.Unnumbered, KeepsSkipped: o.Need >= RoomForCells})
	if err != nil {
		return nil, nil, Head{}, err
	}
	source, head, err := kind.Open(f)
	if err != nil || o.Need < RoomForCells || head.Parquet != nil {
		return f, source, head, err
	}
	head.Text, err = f.TakeSkipped()
	if err != nil || o.Need == EveryByte {
		return f, source, head, err
	}
	head.Shape = source.Shape(head.Header)
	if head.Shape == nil {
		return f, nil, Head{}, errors.New("the records of this file have no room for more fields; use --fields instead of --append")
	}
	head.Shape.LineEnd = firstLineEnd(f, head.Text)
	return f, source, head, nil
}

func firstLineEnd(f *input.File, head []byte) string {
	if !lines.IsEnded(head) {
		head, _ = f.HeadLine(0) // the first block reports an error
	}
	for _, end := range []string{"\r\n", "\r"} {
		if bytes.HasSuffix(head, []byte(end)) {
			return end
		}
	}
	return "\n"
}
