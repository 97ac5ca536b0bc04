package input

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/urllex/urllex/internal/bytes/lines"
)

// Lines says how a file's lines are read.
type Lines struct {
	// Max is the length of the longest record that is held whole, less its line end.
	Max int
	// OnlyLF is set for free text. Other files' lines end as package lines says.
	OnlyLF bool
	// Uncounted is set if nothing needs the lines' numbers.
	Uncounted bool
	// KeepsSkipped is set if what stands before the first block is needed; see [File.TakeSkipped].
	KeepsSkipped bool
}

// File is a file that is read in blocks. First one goroutine looks at its head,
// with [File.HeadLine] and [File.Skip]. Then many take its blocks; see blocks.go.
type File struct {
	text    *Text
	decoder *watchedDecoder
	options Lines
	// regular is set if the text can be read at any offset.
	regular   *os.File
	size      int64
	skipped   []byte
	isInParts bool
	parts     int

	// The rest belongs to the goroutine whose turn it is.
	pending []byte       // read, but not yet in a block
	offset  atomic.Int64 // in a regular file, of the byte after pending
	err     error        // that came after pending
	line    int          // the number of pending's first line
	sample  []byte
	ended   bool // the last block has been cut
	// isSerial is set if the text is not cut at records; see serial.go.
	isSerial bool

	claims  int   // how many have been made
	claimed int64 // where the last one's range ends

	mu       sync.Mutex
	turnEnds sync.Cond
	turn     int // the number of the claim that may cut
}

// OpenFile opens a file for reading in blocks.
func (o *Opener) OpenFile(name string, options Lines) (*File, error) {
	const byteOrderMark = "\ufeff"
	t, err := o.Open(name)
	if err != nil {
		return nil, err
	}
	f := &File{text: t, decoder: t.decoder, options: options, line: 1}
	if bytes.HasPrefix(t.head(), []byte(byteOrderMark)) {
		f.keepSkipped([]byte(byteOrderMark))
		_, _ = t.Discard(len(byteOrderMark)) // it is in the buffer
	}
	f.turnEnds.L = &f.mu
	if t.direct != nil && t.stored != nil {
		f.readByOffset(t.direct)
	}
	return f, nil
}

// Derive returns a file of the same name whose text is made from f's. Only its head can be read.
func (f *File) Derive(text io.Reader) *File {
	derived := &File{text: &Text{name: f.text.name}, options: f.options, line: 1}
	derived.text.wrap(text)
	return derived
}

// readByOffset takes over from the buffered reader.
func (f *File) readByOffset(file *os.File) {
	offset, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return
	}
	buffered, _ := f.text.Peek(f.text.Buffered())
	f.pending = slices.Clone(buffered)
	f.regular = file
	f.size = f.text.stored.size
	f.offset.Store(offset)
}

// Close closes the file.
func (f *File) Close() {
	if f.regular != nil {
		_, _ = f.regular.Seek(f.offset.Load(), io.SeekStart) // standard input may be read again
	}
	f.text.Close()
	// The File lives on until its results are delivered, and many may wait.
	f.text = nil
	f.pending = nil
}

// Note returns a remark on what was lost in decoding, or "".
func (f *File) Note() string { return f.decoder.note() }

// IsDecoded reports whether the text was converted to UTF-8.
func (f *File) IsDecoded() bool { return f.decoder != nil }

// Sample returns the start of the text that the blocks held.
func (f *File) Sample() []byte { return f.sample }

// CountLines numbers the lines after all, though they were to be Uncounted. It may be
// called only before the first block.
func (f *File) CountLines() { f.options.Uncounted = false }

// Line returns the number of the first line that has not been skipped.
func (f *File) Line() int { return f.line }

// Err returns the error that ended the reading, if that was not the file's end.
func (f *File) Err() error {
	if errors.Is(f.err, io.EOF) {
		return nil
	}
	return f.err
}

// ErrLongLine is returned for a line of the head that is over the limit.
var ErrLongLine = errors.New("a line is longer than --max-line")

