// Package source finds the URLs in each kind of file: lists, tables, JSON Lines
// and free text. It turns blocks of text into batches of scanned records.
//
// To add a kind, write a [Format] in a file of its own, and give it a flag.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/format/jsonline"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/internal/format/tablerow"
	"github.com/urllex/urllex/redact"
)

// Format is a kind of file.
type Format interface {
	// Lines says how the file is to be opened.
	Lines() input.Lines
	// Open reads the head of a file, and skips what stands above its records. It
	// goes by the content alone, never by how much of it has arrived.
	Open(f *input.File) (Source, Head, error)
}

// Head is what a file has above its records.
type Head struct {
	// Header is the row of column names as written, if there is one.
	Header []byte
	// Skipped counts the other lines that are not blank.
	Skipped int32
	// Text is all of it as written, in a job that copies text.
	Text []byte
	// Shape is set by [Whole].
	Shape *record.Shape
	// Note is a remark for the user.
	Note string
}

// Source reads the records of one file.
type Source interface {
	input.Cutter
	// Read adds the records of a block to r. Several workers call it at once.
	Read(r *Reader, b *input.Block)
	// Finish is called after the last block of a file that was read to its end.
	Finish() (note string, err error)
}

// Header says whether a file's first row names its columns.
type Header uint8

// The choices.
const (
	FindHeader Header = iota
	HasHeader
	NoHeader
)

// Options are those that the formats with one URL a record share.
type Options struct {
	Grammar *urllex.Grammar
	MaxLine int
	// SkipRows is the number of lines to skip at the top.
	SkipRows int
	// Comment starts the lines to skip anywhere, if it is not empty.
	Comment string
	Header  Header
	// RejectsOnly lets a source count valid URLs instead of listing them.
	RejectsOnly bool
	// CopiesValid asks for the lines of those too. A source that cannot pass them on
	// as stretches lists them after all.
	CopiesValid bool
	// Screen is set if a step may reject a valid URL. It returns how many of the lines
	// of buf, from the first on, are sure to pass, and only those may go unlisted.
	Screen func(buf []byte, lines []urllex.Line) int
	// Printed is set if valid URLs are shown, so that it pays to sieve them.
	Printed bool
	// IgnoresRaw is set if no record is copied, so that a source need not hold one whole.
	IgnoresRaw bool
	// Unnumbered lets it leave out the line numbers.
	Unnumbered bool
	// Rewrites is for a job that writes its records out as a browser would. It asks
	// for each record's Cell, and for those with no URL as stretches.
	Rewrites bool
	// Base then names the column or field that holds a record's base, if any does.
	Base string
	// Untouched, if set, reports whether the steps would leave alone a URL that a
	// browser does. A list may pass those on as stretches.
	Untouched func(url []byte, tokens *urllex.Tokens) bool
	// Choose, if set, decides what it can of some lines of buf. A list may then leave
	// out the dropped ones, and pass on the selected ones as stretches.
	Choose func(choices []record.Choice, buf []byte, lines []urllex.Line)
	// SelectsEmpty asks for the records with no URL as stretches, counted as valid too.
	SelectsEmpty bool
}

// Lines implements part of [Format].
func (o *Options) Lines() input.Lines { return input.Lines{Max: o.MaxLine, Uncounted: o.Unnumbered} }

// countsValid reports whether every valid URL needs only to be counted.
func (o *Options) countsValid() bool { return o.RejectsOnly && !o.CopiesValid && o.Screen == nil }

func (o *Options) isComment(line []byte) bool {
	return o.Comment != "" && bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte(o.Comment))
}

func (o *Options) skipRows(f *input.File) (skipped int32) {
	for int(skipped) < o.SkipRows && f.SkipLine() {
		skipped++
	}
	return skipped
}

func isBlank(line []byte) bool { return len(bytes.Trim(line, " \t\r\n")) == 0 }

// Reader is a worker's side of reading: its batch, and memory that sources reuse.
type Reader struct {
	*record.Batch
	consume func(*record.Batch) (more bool)
	stopped bool

	lines  [record.Capacity]urllex.Line
	cells  []cell
	table  tablerow.Skimmer
	finder find.Finder
	log    logformat.Parser
	json   jsonline.Reader
	piece  []byte
	found  []redact.Secret
	value  []byte // a cell, less its escapes
	// choices are those of Options.Choose for lines.
	choices [record.Capacity]record.Choice
	// invalid is large, as each call of CheckLines must learn anew what suits the list.
	invalid [1024]urllex.InvalidLine
}

