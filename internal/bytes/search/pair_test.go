package search

import (
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestPairAtEachPlace(t *testing.T) {
	page, pair := testkit.Guarded(t), Pair{'/', '.', '%'}
	for length := range 200 {
		for _, buf := range [][]byte{page[:length], page[len(page)-length:]} {
			for at := range length + 1 {
				copy(buf, strings.Repeat("%.//a", 40))
				copy(buf[at:], "/"+[]string{".", "%"}[at%2])
				src := text.View(buf)
				for _, from := range []int{0, at / 2, at, min(at+1, length)} {
					want := length
					if from <= at && at+1 < length {
						want = at
					}
					if pair.Index(src, from, false) != want || pair.Index(src, from, Vector) != want {
						t.Fatalf("%q from %d: got %d, want %d", src, from, pair.Index(src, from, Vector), want)
					}
				}
			}
		}
	}
	long := strings.Repeat("a", maxVectorBytes-1) + "/."
	if got := pair.Index(long, 0, Vector); got != maxVectorBytes-1 {
		t.Errorf("across two calls: got %d", got)
	}
}
