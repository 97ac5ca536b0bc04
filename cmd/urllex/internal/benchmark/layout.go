package benchmark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/urllex/urllex/internal/bytes/escape"
)

// Text from a file is shortened to these widths, in a terminal's columns.
const (
	nameWidth   = 24 // in a table or beside a bar
	detailWidth = 100
)

// maxLetterBytes bounds the work on a huge text, and the marks piled on one letter.
const maxLetterBytes = 16

// shorten makes text safe to show. If it is too wide, its middle is left out, as
// names often differ only at their ends.
func shorten(text string, width int) string {
	if keep := maxLetterBytes * width; len(text) > 2*keep {
		text = text[:keep] + "…" + text[len(text)-keep:]
	}
	var letters []string
	for graphemes := uniseg.NewGraphemes(escape.Text(text)); graphemes.Next(); {
		letters = append(letters, graphemes.Str())
	}
	if fitting(letters, width) == len(letters) {
		return strings.Join(letters, "")
	}
	start := letters[:fitting(letters, width/2)]
	backward := slices.Clone(letters)
	slices.Reverse(backward)
	end := letters[len(letters)-fitting(backward, width-width/2-1):]
	return strings.Join(start, "") + "…" + strings.Join(end, "")
}

// fitting returns how many of the first letters fit into a width.
func fitting(letters []string, width int) int {
	for i, letter := range letters {
		width -= max(uniseg.StringWidth(letter), 1)
		if width < 0 {
			return i
		}
	}
	return len(letters)
}

// align pads the cells of a table, and returns its lines. Cells stand to the
// right, except in the columns that isLeft marks. text/tabwriter cannot mix the
// two, and takes wide letters for narrow ones.
func align(rows [][]string, isLeft []bool) (lines []string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if i < len(isLeft) && isLeft[i] {
				padded[i] = cell + padding
			} else {
				padded[i] = padding + cell
			}
		}
		lines = append(lines, strings.Join(padded, "  "))
	}
	return lines
}

// figure prints three digits, or all that stand before the point.
func figure(value float64) string {
	switch {
	case value >= 99.95:
		return fmt.Sprintf("%.0f", value)
	case value >= 9.995:
		return fmt.Sprintf("%.1f", value)
	case value >= 0.1:
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.2g", value)
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
