package chart

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestBarsAreToScale(t *testing.T) {
	svg := Chart{Panels: []Panel{
		{Bars: []Bar{{Value: 10}, {Value: 38}, {Text: "no bar"}}},
		{Bars: []Bar{{Value: 0.1, Spread: 2.2}}}, // its whisker must fit too
	}}.SVG()
	var picture struct {
		Rects []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil {
		t.Fatal(err)
	}
	var widths []string
	for _, rect := range picture.Rects {
		widths = append(widths, rect.Width)
	}
	if want := []string{"100%", "100.0", "380.0", "114.3"}; !slices.Equal(widths, want) {
		t.Errorf("widths %v, want %v", widths, want)
	}
	if got, want := strings.Join(picture.Texts, " "), "no bar 0 10 20 30 40 0 0.05 0.1 0.15 0.2 0.25 0.3 0.35"; got != want {
		t.Errorf("the axes say %s, want %s", got, want)
	}
}
