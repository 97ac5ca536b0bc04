package corpus

import (
	"math"
	"testing"

	"github.com/urllex/urllex"
)

func TestShortLinksAreAsDescribed(t *testing.T) {
	c, rejects := Short(), 0
	for _, url := range c.URLs {
		if _, invalid := urllex.Diagnose(urllex.RFC3986, url); invalid {
			rejects++
		}
	}
	if share := float64(rejects) / float64(len(c.URLs)); math.Abs(share-0.1) > 0.01 || math.Abs(c.MeanLength()-45) > 2 {
		t.Errorf("%.3f rejected, mean length %.1f", share, c.MeanLength())
	}
	if Short().Text != c.Text {
		t.Error("two runs gave different lists")
	}
}