// HeadLine returns the text from the first byte that has not been skipped, up to
// the end of the line that starts at an offset in it. It waits for no more than
// that line. If there is none, it returns the text before the offset, and io.EOF,
// [ErrLongLine] or the error in reading.
func (f *File) HeadLine(offset int) ([]byte, error) { return f.HeadLineWithin(offset, f.options.Max) }

// HeadLineWithin is [File.HeadLine] with a limit of the caller's.
func (f *File) HeadLineWithin(offset, limit int) ([]byte, error) {
	for searched := offset; ; {
		length, ended := lines.End(f.pending[searched:max(f.settled(f.pending), searched)])
		end := searched + length
		switch {
		case lines.Length(f.pending[offset:end]) > limit:
			return f.pending[:offset], ErrLongLine
		case ended, end > offset && errors.Is(f.err, io.EOF):
			return f.pending[:end], nil
		case f.err != nil:
			return f.pending[:offset], f.err
		}
		searched = end
		f.pending = f.readMore(f.pending, bufferSize)
	}
}

// Head returns the next n bytes, or all that are left, whatever their lines are.
func (f *File) Head(n int) []byte {
	for len(f.pending) < n && f.err == nil {
		f.pending = f.readMore(f.pending, bufferSize)
	}
	return f.pending[:min(n, len(f.pending))]
}

// HeadFrom returns what has arrived of the head from an offset on. It waits for at
// least a byte, unless the text ends there.
func (f *File) HeadFrom(offset int) []byte {
	f.Head(offset + 1)
	return f.pending[offset:]
}

// settled returns the length of the text that has been read, less a line end that may yet go on.
func (f *File) settled(data []byte) int {
	if f.err != nil || f.options.OnlyLF {
		return len(data)
	}
	return lines.Settled(data)
}

// Skip drops the first n bytes of the head.
func (f *File) Skip(n int) {
	f.keepSkipped(f.pending[:n])
	f.line += lines.Count(f.pending[:n])
	f.pending = f.pending[n:]
}

// SkipLine drops one line of any length, and reports whether there was one.
func (f *File) SkipLine() bool {
	n, _ := io.Copy(io.Discard, &longRecord{file: f, findEnd: lines.End}) // the next block reports the error
	return n > 0
}

const maxSkipped = 16 << 20

func (f *File) keepSkipped(text []byte) {
	if f.options.KeepsSkipped && len(f.skipped) <= maxSkipped {
		f.skipped = append(f.skipped, text...)
	}
}

// TakeSkipped returns all that stands before the first block, as it is written.
func (f *File) TakeSkipped() ([]byte, error) {
	skipped := f.skipped
	f.skipped = nil
	f.options.KeepsSkipped = false
	if len(skipped) > maxSkipped {
		return nil, errors.New("the lines above the first row are over the limit of 16 MiB")
	}
	return skipped, nil
}

// readMore appends up to n more bytes of the text to buf. It returns what has
// arrived, so that a slow stream is not held up.
func (f *File) readMore(buf []byte, n int) []byte {
	buf = f.grow(buf, n)
	space := buf[len(buf) : len(buf)+n]
	var read int
	switch {
	case f.regular != nil:
		read, f.err = f.regular.ReadAt(space, f.offset.Load())
		f.advance(read)
		f.text.stored.remember(space[:read])
		f.err = f.text.stored.explainEnd(f.err, f.offset.Load())
	case f.text.stored != nil, f.text.isMember:
		for read < n && f.err == nil { // a decoder gives a little at a time
			var more int
			more, f.err = f.text.Read(space[read:])
			read += more
		}
	default:
		read, f.err = f.text.Read(space)
	}
	f.err = WithoutPath(f.err)
	return buf[:len(buf)+read]
}

// grow makes room for n more bytes in few steps, as each leaves the last buffer as garbage.
func (f *File) grow(buf []byte, n int) []byte {
	needed, longest := len(buf)+n, f.options.Max+2*rangeSize
	size := 2 * len(buf)
	switch {
	case needed <= cap(buf):
		return buf
	case size > max(longest/2, largeBuffer) && needed <= longest:
		size = longest
	}
	return append(make([]byte, 0, max(size, needed)), buf...)
}

func (f *File) advance(read int) {
	f.offset.Add(int64(read))
	f.text.bytesRead.Add(int64(read))
}
