package chart

import (
	"encoding/xml"
	"slices"
	"testing"
)

func TestBarsAreToScale(t *testing.T) {
	section := func(scale string, bar Bar) Section {
		return Section{Scale: scale, Labels: []string{"a"}, Panels: []Panel{{Bars: []Bar{bar}}}}
	}
	svg := Chart{Sections: []Section{
		section("", Bar{Value: 10}),
		section("", Bar{Value: 40}),
		section("", Bar{Text: "no bar"}),
		section("other", Bar{Value: 1000, Spread: 1}), // its whisker must fit too
	}}.SVG()
	var picture struct {
		Rects []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil {
		t.Fatal(err)
	}
	var widths []string
	for _, rect := range picture.Rects {
		widths = append(widths, rect.Width)
	}
	if want := []string{"100%", "110.0", "440.0", "220.0"}; !slices.Equal(widths, want) {
		t.Errorf("widths %v, want %v", widths, want)
	}
}
