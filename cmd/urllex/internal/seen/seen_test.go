package seen

import (
	"runtime"
	"strconv"
	"testing"
)

func TestSetKeepsAllInLittleMemory(t *testing.T) {
	const count, fixedBytes = 300_000, 256 << 10
	var before, now runtime.MemStats
	var text []byte
	hashOf := func(n int64) Hash {
		text = strconv.AppendInt(text[:0], n, 10)
		return HashOf(text)
	}
	runtime.ReadMemStats(&before)
	s := NewSet()
	for n := range int64(count) {
		if !s.Add(hashOf(n)) || s.Add(hashOf(n/2)) {
			t.Fatalf("%d is not new, or %d is", n, n/2)
		}
		if n%5000 > 0 {
			continue
		}
		// All that was ever allocated counts, as garbage takes memory too.
		runtime.ReadMemStats(&now)
		if used := int64(now.TotalAlloc - before.TotalAlloc); used > 32*n+fixedBytes {
			t.Fatalf("%d texts take %d bytes", n, used)
		}
	}
	if s.Len() != count {
		t.Errorf("Len = %d", s.Len())
	}
}

func TestBothHalvesOfAHashCount(t *testing.T) {
	s := NewSet()
	for _, h := range []Hash{{1, 1}, {2, 1}, {1, 1 + pageSlots}} {
		if !s.Add(h) {
			t.Errorf("%v is taken for another", h)
		}
	}
}
