package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
)

// delimiters are those that are found without being named.
var delimiters = []byte{'\t', ',', ';', '|'}

// maxColumns is more than a line of the usual --max-line can hold.
const maxColumns = 1<<20 + 1

// splitCells returns the trimmed values of a row at the top of a file. There is
// at least one.
func (q Quotes) splitCells(row string, delimiter byte) (values []string) {
	rows := rowReader{data: []byte(row), delimiter: delimiter, quoting: q, maxLine: len(row), atEOF: true, keep: maxColumns}
	if kind, _ := rows.read(0); kind != wholeRow {
		return strings.SplitN(strings.TrimSpace(row), string(delimiter), maxColumns)
	}
	for _, c := range rows.cells {
		value, _ := c.trim(rows.data).unescape(rows.data, rows.quoting, nil)
		values = append(values, string(value))
	}
	return values
}

// shape is a delimiter, and how many rows it splits into width cells.
type shape struct {
	delimiter   byte
	width, rows int
}

// commonShape returns the delimiter that gives the most rows one width of two or
// more. Of two widths that are as common, it takes the greater, as a title is narrower.
func (q Quotes) commonShape(rows []string, candidates []byte) shape {
	best := shape{delimiter: candidates[0], width: 1}
	for _, candidate := range candidates {
		counts := map[int]int{}
		for _, row := range rows {
			width := len(q.splitCells(row, candidate))
			counts[width]++
			isBetter := counts[width] > best.rows || counts[width] == best.rows && candidate == best.delimiter && width > best.width
			if width > 1 && isBetter {
				best = shape{candidate, width, counts[width]}
			}
		}
	}
	return best
}

// describeColumns says what a user could have asked for.
func (q Quotes) describeColumns(rows []string, candidates []byte) string {
	common := q.commonShape(rows, candidates)
	for _, row := range rows {
		switch cells := q.splitCells(row, common.delimiter); {
		case len(cells) != common.width || countFilled(cells) < min(common.width, 2):
		case len(cells) == maxColumns:
			return fmt.Sprintf("only the first %d columns are read", maxColumns)
		case !utf8.ValidString(row):
			return "the header is not UTF-8; name the file's --encoding, such as gbk"
		case slices.ContainsFunc(cells, LooksLikeURL): // data, which may hold secrets
			return fmt.Sprintf("there seems to be no header; give a number from 1 to %d", common.width)
		default:
			return "the columns are " + format.ListNames(cells)
		}
	}
	return "no header was found"
}

func countFilled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}
