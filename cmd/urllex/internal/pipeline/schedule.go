package pipeline

import (
	"slices"
	"sync"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

const (
	// maxHeld is how much memory finished results may hold before workers stop reading ahead.
	maxHeld = 20 << 20
	// resultOverhead is roughly what a result holds beyond its parts' output.
	resultOverhead = 2 << 10
	// containerOverhead bounds the number of containers, which stay open until they are delivered.
	containerOverhead = 256 << 10
)

// file is an input from when it is started until its last result is delivered.
type file struct {
	name  string
	input *format.Input // nil until it is open

	readers int  // workers that are opening it, or have not yet cut their block
	isRead  bool // its last block has been cut
	results []*result
}

// result is what the sinks make of one block, or of a file's head.
type result struct {
	file  *file
	claim input.Claim
	parts []sink.Part
	// isFirst is set for a file's head, which has no records, and err if that could not be read.
	isFirst, isLast bool
	err             error
	// isFinal is set if a step has ended the job.
	isFinal bool
	// block is used only if every byte is needed, as the parts then write from it. Other jobs
	// are faster with one block for each worker.
	block input.Block

	// hasDecided is set once it has had its turn.
	hasDecided bool
	isFinished bool
	held       int
}

// schedule hands out blocks, and keeps their results in order.
type schedule struct {
	job *Job
	// sinks is held during a delivery.
	sinks sync.Mutex

	mu         sync.Mutex
	changed    sync.Cond
	names      []string // not yet started
	files      []*file  // started, in order
	unread     []*file  // those of them whose last block has not been cut
	spare      []*result
	held       int
	delivering bool
	err        error
	ended      chan struct{}
}

func newSchedule(job *Job) *schedule {
	s := &schedule{job: job, names: job.Names, ended: make(chan struct{})}
	s.changed.L = &s.mu
	return s
}

func (s *schedule) wait() error {
	select {
	case <-s.ended:
		return s.err
	case <-s.job.Stop:
		s.sinks.Lock() // for good
		return ErrStopped
	}
}

// next returns an empty result for a worker to fill, or nil if there is no more to do.
func (s *schedule) next() *result {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.err == nil && len(s.unread)+len(s.names) > 0 {
		if f := s.pick(); f != nil {
			return s.newResult(f)
		}
		s.changed.Wait()
	}
	return nil
}

// pick returns the first file that a worker can read now, or nil.
func (s *schedule) pick() *file {
	isFull := s.held >= maxHeld
	for _, f := range s.unread {
		// The oldest file must go on whatever is held, as the rest waits for it.
		if isFull && (f != s.files[0] || len(f.results) > s.job.Workers) {
			return nil
		}
		if f.readers == 0 || f.input != nil && f.input.File.HasUnclaimedRange() {
			return f
		}
	}
	if isFull || len(s.names) == 0 || len(s.unread) > 0 && !s.mayOpenEarly(s.names[0]) {
		return nil
	}
	f := &file{name: s.names[0]}
	s.names = s.names[1:]
	s.files = append(s.files, f)
	s.unread = append(s.unread, f)
	return f
}

// mayOpenEarly is false for pipes and terminals, for which the time of reading matters.
func (s *schedule) mayOpenEarly(name string) bool {
	info, err := s.job.Opener.Stat(name)
	return name != input.Stdin && (err != nil || info.Mode().IsRegular())
}

func (s *schedule) newResult(f *file) *result {
	var r *result
	if last := len(s.spare) - 1; last >= 0 {
		r = s.spare[last]
		s.spare = s.spare[:last]
	} else {
		r = &result{}
		for _, each := range s.job.Sinks {
			r.parts = append(r.parts, each.NewPart())
		}
	}
	*r = result{file: f, parts: r.parts, block: r.block}
	if f.input != nil {
		r.claim = f.input.File.Claim()
	}
	f.readers++
	f.results = append(f.results, r)
	return r
}

// opened notes that a worker has opened a file or, if the input is nil, has failed to.
func (s *schedule) opened(f *file, in *format.Input) {
	s.mu.Lock()
	f.input = in
	s.mu.Unlock()
	s.blockCut(f, in == nil)
}

// blockCut notes that a worker has finished reading its block.
func (s *schedule) blockCut(f *file, wasLast bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f.readers--
	if wasLast {
		f.isRead = true
		s.unread = slices.DeleteFunc(s.unread, func(other *file) bool { return other == f })
	}
	if f.isRead && f.readers == 0 && f.input != nil && f.input.Container == nil {
		f.input.File.Close()
	}
	s.changed.Broadcast()
}
