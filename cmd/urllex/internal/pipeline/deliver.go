package pipeline

import (
	"errors"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

// oldest returns the result that is to be delivered next, or nil.
func (s *schedule) oldest() *result {
	if len(s.files) == 0 || len(s.files[0].results) == 0 {
		return nil
	}
	return s.files[0].results[0]
}

func (r *result) memory() int {
	held := resultOverhead + r.block.Held()
	for _, part := range r.parts {
		held += part.Size().Held
	}
	switch in := r.file.input; {
	case in == nil:
	case r.isFirst && in.Container != nil:
		held += containerOverhead
	case r.isFirst:
		held += len(in.Head.Text)
	case r.isLast:
		held += len(in.File.Sample())
	}
	return held
}

// finish takes a worker's result, and delivers all that are due.
func (s *schedule) finish(r *result) {
	r.held = r.memory()
	s.mu.Lock()
	defer s.mu.Unlock()
	r.isFinished = true
	s.held += r.held
	if s.delivering {
		return // that worker will come to it
	}
	s.delivering = true
	for s.err == nil && s.oldest() != nil && s.oldest().isFinished {
		s.deliverOldest()
	}
	s.delivering = false
}

// deliverOldest lets go of the lock while it writes.
func (s *schedule) deliverOldest() {
	r := s.oldest()
	s.mu.Unlock()
	err := s.deliverWhole(r)
	s.mu.Lock()

	s.held -= r.held
	s.spare = append(s.spare, r)
	f := r.file
	r.file = nil
	f.results = f.results[1:]
	if f.isRead && len(f.results) == 0 {
		s.files[0] = nil
		s.files = s.files[1:]
	}
	if err != nil || len(s.files)+len(s.names) == 0 {
		s.end(err)
	}
	s.changed.Broadcast()
}

func (s *schedule) end(err error) {
	s.err = err
	close(s.ended)
}

func (s *schedule) deliverWhole(r *result) error {
	s.sinks.Lock()
	defer s.sinks.Unlock()
	f := r.file
	switch {
	case r.err != nil:
		s.job.Fail(f.name, r.err)
		return nil
	case r.isFirst:
		return s.beginInput(f.input)
	}
	if err := r.deliver(); err != nil || !r.isLast {
		return err
	}
	return s.endInput(f.input)
}

func (r *result) deliver() error {
	for _, part := range r.parts {
		if err := part.Deliver(); err != nil {
			return err
		}
	}
	return nil
}

func (s *schedule) beginInput(in *format.Input) error {
	for _, each := range s.job.Sinks {
		if err := each.BeginInput(in); err != nil {
			return err
		}
	}
	s.note(in, in.Head.Note)
	return nil
}

func (s *schedule) endInput(in *format.Input) error {
	if in.Container != nil {
		in.File.Close()
	}
	var notes []string
	cause := in.File.Err()
	if cause == nil {
		notes, cause = in.Source.Finish()
	}
	for _, each := range s.job.Sinks {
		if err := each.EndInput(in, cause); err != nil {
			return err
		}
	}
	s.note(in, in.File.Note())
	for _, note := range notes {
		s.note(in, note)
	}
	if errors.Is(cause, format.ErrEndsJob) {
		return input.FileError(in.Name, cause)
	}
	if cause != nil {
		s.job.Fail(in.Name, cause)
	}
	return nil
}

func (s *schedule) note(in *format.Input, note string) {
	if note != "" {
		s.job.Note(in.Name, note)
	}
}

// decideInTurn waits until a result's file is being delivered, and its earlier blocks have decided or
// are delivered. It then lets some parts decide, unless the job has ended.
func (s *schedule) decideInTurn(r *result, parts []sink.TurnPart) (more bool) {
	s.mu.Lock()
	for s.err == nil && !s.isTurnOf(r) {
		s.changed.Wait()
	}
	hasEnded := s.err != nil
	s.mu.Unlock()
	if hasEnded {
		return false
	}

	s.sinks.Lock()
	for _, part := range parts {
		part.Decide()
	}
	s.sinks.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	r.hasDecided = true
	s.changed.Broadcast()
	return true
}

// isTurnOf takes a result that has not decided as one that will do so in its delivery.
func (s *schedule) isTurnOf(r *result) bool {
	if r.file != s.files[0] {
		return false
	}
	first := slices.IndexFunc(r.file.results, func(earlier *result) bool { return !earlier.hasDecided })
	return r.file.results[first] == r
}

// deliverEarly waits until an unfinished result is the oldest, and delivers what
// it has so far. It reports whether the job goes on.
func (s *schedule) deliverEarly(r *result) (more bool) {
	s.mu.Lock()
	for s.err == nil && s.oldest() != r {
		s.changed.Wait()
	}
	hasEnded := s.err != nil
	s.mu.Unlock()
	if hasEnded {
		return false
	}

	s.sinks.Lock()
	err := r.deliver()
	s.sinks.Unlock()
	if err == nil && r.isFinal {
		err = errFinal
	}
	if err == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.end(err)
	s.changed.Broadcast()
	return false
}
