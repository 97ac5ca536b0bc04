// Package input reads users' files as they come: compressed, in other
// encodings, and as lists, tables or JSON Lines.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

const (
	headSize = 32 << 10
	// maxZstdWindow is the zstd command's own limit. A decoder holds a whole window.
	maxZstdWindow = 128 << 20
)

// Opener opens files as UTF-8 text.
type Opener struct {
	Stdin io.Reader
	// Encoding is that of files with no byte order mark. Nil means UTF-8.
	Encoding encoding.Encoding
	// BytesRead counts what was read from the files, before decompression.
	BytesRead atomic.Int64
}

// Text is an open file. A UTF-8 byte order mark is left in.
type Text struct {
	*bufio.Reader
	closers []io.Closer
}

// Open opens a file, or standard input. Its errors, and those of reading, do
// not name the file.
func (o *Opener) Open(name string) (*Text, error) {
	t, src := &Text{}, o.Stdin
	if name != Stdin {
		file, err := os.Open(name)
		if err != nil {
			return nil, WithoutPath(err)
		}
		t.closers, src = append(t.closers, file), file
	}
	t.wrap(countingReader{src, &o.BytesRead})
	err := t.decompress()
	if err == nil {
		err = t.decode(o.Encoding)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close closes the file.
func (t *Text) Close() {
	for _, c := range t.closers {
		_ = c.Close() // it was only read
	}
}

func (t *Text) wrap(r io.Reader) { t.Reader = bufio.NewReaderSize(r, headSize) }

// head returns the start of the text, without waiting for more than a magic
// number's worth: a slow stream must not be held up. Read reports any error again.
func (t *Text) head() []byte {
	head, err := t.Peek(1)
	for err == nil && t.Buffered() < 4 && !bytes.HasSuffix(head, []byte("\n")) {
		head, err = t.Peek(len(head) + 1)
	}
	head, _ = t.Peek(t.Buffered())
	return head
}

func (t *Text) decompress() error {
	switch head := t.head(); {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		r, err := gzip.NewReader(t.Reader)
		if err != nil {
			return damaged("gzip", err)
		}
		t.wrap(archiveReader{r, "gzip"})
	case isZstd(head):
		r, err := zstd.NewReader(t.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return err
		}
		t.closers = append(t.closers, r.IOReadCloser())
		t.wrap(archiveReader{r, "zstd"})
	default:
		return nil
	}
	if head := t.head(); bytes.HasPrefix(head, []byte("\x1f\x8b")) || isZstd(head) {
		return errors.New("this is compressed twice; decompress it once first")
	}
	return nil
}

// isZstd also knows the skippable frame with which pzstd starts.
func isZstd(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")) || len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18"
}

func (t *Text) decode(fallback encoding.Encoding) error {
	head := t.head()
	if err := refuseOtherFormats(head); err != nil {
		return err
	}
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		fallback = unicode.UTF8 // which the byte order mark overrides
	}
	if fallback == nil {
		return refuseBareUTF16(head)
	}
	t.wrap(transform.NewReader(t.Reader, unicode.BOMOverride(fallback.NewDecoder())))
	return nil
}

type countingReader struct {
	src   io.Reader
	count *atomic.Int64
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	r.count.Add(int64(n))
	return n, WithoutPath(err)
}

type archiveReader struct {
	src    io.Reader
	format string
}

func (r archiveReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // io.Reader returns EOF itself
		err = damaged(r.format, err)
	}
	return n, err
}

func damaged(format string, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fmt.Errorf("the %s data is cut short", format)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errors.New("the zstd window is over the limit of 128 MiB; pipe the file through zstd -dc --long=31")
	}
	return fmt.Errorf("the %s data is corrupt: %w", format, err)
}

// WithoutPath strips the operation and path from a file error, for a message
// that names the file itself.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
