package input

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var otherFormats = []struct {
	offset       int
	magic, cause string
}{
	{0, zipMagic, "a workbook or a zip archive; save the sheet as CSV, or unpack the archive, which is read only as a named input"},
	{0, "\xd0\xcf\x11\xe0", "an Excel workbook or another Office file; save the sheet as CSV"},
	{0, "%PDF-", "a PDF file; extract its text first"},
	{0, "\x04\x22\x4d\x18", "lz4 data; pipe it through lz4 -dc"},
	{0, "\x5d\x00\x00", "lzma data; pipe it through xz -dc"},
	{0, "7z\xbc\xaf", "a 7z archive; unpack it"},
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
	return refuseEncryptedContainer(head)
}

var plainWord = regexp.MustCompile(`^[\w./@+,:=-]+$`)

// ShellWord quotes a word for a command that the user is to paste.
func ShellWord(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case strings.Contains(word, "'") && !strings.ContainsAny(word, "\"$`\\!"):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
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

// refuseBinary goes by a zero near the start, as git does. Those at the very start do
// not count: a log gets them if it is truncated while it is being written.
func (t *Text) refuseBinary() error {
	const near = 8000
	head, _ := t.Peek(near) // Read reports the error again
	switch {
	case bytes.IndexByte(bytes.TrimLeft(head, "\x00"), 0) < 0:
		return nil
	case t.isMember:
		return errors.New("this is a binary file; leave it out with --include, or unpack it and name it to read it all the same")
	}
	return errors.New("this is a binary file; name it to read it all the same, leave it out with --include, or use urllex find")
}
