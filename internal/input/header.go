package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/text"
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
		if l, err := numberedLayout(rows, candidates, number); err == nil {
			return l, nil
		} // a column may also be named 2024
	}
	l := layout{header: -1}
	for i, row := range rows {
		for _, delimiter := range candidates {
			cells := splitCells(row, delimiter)
			matches := func(cell string) bool { return strings.EqualFold(plainName(cell), plainName(format.Column)) }
			column := slices.IndexFunc(cells, matches)
			switch {
			case column < 0, text.AllDigits(format.Column) && slices.ContainsFunc(cells, looksLikeURL):
			case slices.ContainsFunc(cells[column+1:], matches):
				return l, fmt.Errorf("several columns are named %q; give the column's number instead", format.Column)
			case countFilled(cells) > 1 && fitsRows(rows[i+1:], delimiter, len(cells)):
				return layout{delimiter, column, len(cells), i}, nil
			case len(cells) > l.width && len(cells) > 1 || len(cells) == l.width && countFilled(cells) > 1:
				l = layout{delimiter, column, len(cells), i} // a title, if a better header follows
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

func fitsRows(rows []string, delimiter byte, width int) bool {
	_, commonWidth, _ := commonShape(rows, []byte{delimiter})
	return len(rows) == 0 || width >= commonWidth
}

var errNoSuchNumber = errors.New("no column has that number")

func numberedLayout(rows []string, candidates []byte, number int) (layout, error) {
	delimiter, width, count := commonShape(rows, candidates)
	// One word over rows that start with a URL is the header of a single column.
	isOneColumn := len(rows) > 1 && !strings.ContainsAny(strings.TrimSpace(rows[0]), " \t,;|/") && looksLikeURL(splitCells(rows[1], delimiter)[0])
	if (count < (len(rows)+1)/2 || isOneColumn) && number == 1 && len(candidates) > 1 {
		delimiter, width = noDelimiter, 1
	}
	if number < 1 || number > width {
		return layout{}, errNoSuchNumber
	}
	l := layout{delimiter, number - 1, width, -1}
	for i, row := range rows {
		cells := splitCells(row, delimiter)
		if len(cells) >= number && looksLikeURL(cells[l.column]) {
			break
		}
		if len(cells) == width && countFilled(cells) >= min(width, 2) {
			isData := slices.ContainsFunc(cells, looksLikeURL) || l.header >= 0 && slices.ContainsFunc(cells, text.AllDigits)
			if !isData && plainName(cells[l.column]) != "" {
				l.header = i
			}
			// A title or a row that groups the columns has numbers, gaps or repeats.
			if !slices.ContainsFunc(cells, text.AllDigits) && countFilled(slices.Compact(cells)) == width || i > 0 && l.header != i {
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
		switch cells := splitCells(row, delimiter); {
		case len(cells) != width || countFilled(cells) < min(width, 2):
		case !utf8.ValidString(row):
			return "the header is not UTF-8; name the file's --encoding, such as gbk"
		case slices.ContainsFunc(cells, looksLikeURL): // data, which may hold secrets
			return fmt.Sprintf("there seems to be no header; give a number from 1 to %d", width)
		default:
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

// readHeader finds the column, and moves past the title and header.
func (s *tableSource) readHeader(b *Batch) (err error) {
	var head []byte
	var rows []string
	var ends []int
	for s.fill() {
		head, s.rest = append(head, s.rest...), nil
		if rows, ends = headRows(head); len(rows) < 2 && len(head) < s.format.MaxLine {
			continue
		}
		if s.layout, err = findLayout(rows, s.format); err == nil || len(rows) == maxHeaderRows || len(head) >= s.format.MaxLine {
			break
		}
	}
	switch s.layout, err = findLayout(rows, s.format); {
	case len(rows) == 0 && s.err == nil:
		return errors.New("the header is longer than --max-line")
	case len(rows) == 0, err != nil && s.err != nil && !errors.Is(s.err, io.EOF):
		return s.err
	case err != nil:
		return err
	}
	s.rest, s.line = head, 1
	if i := s.layout.header; i >= 0 {
		b.Header, s.rest = []byte(rows[i]), head[ends[i]:]
		s.line += bytes.Count(head[:ends[i]], []byte("\n"))
		if _, err := strconv.Atoi(s.format.Column); err == nil {
			b.Note = fmt.Sprintf("line %d is taken as the header", s.line-strings.Count(rows[i], "\n"))
		}
	}
	s.restart()
	return nil
}

// headRows returns the first rows that are not empty, and where each ends.
func headRows(head []byte) (rows []string, ends []int) {
	start, end, quotes := 0, 0, 0
	for line := range bytes.Lines(head) {
		end += len(line)
		// A row goes on while a cell's quote is open. One inside a cell opens nothing.
		if quotes += bytes.Count(line, []byte(`"`)); quotes%2 == 1 && opensQuote(head[start:end]) && end < len(head) {
			continue
		}
		if row := string(head[start:end]); strings.Trim(row, " \t\r\n,;|\"") != "" {
			rows, ends = append(rows, row), append(ends, end)
		}
		if start, quotes = end, 0; len(rows) == maxHeaderRows {
			break
		}
	}
	return rows, ends
}

func opensQuote(row []byte) bool {
	before, _, _ := bytes.Cut(row, []byte(`"`))
	before = bytes.TrimRight(before, " ")
	return len(before) == 0 || bytes.IndexByte(delimiters, before[len(before)-1]) >= 0
}
