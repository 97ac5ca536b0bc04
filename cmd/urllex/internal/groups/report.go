package groups

// The answer as a table with bars, as CSV and as JSON. It is written as it is made, as it may be long.

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
)

// Report is a ranking, and what its keys are made of.
type Report struct {
	Ranking

	By []field.Field
	// IsMeasured adds the [Figures].
	IsMeasured bool
}

func (r *Report) headings() (headings []string) {
	for _, f := range r.By {
		headings = append(headings, escape.Text(f.Name))
	}
	headings = append(headings, "count")
	if r.IsMeasured {
		headings = append(headings, Figures[:]...)
	}
	return headings
}

// cells appends a text for each heading. A figure of a group with no numbers is [Absent].
func (r *Report) cells(cells []string, rank int) []string {
	g := r.At(rank)
	cells = slices.AppendSeq(cells, strings.SplitSeq(text.View(g.Key), Separator))
	cells = append(cells, strconv.FormatInt(g.Count, 10))
	switch {
	case g.Measure != nil:
		for _, figure := range g.Measure.Figures() {
			cells = append(cells, formatFigure(figure))
		}
	case r.IsMeasured:
		for range Figures {
			cells = append(cells, Absent)
		}
	}
	return cells
}

// formatFigure has an exponent only where the digits would be too many to read.
func formatFigure(n float64) string {
	if size := math.Abs(n); size >= 1e21 || size != 0 && size < 1e-9 {
		return strconv.FormatFloat(n, 'e', -1, 64)
	}
	if n == 0 { // which may have a sign
		return "0"
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// WriteCSV returns how many cells have got an apostrophe, so that no spreadsheet runs them.
func (r *Report) WriteCSV(w io.Writer, rawCells bool) (guarded int64, err error) {
	out := bufio.NewWriterSize(w, 64<<10)
	cells := r.headings()
	for rank := 0; ; rank++ {
		line := out.AvailableBuffer()
		for i, cell := range cells {
			written := text.As[[]byte](strings.TrimPrefix(cell, Absent))
			isGuarded := i < len(r.By) && !rawCells && escape.IsFormula(written)
			if isGuarded {
				guarded++
			}
			line = append(escape.Doubled.AppendCell(line, written, `",;`, isGuarded), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := out.Write(line); err != nil || rank == r.Len() {
			return guarded, out.Flush() // which repeats the error
		}
		cells = r.cells(cells[:0], rank)
	}
}

// WriteJSON writes one object: some members that are given, and an array of the groups.
func (r *Report) WriteJSON(w io.Writer, members string) error {
	out := bufio.NewWriterSize(w, 64<<10)
	headings := r.headings()
	line := append(out.AvailableBuffer(), "{"+members+`,"groups":[`...)
	var cells []string
	for rank := range r.Len() {
		if rank > 0 {
			line = append(line, ',')
		}
		cells = r.cells(cells[:0], rank)
		for i, cell := range cells {
			line = append(escape.AppendJSON(append(line, "{,"[min(i, 1)]), headings[i]), ':')
			switch {
			case cell == Absent:
				line = append(line, "null"...)
			case i < len(r.By) && r.By[i].Type == field.TextType:
				line = escape.AppendJSON(line, cell)
			default:
				line = append(line, cell...)
			}
		}
		if _, err := out.Write(append(line, '}')); err != nil {
			return err
		}
		line = out.AvailableBuffer()
	}
	_, _ = out.Write(append(line, "]}\n"...)) // Flush repeats the error
	return out.Flush()
}

// widest keeps one long value from padding all the other lines to its width.
const widest = 80

// WriteText writes a table with a bar for each group.
func (r *Report) WriteText(w io.Writer) error {
	if r.Len() == 0 {
		return nil
	}
	headings := r.headings()
	widths := make([]int, len(headings))
	cells := slices.Clone(headings)
	for rank := 0; ; rank++ {
		for i, cell := range cells {
			widths[i] = max(widths[i], min(uniseg.StringWidth(cell), widest))
		}
		if rank == r.Len() {
			break
		}
		cells = r.textCells(cells[:0], rank)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	_, err := fmt.Fprintf(out, "%s\n", color.New(color.Bold).Sprint(r.aligned(headings, widths), "   share"))
	for rank := 0; rank < r.Len() && err == nil; rank++ {
		cells = r.textCells(cells[:0], rank)
		_, err = fmt.Fprintf(out, "%s  %s\n", r.aligned(cells, widths), stats.Bar(r.At(rank).Count, r.At(0).Count, r.Total))
	}
	return out.Flush()
}

func (r *Report) textCells(cells []string, rank int) []string {
	cells = r.cells(cells, rank)
	for i, cell := range cells {
		switch {
		case cell == Absent && i < len(r.By):
			cells[i] = "(none)"
		case cell == Absent:
			cells[i] = "-"
		case cell == "":
			cells[i] = "(empty)"
		}
	}
	return cells
}

// aligned puts values at the left of their columns, and numbers at the right.
func (r *Report) aligned(cells []string, widths []int) string {
	var line strings.Builder
	for i, cell := range cells {
		padding := strings.Repeat(" ", max(widths[i]-uniseg.StringWidth(cell), 0))
		if i < len(r.By) {
			line.WriteString("  " + cell + padding)
		} else {
			line.WriteString("  " + padding + cell)
		}
	}
	return line.String()[len("  "):]
}
