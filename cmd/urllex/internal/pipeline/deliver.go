package pipeline

// oldest returns the result that is to be delivered next, or nil.
func (s *schedule) oldest() *result {
	if len(s.files) == 0 || len(s.files[0].results) == 0 {
		return nil
	}
	return s.files[0].results[0]
}

// finish takes a worker's result, and delivers all that are due.
func (s *schedule) finish(r *result) {
	r.held = resultOverhead + r.block.Held() + len(r.delivery.Head.Text)
	for _, part := range r.parts {
		r.held += part.Size().Held
	}
	if r.delivery.Last && r.delivery.Err == nil {
		r.held += len(r.file.input.Sample())
	}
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
	notes := []string{r.delivery.Head.Note}
	if r.delivery.Last && r.delivery.Err == nil {
		notes = append(notes, f.input.Note())
		r.delivery.Err = f.input.Err()
	}
	if r.delivery.Last && r.delivery.Err == nil {
		var last []string
		last, r.delivery.Err = f.source.Finish()
		notes = append(notes, last...)
	}
	for _, part := range r.parts {
		if err := part.Deliver(r.delivery); err != nil {
			return err
		}
	}
	for _, note := range notes {
		if note != "" {
			s.job.Note(f.name, note)
		}
	}
	if r.delivery.Err != nil {
		s.job.Fail(f.name, r.delivery.Err)
	}
	return nil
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

	delivery := r.delivery
	delivery.Last = false
	var err error
	s.sinks.Lock()
	for i := 0; i < len(r.parts) && err == nil; i++ {
		err = r.parts[i].Deliver(delivery)
	}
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
