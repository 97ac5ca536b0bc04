package input

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// storedFile is a regular file, whose reads never wait for a writer.
type storedFile struct {
	file *os.File
	// size is the one that it had when it was opened.
	size int64
	// last holds the bytes that were read last by offset, up to overlap of them.
	last []byte
}

// overlap is how much of the text before a range is read again with it.
const overlap = 64

func (s *storedFile) remember(read []byte) {
	if len(read) > 0 {
		s.last = append(s.last[:0], read[max(len(read)-overlap, 0):]...)
	}
}

// wasRewritten takes the text up to where reading goes on, as it is now. A file that
// has been truncated may have grown past there again, so its size shows nothing.
func (s *storedFile) wasRewritten(before []byte) bool {
	return s.size > 0 && !bytes.HasSuffix(before, s.last)
}

var errTruncated = errors.New("the file was truncated while it was read, as by logrotate; the rest of it is lost")

// explainEnd tells the file's end at an offset from one that has moved there, which may
// cut a line. Files in /proc and /sys end anywhere, but keep their size.
func (s *storedFile) explainEnd(err error, offset int64) error {
	if !errors.Is(err, io.EOF) {
		return err
	}
	info, statErr := s.file.Stat()
	if statErr != nil || info.Size() == s.size && offset <= s.size || s.size == 0 && info.Size() == 0 {
		return err
	}
	if offset < s.size || info.Size() < offset {
		return errTruncated
	}
	return err
}
