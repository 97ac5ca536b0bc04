package format

import "sync/atomic"

// Search shows that the name of something that records should have may be a mistake.
// All cores share it, so it seldom writes.
type Search struct{ wasMissing, wasFound atomic.Bool }

// Note takes the result for one record.
func (s *Search) Note(isFound bool) {
	flag := &s.wasMissing
	if isFound {
		flag = &s.wasFound
	}
	if !flag.Load() {
		flag.Store(true)
	}
}

// IsFruitless reports whether it was looked for, but never found.
func (s *Search) IsFruitless() bool { return s.wasMissing.Load() && !s.wasFound.Load() }

// WasFound reports whether any record had it.
func (s *Search) WasFound() bool { return s.wasFound.Load() }
