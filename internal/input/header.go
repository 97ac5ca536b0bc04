package input

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urllex/urllex/redact"
)

// maxHeaderRows is how many rows, empty ones aside, are searched for a header.
const maxHeaderRows = 30

// noDelimiter stands in for a table of one column, whose URLs may hold commas.
const noDelimiter = 0x1f

var delimiters = []byte{'\t', ',', ';', '|'}

// layout is where a table has its URLs.
type layout struct {
	delimiter byte
	column    int
	width     int
	header    int // the index of the header among the rows, or -1
}

// findLayout reads the first rows of a table. The rows before the header are a title.
func findLayout(rows []string, format Format) (layout, error) {
	candidates := delimiters
	if format.Delimiter != 0 {
		candidates = []byte{format.Delimiter}
	}
	if number, err := strconv.Atoi(format.Column); err == nil {
		return numberedLayout(rows, candidates, number)
	}
	l := layout{header: -1}
	for i, row := range rows {
		for _, delimiter := range candidates {
			cells := splitCells(row, delimiter)
			matches := func(cell string) bool { return strings.EqualFold(plainName(cell), plainName(format.Column)) }
			column := slices.IndexFunc(cells, matches)
			switch {
			case column < 0:
			case slices.ContainsFunc(cells[column+1:], matches):
				return l, fmt.Errorf("several columns are named %q; give the column's number instead", format.Column)
			case countFilled(cells) > 1:
				return layout{delimiter, column, len(cells), i}, nil
			case len(cells) > 1: // the name alone may be a title, if a fuller header follows
				l = layout{delimiter, column, len(cells), i}
			case l.header < 0:
				l = layout{noDelimiter, column, 1, i}
			}
		}
	}
	if l.header < 0 {
		return l, fmt.Errorf("there is no column %q; %s", format.Column, describeColumns(rows, candidates))
	}
	return l, nil
}

func numberedLayout(rows []string, candidates []byte, number int) (layout, error) {
	delimiter, width, count := commonShape(rows, candidates)
	if count < (len(rows)+1)/2 && number == 1 && len(candidates) > 1 {
		delimiter, width = noDelimiter, 1
	}
	if number < 1 || number > width {
		return layout{}, fmt.Errorf("there is no column %d; %s", number, describeColumns(rows, candidates))
	}
	l := layout{delimiter, number - 1, width, -1}
	for i, row := range rows {
		cells := splitCells(row, delimiter)
		if len(cells) >= number && looksLikeURL(cells[l.column]) {
			break
		}
		if len(cells) == width && countFilled(cells) >= min(width, 2) {
			if !slices.ContainsFunc(cells, looksLikeURL) && plainName(cells[l.column]) != "" {
				l.header = i
			}
			// A row that groups the columns has gaps or repeats, and their names follow it.
			if countFilled(slices.Compact(cells)) == width || i > 0 && l.header != i {
				break
			}
		}
	}
	return l, nil
}

// commonShape returns the delimiter that gives the most rows one width of two or more.
func commonShape(rows []string, candidates []byte) (delimiter byte, width, count int) {
	delimiter, width = candidates[0], 1
	for _, candidate := range candidates {
		counts := map[int]int{}
		for _, row := range rows {
			n := len(splitCells(row, candidate))
			if counts[n]++; n > 1 && counts[n] > count {
				delimiter, width, count = candidate, n, counts[n]
			}
		}
	}
	return delimiter, width, count
}

func describeColumns(rows []string, candidates []byte) string {
	delimiter, width, _ := commonShape(rows, candidates)
	for _, row := range rows {
		if cells := splitCells(row, delimiter); len(cells) == width && countFilled(cells) >= min(width, 2) {
			return "the columns are " + listNames(cells)
		}
	}
	return "no header was found"
}

// listNames quotes names for a message. What is taken for a header may be data.
func listNames(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), 60)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", redact.New().String(plainName(name))))
	}
	if len(names) > len(quoted) {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}

func plainName(cell string) string { return strings.Join(strings.Fields(cell), " ") }

func countFilled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// splitCells reads one row, forgiving stray quotes.
func splitCells(row string, delimiter byte) []string {
	r := csv.NewReader(strings.NewReader(row))
	configure(r, delimiter)
	r.LazyQuotes = true
	cells, _ := r.Read() // with lazy quotes, only an empty row fails
	return cells
}

func configure(r *csv.Reader, delimiter byte) {
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = rune(delimiter), -1, true
	r.TrimLeadingSpace = delimiter != '\t' && delimiter != ' '
}
