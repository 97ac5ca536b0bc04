package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
)

// RefuseAsList returns an error if the first lines of a list look like those of a table.
func RefuseAsList(lines []string) error {
	isBare := func(line string) bool { return !strings.HasPrefix(line, `"`) || !strings.HasSuffix(line, `"`) }
	if !slices.ContainsFunc(lines, isBare) {
		return errors.New("this looks like CSV, as its lines are quoted; name the URL's column with --column" + format.OrPlain)
	}
	shape := LikelyQuotes.commonShape(lines, delimiters)
	if shape.width < 2 || shape.rows < (len(lines)+1)/2 || shape.rows < min(len(lines), 2) {
		return nil
	}
	var first []string
	for _, line := range lines {
		cells := LikelyQuotes.splitCells(line, shape.delimiter)
		if len(cells) != shape.width {
			continue
		}
		if first == nil {
			first = cells
		}
		// A list of URLs with commas starts with a URL, and has no blanks or quotes.
		hasSpacing := len(lines) > 1 && (line[0] == '"' || strings.Contains(line, string(shape.delimiter)+" "))
		if slices.ContainsFunc(cells, LooksLikeURL) && (shape.delimiter == '\t' || !LooksLikeURL(first[0]) || hasSpacing) {
			return fmt.Errorf("this looks like a table of %d columns; name the URL's column with --column%s", shape.width, format.OrPlain)
		}
	}
	return nil
}

// SharedWidth returns the number of cells that commas or semicolons would give each of some lines, or 0.
func SharedWidth(lines []string) int {
	shape := LikelyQuotes.commonShape(lines, []byte{',', ';'})
	if shape.rows < len(lines) {
		return 0
	}
	return shape.width
}

// LooksLikeURL tells a cell of data from a column's name, such as "page.url".
func LooksLikeURL(cell string) bool {
	cell = strings.TrimSpace(cell)
	if scheme, _, found := strings.Cut(cell, "://"); found {
		return !strings.Contains(scheme, " ")
	}
	return urlShape.MatchString(cell) && !fieldName.MatchString(cell)
}

var (
	urlShape  = regexp.MustCompile(`^(/\S*|www\.\S+|\S*\.\S*[/:]\S*|\w+:\S*[/.@]\S*|\S+\.([A-Za-z]{2,3}|info))$`)
	fieldName = regexp.MustCompile(`(?i)^[\w.]+\.(url|uri|id|ref|src|raw)$`)
)
