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

	"github.com/urllex/urllex/internal/bytes/lines"
)

const (
	// rangeSize is large enough that a read costs little for each line, and small
	// enough to stay in a core's own cache.
	rangeSize = 256 << 10
	// headroom is the space before a range for what the one before left over.
	headroom = 64 << 10
	// spareRoom is the space after a range, for the text that a batch keeps.
	spareRoom  = 128 << 10
	sampleSize = 32 << 10
	// A buffer that a long record has made large is given back after so many blocks that did not need it.
	largeBuffer, mostIdleUses = 4 << 20, 16
)

// Cutter knows where the records of a file end.
type Cutter interface {
	// Cut returns the length of the whole records at the start of some lines.
	Cut(data []byte, mayHaveLoneCR bool) int
	// CountLines counts those of whole records that may have a lone CR.
	CountLines(records []byte) int
	// NewEndFinder returns an EndFinder for one record.
	NewEndFinder() EndFinder
}

// EndFinder is given the pieces of a record, from its start. It returns how much
// of a piece belongs to the record, and whether the record ends there. No piece stops
// inside a line end.
type EndFinder func(piece []byte) (n int, ended bool)

// Block is whole records of a file. A worker reuses one.
type Block struct {
	Data []byte
	// FirstLine is the number of the first line.
	FirstLine int
	// MayHaveLoneCR is clear if LF alone shows where the lines end.
	MayHaveLoneCR bool
	// Long is set instead of Data for one record that is too long to hold. It must
	// be read to its end before [File.EndTurn].
	Long io.Reader
	// Piece is set instead of Data in a file that is read serially; see serial.go.
	Piece []byte
	// IsPart is set instead in a file that is read in parts; see container.go. Part is the index,
	// and the format sets PartSize to how much text that holds.
	IsPart         bool
	Part, PartSize int
	// Last is set in the file's last block.
	Last bool

	buf      []byte
	idleUses int
}

// reset empties the block, and sees to its buffer.
func (b *Block) reset() {
	idleUses := 0
	if cap(b.buf) > largeBuffer && len(b.Data) < cap(b.buf)/8 {
		idleUses = b.idleUses + 1
	}
	if b.buf == nil || idleUses > mostIdleUses {
		b.buf = make([]byte, headroom+rangeSize+spareRoom)
	}
	*b = Block{buf: b.buf, idleUses: idleUses}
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
func (f *File) HasUnclaimedRange() bool {
	if f.isInParts {
		return f.claims < f.parts
	}
	return f.regular != nil && !f.isSerial && f.claimed < f.size
}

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
	if f.isInParts {
		f.readPart(c, b)
		return
	}
	b.reset()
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
	again := int(min(c.offset, overlap))
	n, err := f.regular.ReadAt(b.buf[headroom-again:headroom+rangeSize], c.offset-int64(again))
	n = max(n-again, 0)
	ends := f.lineEndsOf(b.buf[headroom : headroom+n])
	f.awaitTurn(c)

	// A long record may have taken some of the range already, or all of it.
	taken := f.offset.Load() - c.offset
	if f.err != nil || taken < 0 || taken > int64(n) {
		f.cutPending(cutter, b)
		return
	}
	start := headroom + int(taken)
	if n > int(taken) && f.text.stored.wasRewritten(b.buf[:start]) {
		f.err = errTruncated
		f.cutPending(cutter, b)
		return
	}
	f.text.stored.remember(b.buf[start : headroom+n])
	ends.lineFeeds += f.countLFs(f.pending) - f.countLFs(b.buf[headroom:start])
	f.advance(n - int(taken))
	f.err = WithoutPath(f.text.stored.explainEnd(err, f.offset.Load()))
	data := prepend(f.pending, b.buf[:headroom+n], start)
	seam := data[:min(len(f.pending)+lines.MostCRs+1, len(data))]
	ends.mayHaveLoneCR = ends.mayHaveLoneCR || f.mayHaveLoneCR(seam)
	f.cut(data, ends, cutter, b)
}

// lineEnds is what a worker can find out about its range before its turn.
type lineEnds struct {
	lineFeeds     int
	mayHaveLoneCR bool
}

func (f *File) lineEndsOf(data []byte) lineEnds {
	return lineEnds{f.countLFs(data), f.mayHaveLoneCR(data)}
}

