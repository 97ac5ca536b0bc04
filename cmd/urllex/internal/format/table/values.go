package table

// A job that needs every byte may take several columns for values, or all of them.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

func (t *Format) readLayout(f *input.File) (layout, format.Head, error) {
	if t.Need != format.EveryByte || t.Column != format.AllColumns && !slices.Contains(t.MoreColumns, format.AllColumns) {
		return t.readHead(f)
	}
	var head tableHead
	var err error
	for err == nil && len(head.rows) < format.MaxHeadRows && len(head.text) < format.MaxHead && !t.showsShape(head.rows) {
		err = t.readHeadRow(f, &head)
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, input.ErrLongLine) && len(head.rows) == 0 {
		return layout{}, format.Head{}, err
	}
	found, header := t.layoutOfAll(head.rows)
	described := format.Head{Header: []byte(header)}
	if t.Delimiter == 0 && (found.delimiter == ';' || found.delimiter == '|') && startsAsURL.MatchString(head.rows[0]) {
		described.Note = fmt.Sprintf("there is no header, and %q is taken to part the cells, so a secret ends there; --delimiter would settle that", found.delimiter)
	}
	return found, described, nil
}

// showsShape reports whether the rows so far leave no doubt of the delimiter: the first has
// only one kind, and the second has as many cells, of which one is a URL.
func (t *Format) showsShape(rows []string) bool {
	if len(rows) != 2 {
		return false
	}
	kinds := slices.DeleteFunc(slices.Clone(t.candidates()), func(d byte) bool { return strings.IndexByte(rows[0], d) < 0 })
	common := t.Quotes.commonShape(rows, t.candidates())
	return len(kinds) == 1 && common.rows == 2 && slices.ContainsFunc(t.Quotes.splitCells(rows[1], common.delimiter), LooksLikeURL)
}

// layoutOfAll needs no column's name, and skips no row. It also returns the row that is most like a header.
func (t *Format) layoutOfAll(rows []string) (found layout, header string) {
	found = layout{delimiter: noDelimiter, width: 1, header: -1, takesAll: true, isEmpty: len(rows) == 0}
	if i := findDirective(rows); i >= 0 && t.Header != format.NoHeader {
		first := *t
		first.Column = "1"
		if logged, err := first.directiveLayout(rows, i); err == nil {
			logged.takesAll = true
			return logged, rows[i]
		}
	}
	common := t.likeliestShape(rows)
	common.rows = 0
	for _, row := range rows { // a row may lack its last cells
		if len(t.Quotes.splitCells(row, common.delimiter)) > 1 {
			common.rows++
		}
	}
	if len(rows) == 0 || t.Delimiter == 0 && t.isOneColumn(rows, common) {
		return found, ""
	}
	found.delimiter = common.delimiter
	found.width = 0
	for _, row := range rows {
		cells := t.Quotes.splitCells(row, common.delimiter)
		if slices.ContainsFunc(cells, LooksLikeURL) {
			break
		}
		if len(cells) > found.width {
			found.width, header = len(cells), row
		}
	}
	if found.width < 2 { // that is a title
		found.width = common.width
	}
	return found, header
}

var startsAsURL = regexp.MustCompile(`^\s*([A-Za-z][A-Za-z0-9+.-]*://|/)`)

// likeliestShape takes the delimiter that starts the most cells with a URL, as a wrong one leaves
// that inside a cell. Next it goes by the rows of one width, as a number or a name may hold a comma.
func (t *Format) likeliestShape(rows []string) shape {
	best, bestScore := shape{delimiter: t.candidates()[0], width: 1}, []int{-1}
	for _, delimiter := range t.candidates() {
		own, urls, unspaced := t.Quotes.commonShape(rows, []byte{delimiter}), 0, 0
		for _, row := range rows {
			if slices.ContainsFunc(t.Quotes.splitCells(row, delimiter), startsAsURL.MatchString) {
				urls++
			}
			if !strings.Contains(row, string(delimiter)+" ") {
				unspaced++
			}
		}
		if score := []int{urls, own.rows, unspaced}; own.rows > 0 && slices.Compare(score, bestScore) > 0 {
			best, bestScore = own, score
		}
	}
	return best
}

func (s *source) findValueColumns(names []string, header []byte) error {
	if !s.takesAll && (s.isEmpty || len(names) == 0) {
		return nil
	}
	s.flagsOfAll = record.MoreValues
	for i := 0; i < len(names) && !s.takesAll; i++ {
		column, err := s.findColumn(names[i], header)
		if err != nil {
			return err
		}
		s.valueColumns = append(s.valueColumns, column)
	}
	s.valueColumns = append(s.valueColumns, s.column)
	return nil
}

// visitColumns is [record.Syntax.Values] for several columns.
func (r *reader) visitColumns(b *record.Batch, row record.Row, visit func(cell.Value)) (isRead bool) {
	raw := b.Raw(row)
	if b.Kinds[row] == record.Comment {
		return !r.takesAll || format.PlainSyntax{}.Values(b, row, visit)
	}
	if b.Kinds[row] == record.Broken {
		r.visitAsText(raw, visit)
		return false
	}
	rows := r.readAgain(b, row)
	cutsLogin := false
	for column, c := range rows.cells {
		if r.takesAll || slices.Contains(r.valueColumns, column) {
			r.visitCell(raw, c, visit)
			cutsLogin = cutsLogin || !c.quoted && endsInsidePassword(raw[c.start:c.end]) && bytes.IndexByte(raw[c.end:], '@') >= 0
		}
	}
	// A delimiter too many or too few may have cut a cell, or shifted it.
	mayHaveShifted := !r.takesAll && len(rows.cells) < r.width && slices.ContainsFunc(r.valueColumns, func(column int) bool {
		return column >= len(rows.cells) || rows.seemsShifted(column)
	})
	if rows.hasMore || mayHaveShifted || cutsLogin {
		r.visitAsText(raw, visit)
		return false
	}
	return true
}

// endsInsidePassword reports whether a cell ends as "ftp://user:pass" does, with no port after the colon.
func endsInsidePassword(written []byte) bool {
	_, authority, _ := strings.Cut(text.View(written), "://")
	_, password, hasColon := strings.Cut(authority, ":")
	return hasColon && !strings.ContainsAny(authority, "/@[ ") && !text.AllDigits(password)
}

func (r *reader) visitCell(raw []byte, c span, visit func(cell.Value)) {
	c = c.trim(raw)
	written := text.View(raw[c.start:c.end])
	if c.quoted {
		visit(r.decoder.Decode(written, c.start, r.quoting.escapes()))
	} else {
		visit(cell.Value{Text: written, Content: cell.URLOrMessage, Offset: c.start})
	}
}
