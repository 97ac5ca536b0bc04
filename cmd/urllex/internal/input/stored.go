package input

import (
	"errors"
	"io"
	"os"
)

// storedFile is a regular file, whose reads never wait for a writer.
type storedFile struct {
	file *os.File
	// size is the one that it had when it was opened.
	size int64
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
