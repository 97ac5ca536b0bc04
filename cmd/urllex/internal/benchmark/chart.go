package benchmark

import (
	"fmt"
	"strings"

	"github.com/urllex/urllex/internal/dev/chart"
)

// panelsAcross is as many calls as stand side by side.
const panelsAcross = 3

var panelTitles = map[Call]string{
	single:        "one call a URL",
	batch:         "batch",
	verdicts:      "verdicts only",
	checkOneCore:  "one core",
	checkAllCores: "all cores",
}

// SVG draws the comparison. The warnings are in it, as a picture travels alone.
func (c *Comparison) SVG() []byte {
	picture := chart.Chart{Title: "Million URLs a second, on each machine's fastest kernel"}
	var names []string
	for _, m := range c.machines {
		names = append(names, m.name())
		picture.Notes = append(picture.Notes, fmt.Sprintf("%s %s: %s", m.number, shorten(m.label, detailWidth), m.details()))
	}
	first := c.machines[0]
	picture.Notes = append(picture.Notes,
		fmt.Sprintf("[1] ran urllex %s on %s.", shorten(first.URLLexVersion, detailWidth), shorten(first.Data.Name, detailWidth)),
		"Longer is faster, and whiskers show the spread. Whole checks have a scale of their own.")
	for _, warning := range c.Warnings() {
		picture.Warnings = append(picture.Warnings, "Warning: "+warning)
	}

	var section *chart.Section
	for _, r := range c.rows {
		title, scale := shorten(r.grammar, nameWidth), "calls"
		if r.call.isCheck() {
			scale = "checks" // on many cores, these would dwarf the rest
			title += ": whole check"
		}
		if section == nil || section.Title != title || len(section.Panels) == panelsAcross {
			picture.Sections = append(picture.Sections, chart.Section{Title: title, Scale: scale, Labels: names})
			section = &picture.Sections[len(picture.Sections)-1]
		}
		section.Panels = append(section.Panels, r.panel())
	}
	return picture.SVG()
}

func (r *row) panel() chart.Panel {
	title, isKnown := panelTitles[r.call]
	if !isKnown {
		title = shorten(string(r.call), nameWidth)
	}
	panel := chart.Panel{Title: title}
	for i, result := range r.best {
		bar := chart.Bar{Text: "not measured"}
		if result != nil {
			millions := 1000 / result.NanosPerURL
			text := strings.TrimSpace(figure(millions) + " " + shorten(result.Kernel, nameWidth))
			bar = chart.Bar{Value: millions, Spread: result.Spread, Text: text, Colour: chart.Palette[i%len(chart.Palette)]}
		}
		panel.Bars = append(panel.Bars, bar)
	}
	return panel
}
