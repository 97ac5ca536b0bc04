package search

import (
	"math/rand/v2"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestWordsBetweenGuardPages(t *testing.T) {
	set := NewSet(func(b byte) bool { return b == '"' })
	random := rand.New(rand.NewPCG(1, 3))
	pages := testkit.Guarded(t)
	for length := range 300 {
		for _, buf := range [][]byte{pages[:length], pages[len(pages)-length:]} {
			var want [2]uint64
			for i := range buf {
				buf[i] = "\"a\x00\xa2"[random.IntN(4)]
				if buf[i] == '"' && i < WordsBytes {
					want[i/wordBytes] |= 1 << (i % wordBytes)
				}
			}
			for _, vector := range []bool{false, Vector} {
				if low, high := set.Words(text.View(buf), vector); [2]uint64{low, high} != want {
					t.Fatalf("%q, vector %t: got %x %x, want %x", buf, vector, low, high, want)
				}
			}
		}
	}
}
