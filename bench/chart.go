package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/dev/chart"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

// callNames gives the contenders the names of the calls that they time.
var callNames = strings.NewReplacer(
	"urllex rfc3986 verdicts avx512", "urllex CheckLines, AVX-512",
	"urllex rfc3986 verdicts avx2", "urllex CheckLines, AVX2",
	"urllex rfc3986 column", "urllex ScanColumn",
	"urllex rfc3986 batch", "urllex ScanLines",
	"urllex rfc3986 Parse", "urllex Parse",
	"urllex rfc3986 generic", "urllex Scan, portable",
	"urllex rfc3986", "urllex Scan",
	"urllex whatwg column", "urllex whatwg, ScanColumn",
)

// drawChart draws URLs a second as bars, fastest first.
func drawChart(file string, c corpus.Corpus, results []measure.Result) {
	shown := slices.DeleteFunc(slices.Clone(results), func(r measure.Result) bool {
		return strings.HasPrefix(r.Name, "floor") || strings.HasPrefix(r.Name, "split") || strings.Contains(r.Name, "rfc1738") ||
			strings.HasSuffix(r.Name, " span") || strings.HasSuffix(r.Name, " host column")
	})
	slices.SortFunc(shown, func(a, b measure.Result) int { return cmp.Compare(a.Median(), b.Median()) })

	var bars []chart.Bar
	for _, r := range shown {
		colour := chart.Grey
		if strings.HasPrefix(r.Name, "urllex") {
			colour = chart.Palette[0]
		}
		nanos := r.Median() / float64(len(c.URLs))
		bars = append(bars, chart.Bar{Label: callNames.Replace(r.Name), Value: 1000 / nanos, Text: fmt.Sprintf("%.1f (%.0f ns)", 1000/nanos, nanos), Colour: colour})
	}
	picture := chart.Chart{
		Title:  "urllex and its peers",
		Notes:  []string{fmt.Sprintf("%s, %.0f bytes a URL; %s", c.Name, c.MeanLength(), measure.CPU())},
		Panels: []chart.Panel{{Title: "On one core; urllex under rfc3986, or as a browser (whatwg)", Unit: "million URLs a second", Bars: bars}},
	}
	if err := os.WriteFile(file, picture.SVG(), 0o666); err != nil {
		log.Fatal(err)
	}
}
