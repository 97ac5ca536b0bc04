// Package corpus makes seeded lists of URLs for benchmarks. They are shaped
// like real lists, and too long for a branch predictor to learn.
package corpus

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A Corpus is made to have MinLines lines, unless that takes more than maxBytes.
const (
	MinLines = 100_000
	maxBytes = 64 << 20
)

// Corpus is a list of URLs, both as one text and as its lines.
type Corpus struct {
	Name string
	Text string // each URL and a line feed
	URLs []string
}

// New returns a corpus of the URLs, which must not be none. A short list is
// repeated, in a new order each time.
func New(name string, urls []string) Corpus {
	random, all := rand.New(rand.NewPCG(1738, 3986)), slices.Clone(urls)
	size := 0
	for _, url := range urls {
		size += len(url) + 1
	}
	for copies := 2; len(all) < MinLines && copies*size <= maxBytes; copies++ {
		for _, i := range random.Perm(len(urls)) {
			all = append(all, urls[i])
		}
	}
	text := strings.Join(all, "\n")
	return Corpus{Name: name, Text: text + "\n", URLs: strings.Split(text, "\n")}
}

// MeanLength returns the mean length of a URL.
func (c Corpus) MeanLength() float64 { return float64(len(c.Text))/float64(len(c.URLs)) - 1 }
