package sink

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
)

func TestKnownKeysHaveTheNamesOfNewOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seasoned, fresh := new(keySampler), new(keySampler)
	for range 30_000 {
		var query []byte
		for range 1 + random.IntN(6) {
			query = append(query, []string{"a", "utm_", "campaign", "=", "=", "12345", "%5B", "{", "<"}[random.IntN(9)]...)
		}
		item := slices.Grow(query, namehash.Padding)[:random.IntN(len(query)+1)]
		clear(fresh.known[:])
		got, gotHash := seasoned.nameOf(item)
		if want, wantHash := fresh.nameOf(item); string(got) != string(want) || gotHash != wantHash {
			t.Fatalf("%q counts as %q, want %q", item, got, want)
		}
	}
}
