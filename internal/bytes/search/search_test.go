package search

import (
	"math/rand/v2"
	"testing"
)

func TestAnchorKernelsAgree(t *testing.T) {
	const alphabet = `::/ osSO\xxxxxxxx` + "\xf3"
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		buf := make([]byte, random.IntN(200))
		for i := range buf {
			buf[i] = alphabet[random.IntN(len(alphabet))]
		}
		src, want := string(buf), len(buf)
		for from := len(src) - 1; from >= 0; from-- {
			if isAnchor(src, from) {
				want = from
			}
			for _, vector := range []bool{false, Vector} {
				if got := Anchor(src, from, len(src), vector); got != want {
					t.Fatalf("%q from %d, vector %t: got %d, want %d", src, from, vector, got, want)
				}
			}
		}
	}
}
