package corpus

import (
	"math"
	"strings"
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

// A reject ends its scan early, and so would flatter a shape.
func TestShapesAreValidAndVaried(t *testing.T) {
	const count = 2000
	for _, shape := range Shapes() {
		g, lengths := newGenerator(shape.Name), map[int]bool{}
		for range count {
			url := shape.next(g)
			lengths[len(url)] = true
			for _, grammar := range []*urllex.Grammar{urllex.RFC1738, urllex.RFC3986} {
				if _, invalid := urllex.Diagnose(grammar, url); invalid {
					t.Fatalf("%s: %s rejects %s", shape.Name, grammar.Name(), url)
				}
			}
			if shape.HTTP && !strings.HasPrefix(url, "http") {
				t.Fatalf("%s: %s is not http", shape.Name, url)
			}
		}
		if len(lengths) < 40 {
			t.Errorf("%s has only %d different lengths", shape.Name, len(lengths))
		}
	}
}

func TestDamageRejectsInManyWays(t *testing.T) {
	g, reasons := newGenerator("test"), map[urllex.Reason]bool{}
	for range 5000 {
		url := g.damage(g.web())
		for _, grammar := range []*urllex.Grammar{urllex.RFC1738, urllex.RFC3986} {
			fault, invalid := urllex.Diagnose(grammar, url)
			if !invalid {
				t.Fatalf("%s accepts %s", grammar.Name(), url)
			}
			reasons[fault.Reason] = true
		}
	}
	if len(reasons) < 6 {
		t.Errorf("the only reasons are %v", reasons)
	}
}
