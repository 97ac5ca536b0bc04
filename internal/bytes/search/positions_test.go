package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestPositionsBetweenGuardPages(t *testing.T) {
	set := NewSet(func(b byte) bool { return b == '"' || b == '\n' || b >= 0x80 })
	random := rand.New(rand.NewPCG(1, 2))
	pages := testkit.GuardedBytes(t, 3*pieceWords*wordBytes)
	for round := range 400 {
		length := round
		if round%10 == 0 {
			length = random.IntN(len(pages))
		}
		buf := pages[:length]
		if round%4 < 2 {
			buf = pages[len(pages)-length:]
		}
		want := []int32{-1}
		rarity := 1 + random.IntN(20)
		for i := range buf {
			buf[i] = "a\x00\x7f2"[random.IntN(4)]
			if random.IntN(rarity) == 0 {
				buf[i] = "\"\n\x80\xff"[random.IntN(4)]
				want = append(want, int32(i))
			}
		}
		for vector := range eachWay {
			if got := set.Positions([]int32{-1}, text.View(buf), vector); !slices.Equal(got, want) {
				t.Fatalf("%q, vector %t: got %v, want %v", buf, vector, got, want)
			}
		}
	}
}

// eachWay yields whether to use vectors: no, narrow ones, and wide ones if the CPU has them.
func eachWay(yield func(vector bool) bool) {
	defer func(usual bool) { wide = usual }(wide)
	hasWide := wide
	wide = false
	if !yield(false) || !yield(Vector) {
		return
	}
	wide = hasWide
	yield(Vector)
}
