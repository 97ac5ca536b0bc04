package cli

import (
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fatih/color"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/urllex/urllex/internal/input"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
)

// screen keeps the progress bar out of the way of other output.
type screen struct {
	stdout, stderr *os.File
	mu             sync.Mutex
	bar            *progressbar.ProgressBar // nil unless it is showing
}

func newScreen(stdout, stderr *os.File) *screen {
	color.NoColor = color.NoColor || !isTerminal(stdout) // the package has read NO_COLOR and TERM
	return &screen{stdout: stdout, stderr: stderr}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// outputError is an error in writing, which ends a job. One in reading ends only a file.
type outputError struct{ error }

func (e outputError) Unwrap() error { return e.error }

type screenWriter struct {
	screen   *screen
	file     *os.File
	name     string
	terminal bool
}

// writer returns a writer whose errors name the file.
func (s *screen) writer(file *os.File, name string) io.Writer {
	return screenWriter{s, file, name, isTerminal(file)}
}

func (w screenWriter) Write(p []byte) (int, error) {
	if w.terminal {
		w.screen.mu.Lock()
		defer w.screen.mu.Unlock()
		w.screen.clear()
	}
	n, err := w.file.Write(p)
	if err != nil {
		err = outputError{fileError(w.name, err)}
	}
	return n, err
}

func (s *screen) clear() {
	if s.bar != nil {
		_ = s.bar.Clear() // a bar is not worth failing for
		s.bar = nil
	}
}

// showProgress draws a bar on a terminal once a job has run for a while.
func (s *screen) showProgress(names []string, stdin *os.File, read *atomic.Int64) (stop func()) {
	total := totalSize(names, stdin)
	if !isTerminal(s.stderr) || os.Getenv("TERM") == "dumb" || slices.Contains(names, input.Stdin) && isTerminal(stdin) {
		return func() {}
	}
	bar := progressbar.NewOptions64(total, progressbar.OptionSetWriter(s.stderr), progressbar.OptionShowBytes(true),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true), progressbar.OptionSetWidth(20),
		progressbar.OptionSetSpinnerChangeInterval(0))
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			s.mu.Lock()
			if n := read.Load(); total < 0 || n < total { // a full bar could not be cleared
				s.bar = bar
				_ = bar.Set64(n)
			}
			s.mu.Unlock()
		}
	})
	return func() {
		close(done)
		drawing.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.clear()
	}
}

// totalSize returns -1 if some input is a pipe.
func totalSize(names []string, stdin *os.File) (total int64) {
	for _, name := range names {
		switch info, err := stat(name, stdin); {
		case err != nil:
		case !info.Mode().IsRegular():
			return -1
		default:
			total += info.Size()
		}
	}
	return max(total, 1)
}

func stat(name string, stdin *os.File) (os.FileInfo, error) {
	if name == input.Stdin {
		return stdin.Stat()
	}
	return os.Stat(name)
}
