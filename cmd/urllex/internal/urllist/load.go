package urllist

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"unicode"

	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
)

const maxLine = 1 << 20

// Loaded says what a list held.
type Loaded struct {
	// Entries counts the URLs and prefixes, and WithBlanks those with a blank inside.
	// What follows such a blank may have been meant as a remark.
	Entries, WithBlanks int
	// FirstWithBlank is the number of a line, from 1.
	FirstWithBlank int
	// LikeRows counts the entries that end as a row of a table does, and FirstLikeRow is the line of the first.
	LikeRows, FirstLikeRow int
}

// Load adds a list in UTF-8, with one entry a line. It stops at the first bad entry.
func (b *Builder) Load(list io.Reader) (loaded Loaded, err error) {
	reader := entryReader{Builder: b}
	scanner := bufio.NewScanner(list)
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	scanner.Split(splitLines)
	line := 1
	for ; scanner.Scan(); line++ {
		written := entryOf(text.View(scanner.Bytes()))
		entry := strings.TrimRightFunc(written, isUnseen)
		if entry == "" {
			continue
		}
		if err := reader.add(entry); err != nil {
			// A file that is cut short ends in half an entry, and the cut is the cause.
			return loaded, fmt.Errorf("line %d: %w", line, cmp.Or(scanner.Err(), err))
		}
		if written != entry {
			// A browser keeps a no-break space at the end, so the URL may really have it.
			_ = reader.add(written) // it fails only if that space follows the host
		}
		if endsInCell(entry) {
			loaded.LikeRows++
			loaded.FirstLikeRow = cmp.Or(loaded.FirstLikeRow, line)
		}
		loaded.Entries++
		if strings.Contains(entry, " ") {
			loaded.WithBlanks++
			loaded.FirstWithBlank = cmp.Or(loaded.FirstWithBlank, line)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return loaded, fmt.Errorf("line %d is longer than 1 MiB", line)
	}
	if 2*loaded.LikeRows > loaded.Entries && scanner.Err() == nil {
		return loaded, errors.New("this looks like a table, as most URLs have a comma or semicolon and a word after it; " +
			"give only the column of URLs, or end such entries with # if each is all one URL")
	}
	return loaded, scanner.Err()
}

// endsInCell reports whether an entry ends as a row of a table does, in ",spam" or ";2026-01-01".
// As one URL it would match nothing, and so take nothing down.
func endsInCell(entry string) bool {
	delimiter := strings.LastIndexAny(entry, ",;")
	return delimiter >= 0 && !strings.ContainsAny(entry[delimiter:], "/=&#*") && path.Ext(strings.TrimRight(entry[delimiter:], ".0123456789")) == ""
}

func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if !atEOF {
		data = data[:lines.Settled(data)]
	}
	length, ended := lines.End(data)
	if length == 0 || !ended && !atEOF {
		return 0, nil, nil
	}
	return length, data[:length], nil
}

// entryOf returns a line less its comment, and less the blanks that a browser would drop.
func entryOf(line string) string {
	line = strings.TrimRightFunc(strings.TrimLeftFunc(line, isUnseen), isBlank)
	if line == "" || strings.IndexByte("#!;", line[0]) >= 0 {
		return ""
	}
	if !strings.Contains(line, " ") && !strings.Contains(line, "\t") {
		return line
	}
	// A file's name may well hold " !" or " ;", so those start a comment only as words of their own.
	spaced := strings.ReplaceAll(line, "\t", " ") + " "
	for _, marker := range []string{" #", " ! ", " ; "} {
		spaced, _, _ = strings.Cut(spaced, marker)
	}
	return strings.TrimRightFunc(line[:min(len(line), len(spaced))], isBlank)
}

func isBlank(r rune) bool { return r <= ' ' }

// isUnseen also picks a byte order mark, which lists that were joined have in the middle,
// and the space of no width that comes along when a link is copied.
func isUnseen(r rune) bool { return isBlank(r) || r == '\ufeff' || r == '\u200b' || unicode.IsSpace(r) }
