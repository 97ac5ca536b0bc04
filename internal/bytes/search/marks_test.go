package search

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMarksKnowEachStretch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	commas := NewSet(func(b byte) bool { return b == ',' })
	var marks Marks
	for _, length := range []int{200, 0, 1, 63, 64, 65, 128} {
		src := []byte(strings.Repeat("a", length))
		for range length / 30 {
			src[random.IntN(length)] = ','
		}
		for _, vector := range []bool{false, Vector} {
			marks.Find(commas, string(src), vector)
			for end := range length + 1 {
				for start := range end + 1 {
					if want := strings.Contains(string(src[start:end]), ","); marks.Any(start, end) != want {
						t.Fatalf("%s: from %d to %d, want %v", src, start, end, want)
					}
				}
			}
		}
	}
}
