// Package input reads users' files as they come, compressed or in other
// encodings, and cuts their text into blocks of whole records.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/urllex/urllex/cmd/urllex/internal/refang"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

const (
	bufferSize = 32 << 10
	// maxMagic is how far into a file the magic number of a format may lie.
	maxMagic = 512
)

// Opener opens files as UTF-8 text.
type Opener struct {
	Stdin *os.File
	// Encoding is that of files with no byte order mark. Nil means UTF-8.
	Encoding encoding.Encoding
	// Refangs restores defanged links anywhere in the text.
	Refangs bool
	// TakesContainers is set if the caller asks [File.Container].
	TakesContainers bool
	// RefusesUnnamedBinary refuses a binary file that [Opener.List] has come upon.
	RefusesUnnamedBinary bool
	// BytesRead counts what was read from the files, before decompression.
	BytesRead atomic.Int64

	zstd zstdDecoders
	// members has the files in archives, by the names that [Opener.List] has given them.
	members map[string]member
	// unnamed holds the listed files that the user did not name.
	unnamed map[string]bool
}

// Stat describes a file, or standard input.
func (o *Opener) Stat(name string) (fs.FileInfo, error) {
	if name == Stdin {
		return o.Stdin.Stat()
	}
	if m, isMember := o.members[name]; isMember {
		return m.FileInfo(), nil
	}
	return os.Stat(name)
}

// Text is an open file. A UTF-8 byte order mark is left in.
type Text struct {
	*bufio.Reader
	name string
	// direct is the file, as long as its bytes are the text.
	direct    *os.File
	stored    *storedFile // nil for a pipe or a terminal
	bytesRead *atomic.Int64
	decoder   *watchedDecoder // nil for UTF-8
	closers   []io.Closer
	container *Container // nil for text
	isMember  bool
}

// Open opens a file, or standard input. Its errors, and those of reading, do
// not name the file.
func (o *Opener) Open(name string) (*Text, error) {
	t, err := o.openStored(name)
	if err != nil {
		return nil, err
	}
	if err := o.makeText(t); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// openStored returns a file's bytes as they are.
func (o *Opener) openStored(name string) (*Text, error) {
	t := &Text{name: name, bytesRead: &o.BytesRead}
	if m, isMember := o.members[name]; isMember {
		return t, m.open(t)
	}
	file := o.Stdin
	if name != Stdin {
		if isPattern(name) {
			return nil, errNoMatch
		}
		opened, err := os.Open(name)
		if err != nil {
			return nil, WithoutPath(err)
		}
		file = opened
		t.closers = append(t.closers, file)
	}
	if info, err := file.Stat(); err == nil {
		if info.IsDir() && name != Stdin {
			t.Close()
			return nil, errDirectory
		}
		if info.Mode().IsRegular() {
			t.stored = &storedFile{file: file, size: info.Size()}
		}
	}
	t.wrap(&fileReader{file: file, stored: t.stored, count: &o.BytesRead})
	t.direct = file
	return t, nil
}

func (o *Opener) makeText(t *Text) error {
	if size, isKnown := o.storedSize(t); isKnown {
		if err := refuseCutContainer(t.name, size); err != nil {
			return err
		}
	}
	if err := t.decompress(&o.zstd); err != nil {
		return err
	}
	t.container = containerOf(t.head())
	if t.container != nil {
		return o.refuseContainer(t)
	}
	if err := t.decode(o.Encoding); err != nil {
		return err
	}
	if o.Refangs {
		t.wrap(transform.NewReader(t.Reader, new(refang.Transformer)))
	}
	if o.RefusesUnnamedBinary && o.unnamed[t.name] {
		return t.refuseBinary()
	}
	return nil
}

func (o *Opener) storedSize(t *Text) (size int64, isKnown bool) {
	switch {
	case t.isMember:
		return o.members[t.name].FileInfo().Size(), true
	case t.stored != nil:
		return t.stored.size, true
	}
	return 0, false
}

// Close closes the file.
func (t *Text) Close() {
	for _, c := range t.closers {
		_ = c.Close() // it was only read
	}
}

func (t *Text) wrap(r io.Reader) {
	t.Reader = bufio.NewReaderSize(r, bufferSize)
	t.direct = nil
}

// head returns the text up to the end of its first line that is not empty, and
// no more than maxMagic bytes. It waits for just that much. So a slow stream is
// not held up, and how its writes are timed makes no difference.
func (t *Text) head() []byte {
	for {
		head, _ := t.Peek(min(t.Buffered(), maxMagic))
		start := len(head) - len(bytes.TrimLeft(head, "\r\n"))
		if end := bytes.IndexAny(head[start:], "\r\n"); end >= 0 {
			return head[:start+end+1]
		}
		if len(head) == maxMagic {
			return head
		}
		if all, err := t.Peek(len(head) + 1); err != nil {
			return all // Read reports the error again
		}
	}
}

// fileReader counts what it reads, and repeats its first error. A terminal would
// otherwise have to be told twice that the input has ended.
type fileReader struct {
	file   io.Reader
	stored *storedFile
	count  *atomic.Int64
	err    error
}

func (r *fileReader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	n, err := r.file.Read(p)
	r.count.Add(int64(n))
	if err != nil && r.stored != nil {
		offset, _ := r.stored.file.Seek(0, io.SeekCurrent) // a regular file has one
		err = r.stored.explainEnd(err, offset)
	}
	r.err = WithoutPath(err)
	return n, r.err
}

// WithoutPath strips the operation and path from a file error, for a message
// that names the file itself.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
