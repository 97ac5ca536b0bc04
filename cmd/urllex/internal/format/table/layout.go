package table

// Where a table has its URLs, as its first rows show. Only two things are
// guessed: the delimiter, and which row is the header.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/internal/bytes/text"
)

type layout struct {
	delimiter byte
	column    int // from 0
	width     int
	header    int // the index of the header among the rows, or -1
	// isGuess is set if the header could also be a row of data.
	isGuess bool
	// hasDirectives is set for a log whose lines that start with # are no rows.
	hasDirectives bool
	// takesAll is set if each cell of each row is a value, in the header too.
	takesAll bool
	// isEmpty is set for a file with no rows.
	isEmpty bool
}

func (t *Format) candidates() []byte {
	if t.Delimiter != 0 {
		return []byte{t.Delimiter}
	}
	return delimiters
}

func (t *Format) number() (n int, ok bool) {
	n, err := strconv.Atoi(strings.TrimSpace(t.Column))
	return n, err == nil
}

func (t *Format) findLayout(rows []string) (layout, error) {
	if i := findDirective(rows); i >= 0 && t.Header != format.NoHeader {
		return t.directiveLayout(rows, i)
	}
	if number, ok := t.number(); ok {
		if found, ok := t.numberedLayout(rows, number); ok {
			return found, nil
		}
	}
	return t.namedLayout(rows) // a column may also be named 2024
}

// isSettled reports whether the rows so far show the layout: the last is one of
// data, with a URL, and no other delimiter is likely.
func (t *Format) isSettled(rows []string) bool {
	found, err := t.findLayout(rows)
	last := rows[len(rows)-1]
	if err != nil || found.header == len(rows)-1 || found.hasDirectives && last[0] == '#' {
		return false
	}
	cells := t.Quotes.splitCells(last, found.delimiter)
	switch {
	case t.Header == format.HasHeader, found.hasDirectives, t.Header == format.NoHeader && t.Delimiter != 0:
		return true
	case found.column >= len(cells) || !LooksLikeURL(cells[found.column]):
		return false
	case t.Delimiter != 0, found.header >= 0 && len(cells) == found.width:
		return true
	}
	// Without a header to compare with, a comma may also be part of a URL.
	kinds := 0
	for _, delimiter := range delimiters {
		if strings.IndexByte(last, delimiter) >= 0 {
			kinds++
		}
	}
	return len(rows) == 1 && (kinds == 0 || kinds == 1 && found.column > 0)
}

// namedLayout takes as the header the row that names the column. If several do,
// the one with most names is the header, and those above it are a title.
func (t *Format) namedLayout(rows []string) (layout, error) {
	found, mostNames := layout{header: -1}, 0
	var names []string
	for i, row := range rows {
		if t.Header == format.NoHeader || t.Header == format.HasHeader && i > 0 {
			break
		}
		for _, delimiter := range t.candidates() {
			cells := t.Quotes.splitCells(row, delimiter)
			column := slices.IndexFunc(cells, t.isColumn)
			if column < 0 {
				continue
			}
			_, isNumber := t.number()
			isData := (found.header >= 0 && found.header < i || isNumber) && slices.ContainsFunc(cells, LooksLikeURL)
			if isData || countFilled(cells) < mostNames {
				continue
			}
			if countFilled(cells) > mostNames || i == found.header && len(cells) > found.width {
				found = layout{delimiter: delimiter, column: column, width: len(cells), header: i}
				mostNames = countFilled(cells)
				names = cells
			}
		}
	}
	if found.header < 0 {
		return found, t.noSuchColumn(rows)
	}
	if found.width == 1 && t.Delimiter == 0 {
		found.delimiter = noDelimiter
	}
	return found, t.refuseTwins(names[found.column+1:])
}

func (t *Format) isColumn(name string) bool {
	return format.IsSameName(name, t.Column)
}

func (t *Format) refuseTwins(laterNames []string) error {
	if slices.ContainsFunc(laterNames, t.isColumn) {
		return fmt.Errorf("several columns are named %q; give the column's number instead", t.Column)
	}
	return nil
}

func (t *Format) numberedLayout(rows []string, number int) (found layout, ok bool) {
	common := t.Quotes.commonShape(rows, t.candidates())
	if number == 1 && t.Delimiter == 0 && t.isOneColumn(rows, common) {
		common = shape{delimiter: noDelimiter, width: 1}
	}
	if number < 1 || number > common.width {
		return found, false
	}
	found = layout{delimiter: common.delimiter, column: number - 1, width: common.width, header: -1}
	switch t.Header {
	case format.HasHeader:
		found.header = 0
	case format.FindHeader:
		found.header = found.guessHeader(rows, t.Quotes)
		found.isGuess = true
	case format.NoHeader:
	}
	return found, len(rows) > 0
}

// isOneColumn reports whether the delimiters in some rows are rather part of their
// URLs: most rows lack them, or a single word stands over rows that start with a URL.
func (t *Format) isOneColumn(rows []string, common shape) bool {
	if common.rows < (len(rows)+1)/2 || len(rows) == 0 {
		return true
	}
	isWord := !strings.ContainsAny(strings.TrimSpace(rows[0]), " \t,;|/")
	return isWord && len(rows) > 1 && LooksLikeURL(t.Quotes.splitCells(rows[1], common.delimiter)[0])
}

// guessHeader returns the row above the data that is most like a header, or -1.
func (l layout) guessHeader(rows []string, q Quotes) (header int) {
	var table [][]string
	var firstData []string
	for _, row := range rows {
		cells := q.splitCells(row, l.delimiter)
		if l.column < len(cells) && LooksLikeURL(cells[l.column]) {
			firstData = cells
			break
		}
		table = append(table, cells)
	}
	header = -1
	for i, cells := range table {
		switch {
		case len(cells) != l.width || countFilled(cells) < min(l.width-1, 2):
			continue // a title
		case l.isData(cells, firstData):
			return header
		case format.PlainName(cells[l.column]) == "":
			continue
		}
		// A title, or a row that groups the columns, has numbers, gaps or repeats.
		if !slices.ContainsFunc(cells, text.AllDigits) && countFilled(slices.Compact(slices.Clone(cells))) == l.width {
			return i
		}
		if header < 0 || countFilled(cells) > countFilled(table[header]) {
			header = i
		}
	}
	return header
}

var (
	mistypedURL = regexp.MustCompile(`(?i)://|^www\.|^https?[:/]|^\w+:?//`)
	urlHeading  = regexp.MustCompile(`(?i)^(url|uri|link|href|website)s?$`)
)

// isData reports whether a row cannot be a header: it holds a URL, however bad,
// or has a number where the first row with a good URL has one. A heading such
// as "url" outweighs names such as "2024" and "src.ip" beside it.
func (l layout) isData(cells, firstData []string) bool {
	if slices.ContainsFunc(cells, mistypedURL.MatchString) {
		return true
	}
	if urlHeading.MatchString(cells[l.column]) {
		return false
	}
	for i, cell := range cells {
		isNumber := text.AllDigits(cell) && i < len(firstData) && text.AllDigits(firstData[i])
		if isNumber || LooksLikeURL(cell) {
			return true
		}
	}
	return false
}

func (t *Format) noSuchColumn(rows []string) error {
	if _, isNumber := t.number(); !isNumber && t.Header == format.NoHeader {
		return errors.New("with --no-header, --column must be a number")
	}
	if t.Header == format.HasHeader && len(rows) > 1 {
		rows = rows[:1]
	}
	return fmt.Errorf("there is no column %q; %s", t.Column, t.Quotes.describeColumns(rows, t.candidates()))
}
