// Package chart draws horizontal bars as SVG.
//
// A chart is a stack of panels. Each has one scale, which its axis shows:
//
//	Panel
//	    label  ######  12
//	    label  ###  6
//	           0  5  10  15
//
// All text is escaped here, so it may come from users.
package chart

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/urllex/urllex/internal/bytes/escape"
)

// Chart is a whole picture.
type Chart struct {
	Title string
	// Warnings stand under the title, and Notes at the end. Both are wrapped to the chart's width.
	Notes, Warnings []string
	Panels          []Panel
}

// Panel is bars on one scale.
type Panel struct {
	Title string
	// Unit names the axis.
	Unit string
	Bars []Bar
}

// Bar is one value. With a Value of 0, only its Text is drawn.
type Bar struct {
	Label string
	// StartsGroup leaves a gap above it.
	StartsGroup bool
	Value       float64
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
	axisWidth  = 400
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
	for _, text := range c.Warnings {
		d.paragraph(warning, text)
	}
	for _, p := range c.Panels {
		d.panel(p)
	}
	d.y += gap
	for _, note := range c.Notes {
		d.paragraph(faint, note)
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
	y float64
	// left is where the bars start.
	width, left float64
}

// newDrawing makes the columns wide enough for their text.
func newDrawing(c Chart) *drawing {
	labelWidth, barTextWidth, titleWidth := 0.0, 0.0, 1.15*boldWidth(c.Title)
	for _, p := range c.Panels {
		titleWidth = max(titleWidth, boldWidth(p.Title))
		barTextWidth = max(barTextWidth, 2*gap+textWidth(p.Unit))
		for _, bar := range p.Bars {
			labelWidth = max(labelWidth, textWidth(bar.Label))
			barTextWidth = max(barTextWidth, textWidth(bar.Text))
		}
	}
	left := margin + labelWidth + gap
	return &drawing{left: left, width: max(minWidth, left+axisWidth+gap+barTextWidth+margin, titleWidth+2*margin)}
}

func (d *drawing) panel(p Panel) {
	d.y += gap
	fmt.Fprintf(&d.body, `<path d="M%d %.0fH%.0f" stroke="#d1d9e0"/>`+"\n", margin, d.y+4, d.width-margin)
	d.y += rowHeight
	d.text(margin, bold, p.Title)

	longest, height := 0.0, 0.0
	for i, bar := range p.Bars {
		longest = max(longest, bar.Value*(1+bar.Spread))
		height += rowHeight + gapAbove(bar, i)
	}
	step := tickStep(longest)
	ticks := max(math.Ceil(longest/step), 1)
	top, bottom := d.y+gap, d.y+height+gap
	for tick := 0.0; tick <= ticks; tick++ {
		fmt.Fprintf(&d.body, `<path d="M%.1f %.0fV%.0f" stroke="#e6eaef"/>`+"\n", d.left+axisWidth*tick/ticks, top, bottom+4)
	}
	for i, bar := range p.Bars {
		d.y += rowHeight + gapAbove(bar, i)
		d.text(d.left-gap, ` text-anchor="end"`, bar.Label)
		d.bar(d.left, bar, ticks*step)
	}

	fmt.Fprintf(&d.body, `<path d="M%.1f %.0fV%.0fh%d" fill="none" stroke="#59636e"/>`+"\n", d.left, top, bottom, axisWidth)
	d.y = bottom + lineHeight
	for tick := 0.0; tick <= ticks; tick++ {
		d.text(d.left+axisWidth*tick/ticks, faint+` text-anchor="middle"`, strconv.FormatFloat(tick*step, 'g', 6, 64))
	}
	d.text(d.left+axisWidth+3*gap, faint, p.Unit)
}

func gapAbove(bar Bar, index int) float64 {
	if bar.StartsGroup && index > 0 {
		return gap
	}
	return 0
}

// tickStep returns 1, 2 or 5 times a power of ten, of which a few reach to a value.
func tickStep(longest float64) float64 {
	const mostTicks = 7
	if longest == 0 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(longest/mostTicks)))
	for _, times := range []float64{1, 2, 5} {
		if times*power*mostTicks >= longest {
			return times * power
		}
	}
	return 10 * power
}

func (d *drawing) bar(left float64, bar Bar, longest float64) {
	if bar.Value == 0 {
		d.text(left, faint, bar.Text)
		return
	}
	middle := d.y - 4
	length := axisWidth * bar.Value / longest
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
		case char > unicode.MaxASCII && isWide(char):
			width += 19
		case unicode.IsLower(char) || unicode.IsDigit(char):
			width += 8.3
		default:
			width += 11
		}
	}
	return width
}

func isWide(char rune) bool {
	kind := width.LookupRune(char).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

func boldWidth(text string) float64 { return 1.15 * textWidth(text) }
