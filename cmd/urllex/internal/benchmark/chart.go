package benchmark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/dev/chart"
)

// SVG draws the comparison, and with all set every grammar and call. The warnings are
// in it, as a picture travels alone.
func (c *Comparison) SVG(all bool) []byte {
	picture := chart.Chart{Title: "urllex on " + counted(len(c.machines), "machine") + ": longer is faster"}
	for _, m := range c.machines {
		picture.Notes = append(picture.Notes, fmt.Sprintf("%s %s: %s", m.number, shorten(m.label, detailWidth), m.details()))
	}
	first := c.machines[0]
	picture.Notes = append(picture.Notes, fmt.Sprintf("[1] ran urllex %s on %s. Whiskers show the spread. Each panel has its own axis.",
		shorten(first.URLLexVersion, detailWidth), shorten(first.Data.Name, detailWidth)))
	for _, warning := range c.Warnings() {
		picture.Warnings = append(picture.Warnings, "Warning: "+warning)
	}
	views := c.views()
	if all || len(views) == 0 {
		views = slices.Concat(views, c.allViews())
	}
	for _, v := range views {
		picture.Panels = append(picture.Panels, c.panel(v))
	}
	return picture.SVG()
}

func (c *Comparison) panel(v view) chart.Panel {
	panel := chart.Panel{Title: v.title, Unit: "million URLs a second"}
	hasGroups := len(v.lines) > len(c.machines)
	for i, l := range v.lines {
		bar := chart.Bar{
			Label:       strings.TrimSuffix(c.machines[l.machine].name()+", "+l.what, ", "),
			StartsGroup: hasGroups && i > 0 && l.machine != v.lines[i-1].machine,
			Text:        "not measured",
			Colour:      chart.Palette[l.machine%len(chart.Palette)],
		}
		if l.result != nil {
			bar.Value = l.result.millions()
			bar.Spread = l.result.Spread
			bar.Text = fmt.Sprintf("%s (%s)", figure(bar.Value), l.remark)
		}
		panel.Bars = append(panel.Bars, bar)
	}
	return panel
}
