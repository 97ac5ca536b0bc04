// Package lazy builds a table when it is first used.
//
// A table that a package builds at start-up costs every program its time and memory,
// and keeps the code that builds it in every binary. So does sync.OnceValue keep that
// code, as it is a call at start-up. A [Table] is plain data, which the linker can drop.
package lazy

import (
	"sync"
	"sync/atomic"
)

// Table is a value that is built once, on demand. It is safe for concurrent use.
type Table[T any] struct {
	// Build returns the value, which must not change afterwards.
	Build func() *T

	value   *T
	isBuilt uint32
	once    sync.Once
}

// Get returns the value. A loop over bytes should call it beforehand.
func (t *Table[T]) Get() *T {
	// This shape fits the compiler's budget for inlining, which atomic.Pointer does not.
	if atomic.LoadUint32(&t.isBuilt) == 0 {
		t.build()
	}
	return t.value
}

func (t *Table[T]) build() {
	t.once.Do(func() {
		t.value = t.Build()
		atomic.StoreUint32(&t.isBuilt, 1)
	})
}
