package source

// A table or JSON that is read as a list gives a reject for every line, none of
// which names the cause. This file looks at the first lines to catch that.

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// maxHeadRows is how many rows, empty ones aside, are looked at.
const maxHeadRows = 30

// refuseOtherKinds catches a file that needs --column or --field. It reads no
// further than the first line that is plainly a URL, so a slow list is not held up.
func (l *List) refuseOtherKinds(f *input.File) error {
	if err := refuseSitemap(f); err != nil {
		return err
	}
	head := headLines{file: f}
	var lines []string
	for len(lines) < maxHeadRows {
		line, ok := head.next(&l.Options)
		if !ok {
			break
		}
		lines = append(lines, string(line))
		if startsJSON([]byte(lines[0])) || isLoneURL(string(line), len(lines) == 1) {
			break
		}
	}
	if len(lines) == 0 && errors.Is(head.err, input.ErrLongLine) {
		return refuseJSON(f, bytes.TrimSpace(f.HeadFrom(head.end)))
	}
	if len(lines) == 0 {
		return nil
	}
	if err := refuseJSON(f, []byte(lines[0])); err != nil {
		return err
	}
	if err := refuseLog(lines); err != nil {
		return err
	}
	return refuseTable(lines)
}

// isLoneURL reports whether a line is a URL and nothing else. URLs hold commas
// and semicolons too, but under a header those are more likely to part cells.
func isLoneURL(line string, isFirst bool) bool {
	if line == "" || line[0] == '"' || strings.ContainsAny(line, " \t") {
		return false
	}
	end := strings.IndexAny(line, ",;|")
	if end < 0 {
		return strings.Contains(line, ":") || looksLikeURL(line)
	}
	return isFirst && looksLikeURL(line[:end])
}

const orPlain = ", or --plain if it does hold one URL a line"

func refuseTable(lines []string) error {
	isBare := func(line string) bool { return !strings.HasPrefix(line, `"`) || !strings.HasSuffix(line, `"`) }
	if !slices.ContainsFunc(lines, isBare) {
		return errors.New("this looks like CSV, as its lines are quoted; name the URL's column with --column" + orPlain)
	}
	shape := commonShape(lines, delimiters)
	if shape.width < 2 || shape.rows < (len(lines)+1)/2 || shape.rows < min(len(lines), 2) {
		return nil
	}
	var first []string
	for _, line := range lines {
		cells := splitCells(line, shape.delimiter)
		if len(cells) != shape.width {
			continue
		}
		if first == nil {
			first = cells
		}
		// A list of URLs with commas starts with a URL, and has no blanks or quotes.
		hasSpacing := len(lines) > 1 && (line[0] == '"' || strings.Contains(line, string(shape.delimiter)+" "))
		if slices.ContainsFunc(cells, looksLikeURL) && (shape.delimiter == '\t' || !looksLikeURL(first[0]) || hasSpacing) {
			return fmt.Errorf("this looks like a table of %d columns; name the URL's column with --column%s", shape.width, orPlain)
		}
	}
	return nil
}

// doubtList remarks on a file that was read as a list, but may not be one.
func doubtList(lines []string) string {
	if len(lines) < 2 {
		return ""
	}
	if err := refuseTable(lines); err != nil {
		return err.Error()
	}
	if shape := commonShape(lines, []byte{',', ';'}); shape.rows == len(lines) {
		return fmt.Sprintf("its lines could also be rows of %d columns; if they are, give --column 1, and if not, --plain", shape.width)
	}
	isShort := func(line string) bool { return strings.Count(line, " ") < 3 }
	if !slices.ContainsFunc(lines, isShort) {
		return "this looks like text rather than one URL a line; urllex find takes the URLs out of text"
	}
	return ""
}

// sampleLines returns the first whole lines that are neither blank nor comments, trimmed.
func (l *List) sampleLines(sample []byte) (lines []string) {
	for line := range strings.Lines(string(sample)) {
		if len(lines) == maxHeadRows || len(lines) > 1 && !strings.HasSuffix(line, "\n") {
			break
		}
		trimmed := strings.TrimSpace(line)
		if trimmed != "" && !l.isComment([]byte(trimmed)) {
			lines = append(lines, trimmed)
		}
	}
	return lines
}

// looksLikeURL tells a cell of data from a column's name, such as "page.url".
func looksLikeURL(cell string) bool {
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
