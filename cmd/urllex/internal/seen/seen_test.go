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
	for _, h := range []Hash{{high: 1, low: 1}, {high: 2, low: 1}, {high: 1, low: 1 + pageSlots}} {
		if !s.Add(h) {
			t.Errorf("%v is taken for another", h)
		}
	}
}

func TestForgottenHashesAreNewAgain(t *testing.T) {
	s := NewSet()
	isNew := func(text string) bool { return s.Add(HashOf([]byte(text))) }
	isNew("kept")
	outer := s.Mark()
	isNew("outer")
	isNew("kept")
	inner := s.Mark()
	isNew("inner")
	s.Forget(inner)
	if isNew("outer") || !isNew("inner") || isNew("inner") {
		t.Error("forgetting the inner mark has not made just its text new, once")
	}
	s.Forget(outer)
	if isNew("kept") || !isNew("outer") || !isNew("inner") || isNew("outer") {
		t.Error("forgetting the outer mark has not made all texts since then new, once")
	}
}
