package input

import (
	"bytes"
	"io"
)

// longRecord reads the record at the start of a file's pending text, in bounded memory.
type longRecord struct {
	file    *File
	findEnd EndFinder
	ended   bool
	// unread is the part of the record that has been taken from the file, and not yet read.
	unread []byte
	buf    []byte
}

func (r *longRecord) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && !r.ended {
		r.takePiece()
	}
	switch {
	case len(r.unread) > 0:
		n := copy(p, r.unread)
		r.unread = r.unread[n:]
		return n, nil
	case r.ended:
		return 0, io.EOF
	}
	return 0, r.file.err
}

func (r *longRecord) takePiece() {
	f := r.file
	for f.settled(f.pending) == 0 && f.err == nil {
		r.buf = f.readMore(append(r.buf[:0], f.pending...), rangeSize)
		f.pending = r.buf
	}
	var length int
	length, r.ended = r.findEnd(f.pending[:f.settled(f.pending)])
	r.unread = f.pending[:length]
	f.pending = f.pending[length:]
	f.keepSkipped(r.unread)
	// A lone CR ends a line only where it ends the record.
	f.line += bytes.Count(r.unread, []byte("\n"))
	if r.ended && r.unread[length-1] == '\r' {
		f.line++
	}
}
