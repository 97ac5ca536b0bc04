package format

import "sync/atomic"

// CellSearch shows that the name of a cell may be a mistake. All cores share it, so it seldom writes.
type CellSearch struct{ wasMissing, wasFound atomic.Bool }

// Note takes the result for one record.
func (s *CellSearch) Note(isFound bool) {
	flag := &s.wasMissing
	if isFound {
		flag = &s.wasFound
	}
	if !flag.Load() {
		flag.Store(true)
	}
}

// IsFruitless reports whether the cell was looked for, but never found.
func (s *CellSearch) IsFruitless() bool { return s.wasMissing.Load() && !s.wasFound.Load() }

// WasFound reports whether any record had it.
func (s *CellSearch) WasFound() bool { return s.wasFound.Load() }
