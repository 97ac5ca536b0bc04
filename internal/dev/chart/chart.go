// Package chart draws horizontal bars as SVG.
//
// A chart is a stack of sections. A section has a label for each row, and one or
// more panels side by side, each with a bar for each row:
//
//	Section       Panel           Panel
//	    label     ######  12      ###  6
//	    label     ###  6          ##  4
//
// All text is escaped here, so it may come from users.
package chart

import (
	"encoding/xml"
	"fmt"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/urllex/urllex/internal/bytes/escape"
)

// Chart is a whole picture.
type Chart struct {
	Title string
	// Notes and Warnings stand under the title, wrapped to the chart's width.
	Notes, Warnings []string
	Sections        []Section
}

// Section is panels that share their rows.
type Section struct {
	Title string
	// Scale is any name. The sections that have the same one are drawn to one scale.
	Scale  string
	Labels []string
	Panels []Panel
}

// Panel holds a bar for each label of its section.
type Panel struct {
	Title string
	Bars  []Bar
}

// Bar is one value. With a Value of 0, only its Text is drawn.
type Bar struct {
	Value float64
	// Spread is how far a whisker reaches to each side, as a share of Value.
	Spread float64
	Text   string
	Colour string
}

// Palette holds colours for bars, which colour-blind readers can tell apart.
var Palette = []string{"#0969da", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a5195", Grey}

// Grey is the colour of a bar that is there only to compare with.
const Grey = "#9aa4ae"

// Sizes, in pixels.
const (
	margin     = 16
	gap        = 8
	lineHeight = 20
	rowHeight  = 22
	barHeight  = 16
	minWidth   = 760
	// barsWidth is shared by the longest bars of panels that stand side by side.
	barsWidth   = 440
	minBarWidth = 120
)

// Attributes of text.
const (
	plain   = ""
	bold    = ` font-weight="bold"`
	faint   = ` fill="#59636e"`
	warning = ` fill="#b3261e"`
)

// SVG returns the chart as an SVG document.
func (c Chart) SVG() []byte {
	d := newDrawing(c)
	d.y = 24
	d.text(margin, bold+` font-size="15"`, c.Title)
	for _, note := range c.Notes {
		d.paragraph(faint, note)
	}
	for _, text := range c.Warnings {
		d.paragraph(warning, text)
	}
	for _, s := range c.Sections {
		d.section(s)
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, d.width, d.y+margin, d.body.String())
}

// drawing is a chart that is being drawn from the top down.
type drawing struct {
	body strings.Builder
	// y is the baseline of the current line.
	y                                       float64
	width, labelWidth, barWidth, panelWidth float64
	// longest holds the value that fills barWidth, for each scale.
	longest map[string]float64
}

// newDrawing makes the columns wide enough for their text, and sets the scales.
func newDrawing(c Chart) *drawing {
	d := &drawing{longest: map[string]float64{}}
	panels, barTextWidth := 1, 0.0
	for _, s := range c.Sections {
		panels = max(panels, len(s.Panels))
		d.labelWidth = max(d.labelWidth, boldWidth(s.Title))
		for _, label := range s.Labels {
			d.labelWidth = max(d.labelWidth, textWidth(label))
		}
		for _, p := range s.Panels {
			d.panelWidth = max(d.panelWidth, textWidth(p.Title))
			for _, bar := range p.Bars {
				barTextWidth = max(barTextWidth, textWidth(bar.Text))
				d.longest[s.Scale] = max(d.longest[s.Scale], bar.Value*(1+bar.Spread))
			}
		}
	}
	d.barWidth = max(barsWidth/float64(panels), minBarWidth)
	d.panelWidth = max(d.panelWidth, d.barWidth+gap+barTextWidth) + gap
	d.width = max(minWidth, d.panelLeft(panels)+gap)
	return d
}

func (d *drawing) panelLeft(panel int) float64 {
	return margin + d.labelWidth + gap + float64(panel)*d.panelWidth
}

func (d *drawing) section(s Section) {
	d.y += gap
	if s.Title != "" {
		fmt.Fprintf(&d.body, `<path d="M%d %.0fH%.0f" stroke="#d1d9e0"/>`+"\n", margin, d.y+4, d.width-margin)
		d.y += rowHeight
		d.text(margin, bold, s.Title)
		for i, p := range s.Panels {
			d.text(d.panelLeft(i), faint, p.Title)
		}
	}
	for row, label := range s.Labels {
		d.y += rowHeight
		d.text(d.panelLeft(0)-gap, ` text-anchor="end"`, label)
		for i, p := range s.Panels {
			d.bar(d.panelLeft(i), p.Bars[row], d.longest[s.Scale])
		}
	}
}

func (d *drawing) bar(left float64, bar Bar, longest float64) {
	if bar.Value == 0 {
		d.text(left, faint, bar.Text)
		return
	}
	middle := d.y - 4
	length := d.barWidth * bar.Value / longest
	fmt.Fprintf(&d.body, `<rect x="%.1f" y="%.0f" width="%.1f" height="%d" fill="%s"/>`+"\n", left, middle-barHeight/2, length, barHeight, xmlText(bar.Colour))
	low, high := left+length*max(1-bar.Spread, 0), left+length*(1+bar.Spread)
	if bar.Spread > 0 {
		fmt.Fprintf(&d.body, `<path d="M%.1f %.0fv8m0 -4H%.1fm0 -4v8" fill="none" stroke="#1f2328"/>`+"\n", low, middle-4, high)
	}
	d.text(high+gap, plain, bar.Text)
}

// paragraph draws text on new lines, broken between words.
func (d *drawing) paragraph(attributes, text string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && textWidth(line+word) > d.width-2*margin {
			d.line(attributes, line)
			line = ""
		}
		line += word + " "
	}
	d.line(attributes, line)
}

func (d *drawing) line(attributes, text string) {
	text = strings.TrimSpace(text)
	d.width = max(d.width, textWidth(text)+2*margin) // one word may be longer than a line
	d.y += lineHeight
	d.text(margin, attributes, text)
}

func (d *drawing) text(x float64, attributes, text string) {
	if text != "" {
		fmt.Fprintf(&d.body, `<text x="%.1f" y="%.0f"%s>%s</text>`+"\n", x, d.y, attributes, xmlText(text))
	}
}

func xmlText(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(escape.Text(text))) // a strings.Builder cannot fail
	return out.String()
}

// textWidth guesses on the wide side, as the viewer chooses the font.
func textWidth(text string) (width float64) {
	for _, char := range escape.Text(text) {
		switch {
		case strings.ContainsRune(" .,:;'()[]/-fijlrt", char):
			width += 5
		case strings.ContainsRune("MWmw%@", char):
			width += 13
		case char > unicode.MaxASCII:
			width += 3 + 8*float64(uniseg.StringWidth(string(char)))
		case unicode.IsLower(char) || unicode.IsDigit(char):
			width += 8.3
		default:
			width += 11
		}
	}
	return width
}

func boldWidth(text string) float64 { return 1.15 * textWidth(text) }
