package input

import (
	"bytes"
	"errors"
	"io"
	"sync/atomic"
)

// A Parquet file is no text, and is not cut. Its format reads it at will, and each block
// only names a part of it.

func startsAsParquet(head []byte) bool { return bytes.HasPrefix(head, []byte("PAR1\x15")) }

func (o *Opener) refuseParquet(t *Text) error {
	switch {
	case !o.TakesParquet:
		return errors.New("this is a Parquet file, and no text; check, parse, stats, clean, filter and redact read it with --column")
	case t.direct == nil:
		return errors.New("this is a Parquet file inside compressed data or an archive; unpack it, as Parquet is read from its end")
	case t.stored == nil:
		return errors.New("this is a Parquet file, which is read from its end, and so not from a pipe; save it, and name the file")
	}
	return nil
}

// IsParquet reports whether the file is.
func (f *File) IsParquet() bool { return f.text.isParquet }

// Stored returns the bytes of a Parquet file, which can be read until its last block's turn ends.
func (f *File) Stored() (stored io.ReaderAt, size int64) {
	return countedReaderAt{f.regular, f.text.bytesRead}, f.size
}

type countedReaderAt struct {
	file  io.ReaderAt
	count *atomic.Int64
}

func (r countedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.file.ReadAt(p, offset)
	r.count.Add(int64(n))
	return n, WithoutPath(err)
}

// ReadInParts makes each block a [Block.Part].
func (f *File) ReadInParts(count int) {
	f.isInParts = true
	f.parts = count
}

func (f *File) readPart(c Claim, b *Block) {
	f.awaitTurn(c)
	*b = Block{buf: b.buf, IsPart: c.number < f.parts, Part: c.number, Last: c.number >= f.parts-1}
}
