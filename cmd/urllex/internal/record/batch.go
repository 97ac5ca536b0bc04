package record

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Row is the index of a record in its batch.
type Row = masked.Row

// Capacity is the most records that a batch holds. Their columns fit a core's first cache.
const Capacity = masked.Capacity

// mostKept is how much text a format may add to a batch before that is full.
const mostKept = 64 << 10

// Batch is a few records of one file, in order, as columns. All of it is good until
// the next batch starts.
type Batch struct {
	File   string
	Syntax Syntax
	// Text is the block that the records lie in, and then what has been kept: text that
	// the file does not hold as it is, such as a URL less its escapes.
	Text []byte
	// Len is the number of records, and Selected lists those that the steps and sinks are to see.
	Len      int
	Selected []Row
	// IsColumn is set if the text is one column of the records. Each Raw is then just a
	// value, and each line a row's number.
	IsColumn bool
	// Dictionary is set if the values are picked from it by their Entries. FollowsEntries
	// is set once all records with the same entry are known to have the same new value.
	Dictionary     *Dictionary
	Entries        [Capacity]int32
	FollowsEntries bool

	Kinds [Capacity]Kind
	Flags [Capacity]Flags
	// Raws has each record as written, with its line end, and Cells where in that its URL
	// is written: inside any quotes, with any blanks around it.
	Raws, Cells [Capacity]Span
	// Starts and Ends have the URL as it is now, or an empty stretch.
	Starts, Ends [Capacity]int32
	Origins      [Capacity]Origin
	// Tokens are set by the judge.
	Tokens [Capacity]urllex.Tokens

	// These are set only for the records whose kind or flags say so. Known are secrets that
	// only the text around a URL reveals, and Counts the numbers of ValidLines.
	Verdicts [Capacity]field.Verdict
	Known    [Capacity][]redact.Range
	Counts   [Capacity]int32

	// These are the notes of the steps; see fate.go. Secrets and Edits are in the order of the records.
	Fates   [Capacity]Fate
	Secrets []Secret
	Edits   []Edit
	Added   field.Table
	// Final ends the job after this batch.
	Final bool

	blockLength        int
	ownText            []byte
	rows, shown, noted [Capacity]Row
	notes              [Capacity]masked.Note
	consume            func(*Batch) (more bool)
	isStopped          bool
}

var allRows = func() (rows [Capacity]Row) {
	for i := range rows {
		rows[i] = Row(i)
	}
	return rows
}()

// NewBatch returns a batch that is passed to consume whenever it is full. Once that
// returns false, the rest of the block is dropped.
func NewBatch(consume func(*Batch) (more bool)) *Batch { return &Batch{consume: consume} }

// Begin starts on a block, which may be nil. Kept text goes into its spare capacity.
func (b *Batch) Begin(file string, block []byte, syntax Syntax) {
	b.File = file
	b.Syntax = syntax
	b.isStopped = false
	b.IsColumn = false
	b.setBlock(block)
}

// SetColumn gives an empty batch the values of a column as its block.
func (b *Batch) SetColumn(values []byte) {
	b.IsColumn = true
	b.setBlock(values)
}

// SetDictionary is [Batch.SetColumn] for values that are picked from a dictionary.
func (b *Batch) SetDictionary(d *Dictionary) {
	b.IsColumn = true
	b.Dictionary = d
	b.Text = d.text
	b.blockLength = len(d.text)
}

func (b *Batch) setBlock(block []byte) {
	if b.Dictionary != nil {
		b.Added.Text = nil // it is the dictionary's
	}
	b.Dictionary = nil
	b.Text = block
	if len(block) == 0 {
		b.Text = b.ownText[:0]
	}
	b.blockLength = len(block)
}

// Flush passes the records on, and empties the batch.
func (b *Batch) Flush() {
	if b.Len > 0 && !b.isStopped {
		b.selectAll()
		b.isStopped = !b.consume(b)
	}
	if b.blockLength == 0 && b.Dictionary == nil {
		b.ownText = b.Text
	}
	b.Text = b.Text[:b.blockLength]
	b.clear()
}

func (b *Batch) selectAll() {
	b.rows = allRows
	b.Selected = b.rows[:b.Len]
}

func (b *Batch) clear() {
	b.Len = 0
	b.Secrets = b.Secrets[:0]
	b.Edits = b.Edits[:0]
	b.FollowsEntries = false
}

