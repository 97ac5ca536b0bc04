// Package pipeline runs a job on all cores: a format, then steps, then sinks.
//
// Every worker does the whole of that for one block of a file at a time, so the
// block stays in its core's cache. What the sinks make of a block is its result.
// Results are delivered in the order of the input, by whichever worker completes
// the oldest, and so no worker waits for a slower one. While one worker
// decompresses a file, the others go on to later files, until the undelivered
// results reach a limit.
package pipeline

import (
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
)

// Job says what to read and what to do with it.
type Job struct {
	Names  []string
	Opener *input.Opener
	// FormatOf returns the format of a file.
	FormatOf func(name string) format.Format
	Steps    []step.Step
	Sinks    []sink.Sink
	Workers  int
	// Note gets each remark on a file, and Fail each error that ends one. They are
	// called in order with the sinks' deliveries.
	Note func(file, note string)
	Fail func(file string, err error)
	// Stop, if it is closed, ends the job with [ErrStopped].
	Stop <-chan struct{}
}

// ErrStopped says that the sinks have all that was delivered so far, and get no more.
var ErrStopped = errors.New("the job was stopped")

// errFinal ends a job that a step has asked to end.
var errFinal = errors.New("pipeline: a batch was final")

// Run returns when all results are delivered, or at the first error of a sink.
// In that case nothing more is delivered, and it does not wait for a worker that
// is blocked in reading.
func (job *Job) Run() error {
	s := newSchedule(job)
	for range job.Workers {
		go newWorker(s).work()
	}
	if err := s.wait(); !errors.Is(err, errFinal) {
		return err
	}
	return nil
}
