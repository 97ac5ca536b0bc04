package logformat

import (
	"math/rand/v2"
	"testing"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestSurveyKernelEqualsItsTwin(t *testing.T) {
	if !hasSurveyKernel || !search.Vector {
		t.Skip("no kernel")
	}
	random := rand.New(rand.NewPCG(14, 5))
	pages := testkit.Guarded(t)
	for round := range 20_000 {
		line := [][]byte{pages[:surveyBytes], pages[len(pages)-surveyBytes:]}[round%2]
		rarity := 1 + random.IntN(60)
		for i := range line {
			line[i] = 'a'
			if random.IntN(rarity) == 0 {
				line[i] = []byte{' ', ' ', '"', byte(random.Uint32())}[random.IntN(4)]
			}
		}
		line[random.IntN(4)] = byte(random.Uint32())
		var got, want survey
		takeSurvey(&got, text.View(line))
		want.takeSearching(text.View(line), true)
		if got != want {
			t.Fatalf("%q: got %+v, want %+v", line, got, want)
		}
	}
}
