// Package pipeline spreads batches over several goroutines, and keeps their
// results in the order of the input.
package pipeline

import (
	"errors"
	"sync"
)

// Worker takes one batch at a time through three stages. Each worker reads its
// own batches, so that their bytes are still in its core's cache.
type Worker interface {
	// Read takes the next batch, and reports whether there was one. Only one
	// worker reads at a time.
	Read() bool
	// Process works on the batch, beside the other workers. To keep its results
	// small it may call commit, which waits for its turn and calls Commit.
	Process(commit func() error) error
	// Commit delivers the results so far. Workers commit in the order that they read.
	Commit() error
}

type run struct {
	reading sync.Mutex
	// last is closed when the batch that was read last has been delivered.
	last chan struct{}
}

// Run returns when all batches are delivered, or at the first error. In that
// case no later batch is delivered, and Run does not wait for a worker that is
// blocked in Read.
func Run(workers []Worker) error {
	r := &run{last: make(chan struct{})}
	close(r.last)
	results, stopped := make(chan error, len(workers)), make(chan struct{})
	defer close(stopped)
	for _, w := range workers {
		go func() { results <- r.work(w, stopped) }()
	}
	for range workers {
		if err := <-results; err != nil {
			return err
		}
	}
	return nil
}

func (r *run) work(w Worker, stopped <-chan struct{}) error {
	var previous chan struct{}
	commit := func() error {
		select {
		case <-previous:
			return w.Commit()
		case <-stopped:
			return errStopped
		}
	}
	for {
		delivered := make(chan struct{})
		r.reading.Lock()
		more := w.Read()
		previous, r.last = r.last, delivered
		r.reading.Unlock()
		if !more {
			return nil
		}
		if err := w.Process(commit); err != nil {
			return err
		}
		if err := commit(); err != nil {
			return err
		}
		close(delivered)
	}
}

var errStopped = errors.New("pipeline: stopped")