// AppendUnusual appends the selected records that are not of the kind URL, or have one of some flags.
func (b *Batch) AppendUnusual(dst []Row, flags Flags) []Row {
	rest := b.Selected
	if len(rest) == b.Len { // so eight records at a time can be passed over
		kinds, allFlags := (*[Capacity / 8][8]byte)(unsafe.Pointer(&b.Kinds)), (*[Capacity / 4][8]byte)(unsafe.Pointer(&b.Flags))
		order, wanted := binary.NativeEndian, uint64(flags)*0x0001_0001_0001_0001
		for i := range b.Len / 8 {
			if order.Uint64(kinds[i][:])|(order.Uint64(allFlags[2*i][:])|order.Uint64(allFlags[2*i+1][:]))&wanted != 0 {
				dst = b.appendUnusual(dst, rest[:8], flags)
			}
			rest = rest[8:]
		}
	}
	return b.appendUnusual(dst, rest, flags)
}

func (b *Batch) appendUnusual(dst, rows []Row, flags Flags) []Row {
	for _, row := range rows {
		if b.Kinds[row] != URL || b.Flags[row]&flags != 0 {
			dst = append(dst, row)
		}
	}
	return dst
}

// IsStopped reports whether the job has ended, so that a long block need not be read on.
func (b *Batch) IsStopped() bool { return b.isStopped }

func (b *Batch) isFull() bool { return b.Len == Capacity || len(b.Text)-b.blockLength > mostKept }

// Add adds a record that is block[start:end], and has no URL so far.
func (b *Batch) Add(kind Kind, start, end, line int) Row {
	if b.isFull() {
		b.Flush()
	}
	return b.add(kind, Span{int32(start), int32(end)}, line)
}

// AddCopy is [Batch.Add] for a record that does not lie in the block.
func (b *Batch) AddCopy(kind Kind, raw []byte, line int) Row {
	if b.isFull() {
		b.Flush()
	}
	return b.add(kind, b.Keep(text.View(raw)), line)
}

func (b *Batch) add(kind Kind, raw Span, line int) Row {
	row := Row(b.Len)
	b.Len++
	b.Kinds[row] = kind
	b.Flags[row] = 0
	b.Raws[row] = raw
	b.Cells[row] = Span{raw.Start, raw.Start}
	b.Starts[row] = raw.Start
	b.Ends[row] = raw.Start
	b.Origins[row] = Origin{Line: line, Col: 1}
	return row
}

// AddURL adds a record that is block[start:end], and whose URL is block[urlStart:urlEnd]
// as it stands. It does at once what [Batch.Add] and [Batch.SetCell] would.
func (b *Batch) AddURL(start, end, urlStart, urlEnd, line int) Row {
	if b.isFull() {
		b.Flush()
	}
	row := Row(b.Len)
	b.Len++
	b.Kinds[row] = URL
	b.Flags[row] = 0
	b.Raws[row] = Span{int32(start), int32(end)}
	b.Cells[row] = Span{int32(urlStart), int32(urlEnd)}
	b.Starts[row] = int32(urlStart)
	b.Ends[row] = int32(urlEnd)
	b.Origins[row] = Origin{Line: line, Col: int32(urlStart - start + 1)}
	return row
}

// AddLines adds records that each are a URL and an LF, from block[start] on, until the
// batch is full or a line has a blank at an end. It is given where some lines' LFs are, as
// offsets from a base, and returns how many of those lines it has added.
func (b *Batch) AddLines(start, base int, lineFeeds []int32, line int) (count int) {
	if b.isFull() {
		b.Flush()
	}
	block, first := b.Text, b.Len
	lineFeeds = lineFeeds[:min(len(lineFeeds), Capacity-first)]
	for _, offset := range lineFeeds {
		end := base + int(offset)
		if block[start] <= ' ' || block[end-1] <= ' ' {
			break
		}
		row := Row(first + count)
		b.Raws[row] = Span{int32(start), int32(end + 1)}
		b.Cells[row] = Span{int32(start), int32(end)}
		b.Starts[row] = int32(start)
		b.Ends[row] = int32(end)
		b.Origins[row] = Origin{Line: line + count, Col: 1}
		start = end + 1
		count++
	}
	b.Len += count
	clear(b.Kinds[first:b.Len])
	clear(b.Flags[first:b.Len])
	return count
}

