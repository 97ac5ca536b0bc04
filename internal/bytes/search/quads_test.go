package search

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func allCandidates(q *Quads, src string, from int, vector bool) (starts []int) {
	for {
		block, candidates := q.Next(src, from, vector)
		if candidates == 0 {
			return starts
		}
		for ; candidates != 0; candidates &= candidates - 1 {
			starts = append(starts, block+bits.TrailingZeros64(candidates))
		}
		from = block + QuadBlock
	}
}

// With a bucket for each pattern, and one byte at each place, the search is exact.
func TestQuadsAtEachPlace(t *testing.T) {
	page, random := testkit.Guarded(t), rand.New(rand.NewPCG(1, 2))
	q := NewQuads("=@", []Quad{{"a", "b", "c", "d"}, {"x", "", "", "y"}})
	pieces := []string{"abcd", "abc", "x\xff\x00y", "xy", "=", "@", "-", "M", "é", strings.Repeat(".", 70)}
	for length := range 300 {
		for _, buf := range [][]byte{page[:length], page[len(page)-length:]} {
			for filled := 0; filled < length; {
				filled += copy(buf[filled:], pieces[random.IntN(len(pieces))])
			}
			src, from := text.View(buf), random.IntN(length+1)*random.IntN(2)
			var want []int
			for i := from; i+QuadTail < length; i++ {
				if src[i] == '=' || src[i] == '@' || src[i:i+4] == "abcd" || src[i] == 'x' && src[i+3] == 'y' {
					want = append(want, i)
				}
			}
			for vector := range eachWay {
				if got := allCandidates(q, src, from, vector); !slices.Equal(got, want) {
					t.Fatalf("%q from %d: got %v, want %v", src, from, got, want)
				}
			}
		}
	}
	for n := maxVectorBytes - 4; n <= maxVectorBytes+1; n++ {
		if got := allCandidates(q, strings.Repeat(".", n)+"abcd....", 0, Vector); !slices.Equal(got, []int{n}) {
			t.Errorf("after %d bytes: got %v", n, got)
		}
	}
}

func TestQuadsThatShareBucketsAreAllFound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var patterns []Quad
	var src []byte
	for range 60 {
		var pattern Quad
		for place := range pattern {
			pattern[place] = string([]byte{byte(random.IntN(256))})
			src = append(src, pattern[place]...)
		}
		patterns = append(patterns, pattern)
	}
	for _, vector := range []bool{false, Vector} {
		got := allCandidates(NewQuads("", patterns), string(src), 0, vector)
		for i := range patterns {
			if !slices.Contains(got, 4*i) {
				t.Errorf("%q was missed", patterns[i])
			}
		}
	}
}
