package search

import (
	"math/rand/v2"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestClassesBetweenGuardPages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sets [classCount]*Set
	for i := range sets {
		pattern := random.Uint64()
		sets[i] = NewSet(func(b byte) bool { return b != 0 && pattern>>(b%61)&1 != 0 })
	}
	classes := NewClasses(sets)
	pages := testkit.GuardedBytes(t, 2*MaskBytes)
	for round := range 4 * MaskBytes {
		buf := pages[:round/2]
		if round%2 == 0 {
			buf = pages[len(pages)-round/2:]
		}
		for i := range buf {
			buf[i] = byte(random.Uint32())
		}
		for from := range len(buf) + 1 {
			var want Masks
			for i, b := range buf[from:min(len(buf), from+MaskBytes)] {
				for class, set := range sets {
					want[class] |= uint64(set.members[b]) << i
				}
			}
			for _, vector := range []bool{false, Vector} {
				got := Masks{1}
				classes.Mask(&got, text.View(buf), from, vector)
				if got != want {
					t.Fatalf("%q from %d, vector %t: got %x, want %x", buf, from, vector, got, want)
				}
			}
		}
	}
}
