// Package blocks reads a stream as blocks of whole lines, in bounded memory.
package blocks

import (
	"bytes"
	"errors"
	"io"
)

// Size is the usual size of a block: large enough that a read costs little for
// each line, small enough to stay in a core's own cache.
const Size = 256 << 10

// maxEmptyReads is how often a reader may return nothing before it is given up.
const maxEmptyReads = 100

// Reader cuts a stream after line feeds.
type Reader struct {
	src     io.Reader
	maxLine int
	carry   []byte // read, but not yet returned
	inLong  bool   // inside a line that is over the limit
	err     error
}

// Block is whole lines, or a piece of a line that is over the limit.
type Block struct {
	Data []byte
	// Long is set on each piece of such a line, and Continued on all but its first.
	Long, Continued bool
}

// NewReader returns a Reader that holds lines of up to maxLine bytes, not
// counting their ends.
func NewReader(src io.Reader, maxLine int) *Reader {
	return &Reader{src: src, maxLine: maxLine}
}

// Next returns the next block, in buf if that is large enough. It returns as
// soon as it has a whole line, so that a slow stream is not held up. After the
// last block it returns io.EOF or the stream's error; the line that an error
// cuts short is dropped, as it may look valid and not be.
func (r *Reader) Next(buf []byte) (Block, error) {
	buf = append(buf[:0], r.carry...)
	searched := 0
	for {
		first := bytes.IndexByte(buf[searched:], '\n')
		if first >= 0 {
			first += searched
		}
		searched = len(buf)
		switch {
		case first >= 0 && (r.inLong || r.isLong(buf[:first])):
			return r.cut(buf, first+1, true), nil
		case first >= 0:
			return r.cut(buf, r.shortLines(buf, first+1), false), nil
		case len(buf) > 0 && (r.inLong || r.isLong(buf)):
			return r.cut(buf, len(buf), true), nil
		case len(buf) > 0 && errors.Is(r.err, io.EOF):
			return r.cut(buf, len(buf), false), nil
		case r.err != nil:
			return Block{Data: buf[:0]}, r.err
		}
		buf = r.fill(buf)
	}
}

func (r *Reader) isLong(line []byte) bool {
	return len(bytes.TrimSuffix(line, []byte("\r"))) > r.maxLine
}

// shortLines returns the end of the whole lines from start that are within the limit.
func (r *Reader) shortLines(buf []byte, start int) int {
	for {
		reach := buf[start : start+min(len(buf)-start-1, r.maxLine)+1]
		last := bytes.LastIndexByte(reach, '\n')
		if last < 0 {
			return start
		}
		start += last + 1
	}
}

func (r *Reader) cut(buf []byte, end int, long bool) Block {
	block := Block{Data: buf[:end], Long: long, Continued: r.inLong}
	r.inLong = long && buf[end-1] != '\n'
	r.carry = append(r.carry[:0], buf[end:]...)
	return block
}

func (r *Reader) fill(buf []byte) []byte {
	if cap(buf)-len(buf) < Size/2 {
		buf = append(make([]byte, 0, max(2*len(buf), len(buf)+Size)), buf...)
	}
	for range maxEmptyReads {
		n, err := r.src.Read(buf[len(buf):min(cap(buf), len(buf)+Size)])
		r.err = err
		if n > 0 || err != nil {
			return buf[:len(buf)+n]
		}
	}
	r.err = io.ErrNoProgress
	return buf
}
