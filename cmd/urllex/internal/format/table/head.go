package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// tableHead is the first rows of a table, less blank ones and comments.
type tableHead struct {
	rows []string
	// ends holds where each row ends in text.
	ends []int
	text []byte
	// skipped counts the comments that were dropped from the top.
	skipped int32
}

// readHead finds the column, and skips the title and the header. It reads one
// row at a time, and stops as soon as the layout is settled.
func (t *Format) readHead(f *input.File) (layout, format.Head, error) {
	const shortHead = 16 << 10
	var head tableHead
	var readErr error
	tried := 0 // the length of the head when its layout was last looked for
	for len(head.rows) < format.MaxHeadRows && len(head.text) < format.MaxHead {
		count := len(head.rows)
		readErr = t.readHeadRow(f, &head)
		if readErr != nil {
			break
		}
		// Each try reads all the rows again, so in a long head they are spaced out.
		isDue := len(head.text) < shortHead || len(head.rows) <= 2 || len(head.text) >= 2*tried
		if len(head.rows) == count || !isDue {
			continue
		}
		if t.isSettled(head.rows) {
			break
		}
		tried = len(head.text)
	}
	found, err := t.findLayout(head.rows)
	switch {
	case len(head.rows) == 0 && errors.Is(readErr, io.EOF):
		return layout{delimiter: noDelimiter, width: 1, isEmpty: true}, format.Head{Skipped: head.skipped}, nil
	case len(head.rows) == 0 && errors.Is(readErr, input.ErrLongLine):
		return found, format.Head{}, errors.New("the header is longer than --max-line")
	case err != nil && f.Err() != nil:
		return found, format.Head{}, f.Err()
	case err != nil:
		return found, format.Head{}, err
	}
	if found.isGuess && t.Need == format.EveryByte { // a wrong guess must not let a secret through
		found.header = -1
	}
	return found, head.skipTo(f, found), nil
}

// readHeadRow adds the next row to the head, or passes over a line that is none.
func (t *Format) readHeadRow(f *input.File, head *tableHead) error {
	start := len(head.text)
	text, err := f.HeadLine(start)
	if err != nil {
		return err
	}
	line := text[start:]
	isComment := t.IsComment(line) && !isFieldsDirective(string(line))
	if isComment && start == 0 { // there may be any number of these
		f.Skip(len(line))
		head.skipped++
		return nil
	}
	end := len(text)
	if !isComment {
		text, end = t.completeRow(f, text, start)
	}
	head.text = text[:end]
	if row := string(text[start:end]); !isComment && strings.Trim(row, " \t\r\n,;|\"") != "" {
		head.rows = append(head.rows, row)
		head.ends = append(head.ends, end)
	}
	return nil
}

// completeRow reads on while a quoted cell is open, under any delimiter that the
// table may have. It returns the text so far, and where the row ends in it.
func (t *Format) completeRow(f *input.File, text []byte, start int) (more []byte, end int) {
	end = len(text)
	for _, delimiter := range t.candidates() {
		rows := rowReader{data: text, delimiter: delimiter, quoting: t.Quotes, maxLine: t.MaxLine}
		kind, rowEnd := rows.read(start)
		for kind == partRow && !rows.atEOF {
			text, rows.atEOF = readPastQuote(f, text, start)
			rows.data = text
			kind, rowEnd = rows.read(start)
		}
		if kind == wholeRow {
			end = max(end, rowEnd)
		}
	}
	return text, end
}

// readPastQuote reads on in the row at start, up to a line with a quote in it. It
// gives up on a row that is too long to be a header.
func readPastQuote(f *input.File, text []byte, start int) (more []byte, gaveUp bool) {
	const longestHeader, stride = 64 << 10, 1 << 10
	tried := len(text)
	for len(text)-start <= longestHeader {
		longer, err := f.HeadLine(len(text))
		if err != nil {
			return longer, true
		}
		// Each try reads the whole row again, so in a long one they are spaced out.
		isDue := len(longer)-start < stride || len(longer)-tried > stride
		if isDue && bytes.IndexByte(longer[tried:], '"') >= 0 {
			return longer, false
		}
		text = longer
	}
	return text, true
}

// skipTo skips the header and what stands above it.
func (h *tableHead) skipTo(f *input.File, found layout) format.Head {
	head := format.Head{Skipped: h.skipped}
	if found.header < 0 {
		return head
	}
	header := h.rows[found.header]
	above := h.text[:h.ends[found.header]-len(header)]
	for line := range lines.All(above) {
		if !lines.IsBlank(line) {
			head.Skipped++
		}
	}
	head.Header = []byte(header)
	line := f.Line() + lines.Count(above)
	switch {
	case slices.ContainsFunc(h.rows[:found.header], func(row string) bool { return strings.Contains(row, "://") }):
		head.Note = fmt.Sprintf("line %d is taken as the header, and the URLs above it are skipped", line)
	case found.isGuess:
		head.Note = fmt.Sprintf("line %d is taken as the header; --header or --no-header would settle that", line)
	}
	f.Skip(h.ends[found.header])
	return head
}
