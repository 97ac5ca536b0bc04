package input

// Where a record starts depends on all the text before it, so blocks have to be
// cut one after another. Reading does not. A worker claims the next range of a
// regular file, and reads it while the others read theirs. It then waits for its
// turn to cut, which is short: it puts the unfinished record that the range
// before left over in front of its own, and leaves over its own last one.
//
//	ranges   |aaa.bbbb.cc|cc.ddd.eeee|ee.ff.
//	blocks   aaa.bbbb.   cccc.ddd.   eeeeee.ff.
//
// A pipe or a compressed file has no ranges, so it is read during the turn.

import (
	"bytes"
	"errors"
	"io"
)

const (
	// rangeSize is large enough that a read costs little for each line, and small
	// enough to stay in a core's own cache.
	rangeSize = 256 << 10
	// headroom is the space before a range for what the one before left over.
	headroom   = 64 << 10
	sampleSize = 32 << 10
)

// Cutter knows where the records of a file end.
type Cutter interface {
	// Cut returns the length of the whole records at the start of some lines.
	Cut(lines []byte) int
	// NewEndFinder returns an EndFinder for one record.
	NewEndFinder() EndFinder
}

// EndFinder is given the pieces of a record, from its start. It returns how much
// of a piece belongs to the record, and whether the record ends there.
type EndFinder func(piece []byte) (n int, ended bool)

// EndOfLine is the EndFinder for a record of one line.
func EndOfLine(piece []byte) (n int, ended bool) {
	end := bytes.IndexByte(piece, '\n')
	if end < 0 {
		return len(piece), false
	}
	return end + 1, true
}

// Block is whole records of a file. A worker reuses one.
type Block struct {
	Data []byte
	// FirstLine is the number of the first line.
	FirstLine int
	// Long is set instead of Data for one record that is too long to hold. It must
	// be read to its end before [File.EndTurn].
	Long io.Reader
	// Piece is set instead of Data in a file that is read serially; see serial.go.
	Piece []byte
	// Last is set in the file's last block.
	Last bool

	buf []byte
}

// Held returns how much memory the block holds.
func (b *Block) Held() int { return cap(b.buf) }

// Claim is the right to a file's next block.
type Claim struct {
	number int
	offset int64
}

// HasUnclaimedRange reports whether a claim made now could be read at once, even
// if earlier ones have not had their turn.
func (f *File) HasUnclaimedRange() bool { return f.regular != nil && !f.isSerial && f.claimed < f.size }

// Claim reserves the next block. The caller makes one claim at a time, and passes
// each to [File.Read].
func (f *File) Claim() Claim {
	c := Claim{number: f.claims, offset: max(f.claimed, f.offset.Load())}
	f.claims++
	f.claimed = c.offset + rangeSize
	return c
}

// Read fills b with the claimed block, which may be empty. It returns during the
// claim's turn, so [File.EndTurn] must follow.
func (f *File) Read(c Claim, cutter Cutter, b *Block) {
	if b.buf == nil {
		b.buf = make([]byte, headroom+rangeSize)
	}
	*b = Block{buf: b.buf}
	if f.isSerial {
		f.awaitTurn(c)
		f.cutPiece(b)
		return
	}
	if f.regular == nil {
		f.awaitTurn(c)
		f.cutPending(cutter, b)
		return
	}
	n, err := f.regular.ReadAt(b.buf[headroom:headroom+rangeSize], c.offset)
	lineFeeds := f.count(b.buf[headroom : headroom+n])
	f.awaitTurn(c)

	// A long record may have taken some of the range already, or all of it.
	taken := f.offset.Load() - c.offset
	if f.err != nil || taken < 0 || taken > int64(n) {
		f.cutPending(cutter, b)
		return
	}
	start := headroom + int(taken)
	lineFeeds += f.count(f.pending) - f.count(b.buf[headroom:start])
	f.advance(n - int(taken))
	f.err = WithoutPath(err)
	f.cut(prepend(f.pending, b.buf[:headroom+n], start), lineFeeds, cutter, b)
}

// prepend returns front followed by buf[start:], in place if there is room.
func prepend(front, buf []byte, start int) []byte {
	if len(front) > start {
		return append(front[:len(front):len(front)], buf[start:]...)
	}
	copy(buf[start-len(front):], front)
	return buf[start-len(front):]
}

func (f *File) count(data []byte) int {
	if f.lines.Uncounted {
		return 0
	}
	return countLines(data)
}

func (f *File) awaitTurn(c Claim) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for f.turn != c.number {
		f.turnEnds.Wait()
	}
}

// EndTurn lets the next claim cut its block.
func (f *File) EndTurn() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.turn++
	f.turnEnds.Broadcast()
}

// cutPending cuts a block from what was left over, and what it takes to read more.
func (f *File) cutPending(cutter Cutter, b *Block) {
	data := b.buf[:0]
	data = append(data, f.pending...)
	f.cut(data, f.count(data), cutter, b)
}

// cut fills b from data, which holds so many line feeds, and leaves the
// rest pending. It reads on until there is a whole record.
func (f *File) cut(data []byte, lineFeeds int, cutter Cutter, b *Block) {
	if f.ended {
		return
	}
	b.FirstLine = f.line
	end := wholeRecords(data, 0, cutter)
	for end == 0 && f.err == nil && len(data) <= f.lines.Max+len("\r") {
		known := len(data)
		data = f.readMore(data, max(rangeSize, known))
		lineFeeds += f.count(data[known:])
		end = wholeRecords(data, known, cutter)
	}
	switch {
	case end == 0 && len(data) > f.lines.Max+len("\r"):
		b.Long = &longRecord{file: f, findEnd: cutter.NewEndFinder()}
	case errors.Is(f.err, io.EOF):
		end = len(data)
		b.Last = true
	case f.err != nil:
		b.Last = true // the record that the error cut short may look valid and not be
	}
	b.Data = data[:end]
	if cap(data) > cap(b.buf) {
		b.buf = data[:cap(data)]
	}
	f.ended = b.Last
	f.pending = append(f.pending[:0], data[end:]...)
	f.line += lineFeeds - f.count(f.pending)
	f.sample = append(f.sample, b.Data[:min(end, sampleSize-len(f.sample))]...)
}

// wholeRecords returns their length in data, of which data[:known] holds none.
func wholeRecords(data []byte, known int, cutter Cutter) int {
	if bytes.IndexByte(data[known:], '\n') < 0 {
		return 0
	}
	return cutter.Cut(data[:bytes.LastIndexByte(data, '\n')+1])
}

// longRecord reads the record at the start of a file's pending text, in bounded memory.
type longRecord struct {
	file    *File
	findEnd EndFinder
	ended   bool
	buf     []byte
}

func (r *longRecord) Read(p []byte) (int, error) {
	f := r.file
	for len(f.pending) == 0 && f.err == nil && !r.ended {
		r.buf = f.readMore(r.buf[:0], rangeSize)
		f.pending = r.buf
	}
	switch {
	case r.ended:
		return 0, io.EOF
	case len(f.pending) == 0:
		return 0, f.err
	}
	var n int
	n, r.ended = r.findEnd(f.pending[:min(len(p), len(f.pending))])
	copy(p, f.pending[:n])
	f.Skip(n)
	return n, nil
}
