package input

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var otherFormats = []struct {
	offset       int
	magic, cause string
}{
	{0, "PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"},
	{0, "\xd0\xcf\x11\xe0", "an Excel workbook or another Office file; save the sheet as CSV"},
	{0, "%PDF-", "a PDF file; extract its text first"},
	{0, "\xfd7zXZ", "xz data; pipe it through xz -dc"},
	{4, "1AY&SY", "bzip2 data; pipe it through bzip2 -dc"},
	{0, "\x04\x22\x4d\x18", "lz4 data; pipe it through lz4 -dc"},
	{0, "7z\xbc\xaf", "a 7z archive; unpack it"},
	{0, "PAR1\x15", "a Parquet file; export the column as CSV"},
	{0, "SQLite format 3\x00", "an SQLite database; export the column as CSV"},
	{257, "ustar\x00", "a tar archive; pipe it through tar -xOf"},
	{257, "ustar  \x00", "a tar archive; pipe it through tar -xOf"},
	{0, "\xff\xfe\x00\x00", "UTF-32 text; convert it to UTF-8"},
	{0, "\x00\x00\xfe\xff", "UTF-32 text; convert it to UTF-8"},
}

func refuseOtherFormats(head []byte) error {
	for _, f := range otherFormats {
		if len(head) > f.offset && bytes.HasPrefix(head[f.offset:], []byte(f.magic)) {
			return errors.New("this is " + f.cause)
		}
	}
	return nil
}

// refuseBareUTF16 goes by the zero in every other byte of ASCII text.
func refuseBareUTF16(head []byte) error {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	for odd, name := range []string{"utf-16be", "utf-16le"} {
		if zeros[odd] >= max(len(head)/8, 2) && zeros[1-odd] <= zeros[odd]/8 {
			return fmt.Errorf("this looks like UTF-16 with no byte order mark; read it with --encoding %s", name)
		}
	}
	return nil
}

// doubtList remarks on a file that can be read as a list, but may not be one.
func doubtList(head []byte) string {
	lines := sampleLines(head)
	if len(lines) < 2 {
		return ""
	}
	if _, width, rows := commonShape(lines, []byte{',', ';'}); rows == len(lines) {
		return fmt.Sprintf("its lines could also be rows of %d columns; if they are, give --column 1, and if not, --plain", width)
	}
	isProse := func(line string) bool { return strings.Count(line, " ") >= 3 }
	if !slices.ContainsFunc(lines, func(line string) bool { return !isProse(line) }) {
		return "this looks like text rather than one URL a line; urllex find takes the URLs out of text"
	}
	return ""
}

// refuseRecords catches a file that needs --column or --field.
func refuseRecords(head []byte) error {
	const otherwise = ", or --plain if it does hold one URL a line"
	lines := sampleLines(head)
	switch {
	case len(lines) == 0:
		return nil
	case lines[0][0] == '{' && strings.HasPrefix(strings.TrimLeft(lines[0][1:], " "), `"`):
		return errors.New("this looks like JSON Lines; name the URL's field with --field" + otherwise)
	case lines[0] == "[" || lines[0] == "{" || strings.HasPrefix(lines[0], `[{"`) || strings.HasPrefix(lines[0], `["`):
		return errors.New("this looks like one JSON document; use urllex find, or make JSON Lines of it with jq -c")
	case !slices.ContainsFunc(lines, func(line string) bool { return line[0] != '"' || line[len(line)-1] != '"' }):
		return errors.New("this looks like CSV, as its lines are quoted; name the URL's column with --column" + otherwise)
	}
	delimiter, width, rows := commonShape(lines, delimiters)
	if rows < 2 && (len(lines) > 1 || delimiter != '\t' && looksLikeURL(splitCells(lines[0], delimiter)[0])) || rows < (len(lines)+1)/2 || width < 2 {
		return nil
	}
	// URLs hold commas and semicolons too; but a list of them starts with one.
	var first []string
	for _, line := range lines {
		cells := splitCells(line, delimiter)
		if len(cells) != width {
			continue
		}
		if first == nil {
			first = cells
		}
		if slices.ContainsFunc(cells, looksLikeURL) && (delimiter == '\t' || !looksLikeURL(first[0]) || line[0] == '"' ||
			strings.Contains(line, string(delimiter)+" ")) {
			return fmt.Errorf("this looks like a table of %d columns; name the URL's column with --column%s", width, otherwise)
		}
	}
	return nil
}

// sampleLines returns the first whole lines that are not blank, trimmed.
func sampleLines(head []byte) (lines []string) {
	for line := range strings.Lines(string(head)) {
		if len(lines) == maxHeaderRows || len(lines) > 1 && !strings.HasSuffix(line, "\n") {
			break
		}
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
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