func (f *File) mayHaveLoneCR(data []byte) bool { return !f.options.OnlyLF && lines.MayHaveLoneCR(data) }

// prepend returns front followed by buf[start:], in place if there is room.
func prepend(front, buf []byte, start int) []byte {
	if len(front) > start {
		return append(front[:len(front):len(front)], buf[start:]...)
	}
	copy(buf[start-len(front):], front)
	return buf[start-len(front):]
}

func (f *File) countLFs(data []byte) int {
	if f.options.Uncounted {
		return 0
	}
	return bytes.Count(data, []byte("\n"))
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
	f.cut(data, f.lineEndsOf(data), cutter, b)
}

// cut fills b from data, and leaves the rest pending. It reads on until there is a whole record.
func (f *File) cut(data []byte, ends lineEnds, cutter Cutter, b *Block) {
	if f.ended {
		return
	}
	b.FirstLine = f.line
	end := f.wholeRecords(data, 0, ends, cutter)
	open := openRecord{cutter: cutter}
	for searched := 0; end == 0 && f.err == nil && lines.Length(data) <= f.options.Max; {
		known, settled := len(data), f.settled(data)
		data = f.readMore(data, rangeSize)
		ends.lineFeeds += f.countLFs(data[known:])
		ends.mayHaveLoneCR = ends.mayHaveLoneCR || f.mayHaveLoneCR(data[settled:])
		if f.err != nil || lines.Length(data) > f.options.Max || open.mayHaveEnded(data[:f.settled(data)]) {
			end = f.wholeRecords(data, searched, ends, cutter)
			searched = f.settled(data)
		}
	}
	switch {
	case end == 0 && lines.Length(data) > f.options.Max:
		b.Long = &longRecord{file: f, findEnd: cutter.NewEndFinder()}
	case errors.Is(f.err, io.EOF):
		end = len(data)
		b.Last = true
	case f.err != nil:
		b.Last = true // the record that the error cut short may look valid and not be
	}
	b.Data = data[:end]
	b.MayHaveLoneCR = ends.mayHaveLoneCR || !f.options.OnlyLF && bytes.HasSuffix(b.Data, []byte("\r"))
	f.ended = b.Last
	f.leaveOver(data, end, b)
	if b.MayHaveLoneCR && !f.options.Uncounted {
		f.line += cutter.CountLines(b.Data)
	} else {
		f.line += ends.lineFeeds - f.countLFs(f.pending)
	}
	f.sample = append(f.sample, b.Data[:min(end, sampleSize-len(f.sample))]...)
}

// leaveOver makes what follows the block pending. A buffer that has grown goes to the one that needs it.
func (f *File) leaveOver(data []byte, end int, b *Block) {
	hasGrown := cap(data) > cap(b.buf)
	switch {
	case hasGrown && b.Long != nil:
		b.Data = nil
		f.pending = data
		return
	case hasGrown:
		b.buf = data[:cap(data)]
	}
	if cap(f.pending) > largeBuffer {
		f.pending = nil
	}
	f.pending = append(f.pending[:0], data[end:]...)
}

// openRecord spaces out the tries to cut a long record of many lines, as each reads it from
// its start.
type openRecord struct {
	cutter  Cutter
	findEnd EndFinder
	// seen is how much findEnd has had, and tried the length at the last try.
	seen, tried int
}

func (o *openRecord) mayHaveEnded(data []byte) (isDue bool) {
	isDue = len(data) <= rangeSize || 2*len(data) >= 3*o.tried
	if !isDue {
		if o.findEnd == nil {
			o.findEnd = o.cutter.NewEndFinder()
		}
		var length int
		length, isDue = o.findEnd(data[o.seen:])
		o.seen += length
		if isDue {
			o.findEnd = nil
		}
	}
	if isDue {
		o.tried = len(data)
	}
	return isDue
}

// wholeRecords returns their length in data, of which data[:known] holds none.
func (f *File) wholeRecords(data []byte, known int, ends lineEnds, cutter Cutter) int {
	var length int
	switch fresh := data[known:]; {
	case ends.mayHaveLoneCR:
		length = lines.WholeLength(fresh)
	case bytes.IndexByte(fresh, '\n') >= 0: // the search from the end is slow on a long line
		length = bytes.LastIndexByte(fresh, '\n') + 1
	}
	if length == 0 {
		return 0
	}
	return cutter.Cut(data[:known+length], ends.mayHaveLoneCR)
}
