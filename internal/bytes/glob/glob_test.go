package glob

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestMatchesLikeARegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(alphabet string) string {
		b := make([]byte, random.IntN(7))
		for i := range b {
			b[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(b)
	}
	for range 2000 {
		pattern := word("aB[?**")
		want := regexp.MustCompile("(?i)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
		for range 20 {
			if name := word("aAb[?"); New(pattern).Matches(name) != want.MatchString(name) {
				t.Fatalf("%q on %q: want %t", pattern, name, want.MatchString(name))
			}
		}
	}
}
