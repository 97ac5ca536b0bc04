// Package output is where the command writes: the standard streams, and files
// that are never emptied by mistake, nor left incomplete without a word.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync/atomic"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/escape"
)

// Error is an error in writing, which ends a job. One in reading ends only a file.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", escape.Text(e.Name), e.Err) }

// Unwrap returns the system's error.
func (e *Error) Unwrap() error { return e.Err }

func named(name string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{name, input.WithoutPath(err)}
}

// IsClosedPipe reports whether an error only means that the reader has left, as head does.
func IsClosedPipe(err error) bool {
	return slices.ContainsFunc(closedPipeErrors, func(closed error) bool { return errors.Is(err, closed) })
}

// Stream is an open output whose errors name it.
type Stream struct {
	screen     *Screen
	file       *os.File
	name       string
	isTerminal bool
	// mayClose is set if the job goes on when the reader of this stream leaves.
	mayClose atomic.Bool
}

func (s *Screen) newStream(file *os.File, name string) *Stream {
	return &Stream{screen: s, file: file, name: name, isTerminal: isTerminal(file)}
}

func (s *Stream) Write(p []byte) (int, error) {
	if s.isTerminal {
		s.screen.mu.Lock()
		defer s.screen.mu.Unlock()
		s.screen.clearBar()
	}
	n, err := s.file.Write(p)
	if IsClosedPipe(err) && s.mayClose.Load() {
		return len(p), nil
	}
	return n, named(s.name, err)
}

func (s *Stream) is(info fs.FileInfo) bool {
	own, err := s.file.Stat()
	return err == nil && os.SameFile(own, info)
}
