package table

// Zeek's and the W3C's logs name their columns in a directive, whose first word
// is no column:
//
//	#Fields: date cs-uri status
//	2026-01-01 /a 200

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/internal/bytes/text"
)

const fieldsDirective = "#fields"

func isFieldsDirective(row string) bool {
	n := len(fieldsDirective)
	return len(row) > n && text.EqualLower(row[:n], fieldsDirective) && strings.IndexByte(": \t,;|", row[n]) >= 0
}

// findDirective returns the index of the row that lists a log's fields, or -1. In
// a table whose first column is named "#fields", the next row has a cell for it.
func findDirective(rows []string) int {
	i := slices.IndexFunc(rows, isFieldsDirective)
	if i < 0 || i == len(rows)-1 {
		return i
	}
	header, next := rows[i], rows[i+1]
	delimiter := header[len(fieldsDirective)]
	isTable := slices.Contains(delimiters, delimiter) && !strings.HasPrefix(next, "#types") &&
		len(LikelyQuotes.splitCells(next, delimiter)) == len(LikelyQuotes.splitCells(header, delimiter))
	if isTable {
		return -1
	}
	return i
}

// ListedFields returns the fields that a line lists and what parts them, or nil if it is no such directive.
func ListedFields(line string) (names []string, separator byte) {
	if !isFieldsDirective(line) {
		return nil, 0
	}
	names, separator = directiveNames(line)
	if len(names) == 1 && strings.IndexByte(line, separator) < 0 {
		separator = ' '
	}
	return names, separator
}

// directiveNames returns the fields that a directive lists, and what parts them.
func directiveNames(row string) (names []string, separator byte) {
	list := strings.TrimPrefix(row[len(fieldsDirective):], ":")
	list = strings.TrimLeft(list, " \t,;|")
	separator = LikelyQuotes.commonShape([]string{list}, append(slices.Clone(delimiters), ' ')).delimiter
	names = LikelyQuotes.splitCells(list, separator)
	if separator == ' ' {
		names = strings.Fields(list) // IIS puts several spaces between some
	}
	return names, separator
}

func (t *Format) directiveLayout(rows []string, header int) (layout, error) {
	names, separator := directiveNames(rows[header])
	found := layout{delimiter: separator, width: len(names), header: header, hasDirectives: true}
	if t.Delimiter != 0 {
		found.delimiter = t.Delimiter
	} else if strings.Contains(rows[len(rows)-1], "\t") {
		found.delimiter = '\t' // some logs part their names by spaces all the same
	}
	if number, ok := t.number(); ok && number >= 1 && number <= len(names) {
		found.column = number - 1
		return found, nil
	}
	found.column = slices.IndexFunc(names, t.isColumn)
	if found.column < 0 {
		return found, fmt.Errorf("there is no column %q; the columns are %s", t.Column, format.ListNames(names))
	}
	return found, t.refuseTwins(names[found.column+1:])
}
