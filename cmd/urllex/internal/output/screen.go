package output

import (
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/fatih/color"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
)

// Screen holds the standard streams, and keeps the progress bar out of their way.
type Screen struct {
	Stdout, Stderr *Stream

	mu  sync.Mutex
	bar *progressbar.ProgressBar // nil unless it is showing
}

// NewScreen also turns colour off, unless standard output is a terminal.
func NewScreen(stdout, stderr *os.File) *Screen {
	color.NoColor = color.NoColor || !isTerminal(stdout) // the package has read NO_COLOR and TERM
	s := &Screen{}
	s.Stdout = s.newStream(stdout, "standard output")
	s.Stderr = s.newStream(stderr, "standard error")
	return s
}

// WritesTo reports whether standard output or standard error is a certain file.
func (s *Screen) WritesTo(file fs.FileInfo) bool { return s.Stdout.is(file) || s.Stderr.is(file) }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (s *Screen) clearBar() {
	if s.bar != nil {
		_ = s.bar.Clear() // a bar is not worth failing for
		s.bar = nil
	}
}

// ShowProgress draws a bar on a terminal once a job has run for a while.
func (s *Screen) ShowProgress(names []string, opener *input.Opener) (stop func()) {
	isTyped := slices.Contains(names, input.Stdin) && isTerminal(opener.Stdin)
	if !s.Stderr.isTerminal || os.Getenv("TERM") == "dumb" || isTyped {
		return func() {}
	}
	total := totalSize(names, opener)
	bar := progressbar.NewOptions64(total, progressbar.OptionSetWriter(s.Stderr.file), progressbar.OptionShowBytes(true),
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
			if n := opener.BytesRead.Load(); total < 0 || n < total { // a full bar could not be cleared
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
		s.clearBar()
	}
}

// totalSize returns -1 if some input is a pipe.
func totalSize(names []string, opener *input.Opener) (total int64) {
	for _, name := range names {
		switch info, err := opener.Stat(name); {
		case err != nil:
		case !info.Mode().IsRegular():
			return -1
		default:
			total += info.Size()
		}
	}
	return max(total, 1)
}
