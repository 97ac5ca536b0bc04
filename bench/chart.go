package main

import (
	"cmp"
	"fmt"
	"html"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/corpus"
	"github.com/urllex/urllex/internal/measure"
)

// drawChart draws URLs a second as bars, fastest first.
func drawChart(file string, c corpus.Corpus, results []measure.Result) {
	const width, labelWidth, barWidth, rowHeight, top = 760, 190, 440, 24, 60
	shown := slices.DeleteFunc(slices.Clone(results), func(r measure.Result) bool {
		return strings.HasPrefix(r.Name, "floor") || strings.HasPrefix(r.Name, "split") || strings.Contains(r.Name, "rfc1738")
	})
	slices.SortFunc(shown, func(a, b measure.Result) int { return cmp.Compare(a.Median(), b.Median()) })

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="16" y="24" font-size="15" font-weight="bold">Million URLs a second, on one core</text>
<text x="16" y="44" fill="#59636e">%s, %.0f bytes a URL; %s</text>
`, width, top+rowHeight*len(shown)+10, html.EscapeString(c.Name), c.MeanLength(), html.EscapeString(measure.CPU()))
	for i, r := range shown {
		colour := "#9aa4ae"
		if strings.HasPrefix(r.Name, "urllex") {
			colour = "#0969da"
		}
		y, length, nanos := top+i*rowHeight, barWidth*shown[0].Median()/r.Median(), r.Median()/float64(len(c.URLs))
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="end">%s</text>`, labelWidth-8, y+14, html.EscapeString(r.Name))
		fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%.1f" height="18" fill="%s"/>`, labelWidth, y, length, colour)
		fmt.Fprintf(&svg, `<text x="%.1f" y="%d">%.1f (%.0f ns)</text>`+"\n", labelWidth+length+6, y+14, 1000/nanos, nanos)
	}
	svg.WriteString("</svg>\n")
	if err := os.WriteFile(file, []byte(svg.String()), 0o666); err != nil {
		log.Fatal(err)
	}
}