// AddValues adds records that each are a value of a column, and a URL as it stands, until the
// batch is full. They are given by their indexes into starts and ends. It returns how many it has added.
func (b *Batch) AddValues(starts, ends, indexes []int32, line int) (count int) {
	if b.isFull() {
		b.Flush()
	}
	first := b.Len
	indexes = indexes[:min(len(indexes), Capacity-first)]
	for i, index := range indexes {
		row, value := Row(first+i), Span{starts[index], ends[index]}
		b.Raws[row] = value
		b.Cells[row] = value
		b.Starts[row] = value.Start
		b.Ends[row] = value.End
		b.Origins[row] = Origin{Line: line + i, Col: 1}
	}
	b.Len += copy(b.Entries[first:], indexes)
	clear(b.Kinds[first:b.Len])
	clear(b.Flags[first:b.Len])
	return len(indexes)
}

// SetCell says where a record's URL is written, by offsets into the record. The URL is
// that less the blanks around it. If none is left, the record is Empty.
func (b *Batch) SetCell(row Row, start, end int) {
	first := b.Raws[row].Start
	b.Cells[row] = Span{first + int32(start), first + int32(end)}
	start, end = text.TrimBlanks(text.View(b.Raw(row)), start, end)
	b.Starts[row] = first + int32(start)
	b.Ends[row] = first + int32(end)
	b.Origins[row].Col = int32(start + 1)
	if start == end {
		b.Kinds[row] = Empty
	}
}

// Keep joins some strings at the end of the text.
func (b *Batch) Keep(pieces ...string) Span {
	start := len(b.Text)
	for _, piece := range pieces {
		b.Text = append(b.Text, piece...)
	}
	return Span{int32(start), int32(len(b.Text))}
}

// SetURL gives a record another URL, which is some strings joined.
func (b *Batch) SetURL(row Row, pieces ...string) {
	length := len(b.Text)
	for _, piece := range pieces {
		length += len(piece)
	}
	if length > math.MaxInt32 || length < 0 {
		b.Break(row, urllex.TooLong, "the record is too long to be held together with its URL")
		return
	}
	url := b.Keep(pieces...)
	b.Starts[row] = url.Start
	b.Ends[row] = url.End
}

// AddToFront puts some text before a record's URL.
func (b *Batch) AddToFront(row Row, front string) {
	b.SetURL(row, front, text.View(b.URL(row)))
	b.Origins[row].Added += int32(len(front))
}

// Reject makes a record Invalid, for a reason that is not the judge's.
func (b *Batch) Reject(row Row, reason urllex.Reason, offset int, problem string) {
	b.Kinds[row] = Invalid
	b.Verdicts[row].Reject(reason, offset, problem)
}

// Break makes a record Broken.
func (b *Batch) Break(row Row, reason urllex.Reason, problem string) {
	b.Kinds[row] = Broken
	b.Ends[row] = b.Starts[row]
	b.Verdicts[row].Reject(reason, 0, problem)
}

// URL returns a record's URL.
func (b *Batch) URL(row Row) []byte { return b.Text[b.Starts[row]:b.Ends[row]] }

// Cell is [Syntax.Cell], but is empty for a line that is too long or of another kind.
func (b *Batch) Cell(row Row, index int) string {
	kind := b.Kinds[row]
	if kind == Piece || kind == Foreign || kind == Broken && b.Verdicts[row].Reason == urllex.TooLong {
		return ""
	}
	return b.Syntax.Cell(b, row, index)
}

// Raw returns a record as it is written.
func (b *Batch) Raw(row Row) []byte { return b.Slice(b.Raws[row]) }

// BeforeCell returns what a record has before its URL's cell.
func (b *Batch) BeforeCell(row Row) []byte { return b.Text[b.Raws[row].Start:b.Cells[row].Start] }

// AfterCell returns what it has after that cell, or a line feed if that is nothing.
func (b *Batch) AfterCell(row Row) []byte {
	if b.Cells[row].End == b.Raws[row].End {
		return []byte("\n")
	}
	return b.Text[b.Cells[row].End:b.Raws[row].End]
}

// Slice returns a stretch of the text.
func (b *Batch) Slice(s Span) []byte { return b.Text[s.Start:s.End] }

// IsInBlock reports whether a stretch lies in the block, which outlasts the batch.
func (b *Batch) IsInBlock(s Span) bool { return int(s.End) <= b.blockLength }

// IsAsWritten reports whether a record's cell holds just its URL as that is now.
func (b *Batch) IsAsWritten(row Row) bool { return b.Cells[row] == Span{b.Starts[row], b.Ends[row]} }

// FaultCol returns the column of a reject's fault or, if escapes hide that, of its URL.
func (b *Batch) FaultCol(row Row) int {
	origin := &b.Origins[row]
	if b.Flags[row]&Escaped != 0 {
		return int(origin.Col)
	}
	return int(origin.Col) + max(b.Verdicts[row].Offset-int(origin.Added), 0)
}
