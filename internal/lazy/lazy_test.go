package lazy

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestBuildsOnceForAllCallers(t *testing.T) {
	var builds atomic.Int32
	table := Table[int32]{Build: func() *int32 { return new(builds.Add(1)) }}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if got := *table.Get(); got != 1 {
				t.Errorf("got the value of build %d", got)
			}
		})
	}
	callers.Wait()
	if builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}
