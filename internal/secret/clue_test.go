package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The search for clues may skip a word only if the rules would find nothing in it.
func TestNoSecretLacksAClue(t *testing.T) {
	pieces := []string{
		"=", "=", "%3D", "%253d", `\u003d`, "&#61;", "?", "&", "%26", "%2526", "&amp;", `\n`, "%", "%5B", "%255F", "_", "-", "[", "]", "x", "2",
		"to", "ken", "%6Ben", "%256Ben", "Sig", "pwd", "api", "Key", "code", "0123456789abcdef", "é", "://", ":", "%40", "%2540", `\x40`,
		"eyJhbGciOiJ.ey.", "API.telegram.ORG", "/bot", `\/bot`, "%2Fbot", "@", "@", "@tcp(", "//", "%3A", "&#58;", `\x3a`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	var s Search
	cleared := 0
	for range 100_000 {
		var word strings.Builder
		for range random.IntN(8) {
			word.WriteString(pieces[random.IntN(len(pieces))])
		}
		if Default.nextClueInText(word.String(), 0) < word.Len() {
			continue
		}
		cleared++
		s.Reset(Default)
		s.read = 0
		for pos := 0; pos < word.Len(); {
			pos = s.searchWord(word.String(), pos, func(found Secret) { t.Fatalf("%q has no clue, but a secret at %v", word.String(), found) })
		}
	}
	if cleared < 10_000 {
		t.Errorf("only %d words had no clue", cleared)
	}
}
