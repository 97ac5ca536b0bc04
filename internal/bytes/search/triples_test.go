package search

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestTriplesFindEveryPatternBetweenGuardPages(t *testing.T) {
	patterns := []string{"@", "&#", "eyJ", "\xe4\xb8\xad"}
	triples := NewTriples(Triple{"@"}, Triple{"&", "#"}, Triple{"e", "y", "J"}, Triple{"\xe4", "\xb8", "\xad"})
	page, random := testkit.Guarded(t), rand.New(rand.NewPCG(1, 2))
	for n := range 200 {
		for _, src := range [][]byte{page[:n], page[len(page)-n:]} {
			for range 20 {
				for i := range src {
					src[i] = "ey&J\xe4 x"[random.IntN(7)]
				}
				copy(src[random.IntN(n+1):], patterns[random.IntN(len(patterns))])
				s, from := text.View(src), random.IntN(n+1)
				want := n
				for _, pattern := range patterns {
					if i := strings.Index(s[from:], pattern); i >= 0 {
						want = min(want, from+i)
					}
				}
				for _, vector := range []bool{false, Vector} {
					if got := triples.Index(s, from, vector); got != want {
						t.Fatalf("%q from %d, vector %t: got %d, want %d", s, from, vector, got, want)
					}
				}
			}
		}
	}
}