// NewReader returns a Reader that passes each full batch to consume. Once that
// returns false, the rest of the block is dropped.
func NewReader(consume func(*record.Batch) (more bool)) *Reader {
	return &Reader{Batch: record.NewBatch(), consume: consume}
}

// follower is a [Source] in which one block bears on how the next is read.
type follower interface {
	follow(r *Reader, b *input.Block)
}

// Follow must be called for each block during its turn, before [Reader.ReadBlock].
func (r *Reader) Follow(s Source, b *input.Block) {
	if f, ok := s.(follower); ok {
		f.follow(r, b)
	}
}

// ReadBlock passes on all the records of a block.
func (r *Reader) ReadBlock(s Source, file string, b *input.Block) {
	r.File = file
	r.stopped = false
	s.Read(r, b)
	r.flush()
}

func (r *Reader) flush() {
	if !r.stopped {
		r.stopped = !r.consume(r.Batch)
	}
	r.Reset()
}

// makeRoom must come before a record's text is kept in the batch.
func (r *Reader) makeRoom() {
	if r.Full() {
		r.flush()
	}
}

// addURL scans a URL and adds its record, or counts it if it is empty. It returns
// the record if its cell is to be rewritten, and otherwise nil.
func (r *Reader) addURL(o *Options, url, raw []byte, line, col int, escaped bool) *record.Record {
	if len(url) == 0 {
		r.addEmpty(o, raw, line)
		return nil
	}
	added := r.Add(url, raw, line, col)
	added.Escaped = escaped
	if o.Grammar.Scan(&added.Tokens, url) && o.countsValid() {
		r.Records = r.Records[:len(r.Records)-1]
		r.Unlisted.Valid++
	}
	if !o.Rewrites {
		return nil
	}
	return added
}

// addUnreadable adds a record from which no URL could be taken.
func (r *Reader) addUnreadable(raw []byte, line, col int, reason urllex.Reason, problem string) {
	r.makeRoom()
	added := r.Add(nil, raw, line, col)
	added.Tokens = urllex.Tokens{}
	added.Reject(reason, 0, problem)
}

// addTooLong adds a record that is over the limit, and holds so many line feeds
// before its last line.
func (r *Reader) addTooLong(o *Options, raw []byte, line, lineFeeds int) {
	problem := fmt.Sprintf("the record is longer than the --max-line of %d bytes", o.MaxLine)
	if lineFeeds > 0 {
		problem += fmt.Sprintf("; a quote in it stays open up to line %d", line+lineFeeds)
	}
	r.addUnreadable(raw, line, 1, urllex.TooLong, problem)
}

// readLong passes on a record that is too long to hold, piece by piece.
func (r *Reader) readLong(o *Options, b *input.Block) {
	const pieceSize = 64 << 10
	if r.piece == nil {
		r.piece = make([]byte, pieceSize)
	}
	// The last byte is held back, so that the record itself gets the line end.
	held, lineFeeds := 0, 0
	for !r.stopped {
		n, err := b.Long.Read(r.piece[held:])
		if err != nil { // the next block reports it, unless it is the record's end
			break
		}
		last := held + n - 1
		lineFeeds += bytes.Count(r.piece[:last], []byte("\n"))
		r.Overflow = r.piece[:last]
		r.flush()
		r.piece[0] = r.piece[last]
		held = 1
	}
	r.addTooLong(o, r.piece[:held], b.FirstLine, lineFeeds)
}

// byLine is the part of a [Source] for files whose records are lines.
type byLine struct{}

func (byLine) Cut(lines []byte) int          { return len(lines) }
func (byLine) NewEndFinder() input.EndFinder { return input.EndOfLine }

// headLines reads the lines at the top of a file one by one, and leaves them
// for the blocks.
type headLines struct {
	file *input.File
	end  int
	// err is why next last returned nothing.
	err error
}

// maxHead is how far into a file its kind must show.
const maxHead = 1 << 20

var errLongHead = errors.New("the head is too long")

// next returns the next line that is neither blank nor a comment.
func (h *headLines) next(o *Options) (line []byte, ok bool) {
	for h.end < maxHead {
		var head []byte
		head, h.err = h.file.HeadLine(h.end)
		if h.err != nil {
			return nil, false
		}
		line = head[h.end:]
		h.end = len(head)
		if !isBlank(line) && !o.isComment(line) {
			return bytes.TrimSpace(line), true
		}
	}
	h.err = errLongHead
	return nil, false
}

func (h *headLines) atEOF() bool { return errors.Is(h.err, io.EOF) }
