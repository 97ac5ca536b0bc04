package list

// A table or JSON that is read as a list gives a reject for every line, none of
// which names the cause. This file looks at the first lines to catch that.

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/format/weblog"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/lines"
)

// refuseOtherKinds catches a file that needs --column or --field. It reads no
// further than the first line that is plainly a URL, so a slow list is not held up.
func (l *Format) refuseOtherKinds(f *input.File) error {
	head := format.HeadLines{File: f}
	var first []string
	for len(first) < format.MaxHeadRows {
		line, ok := head.Next(&l.Options)
		if !ok {
			break
		}
		first = append(first, string(line))
		if jsonl.Starts([]byte(first[0])) || isLoneURL(string(line), len(first) == 1) {
			break
		}
	}
	if len(first) == 0 && errors.Is(head.Err, input.ErrLongLine) {
		return jsonl.RefuseAsList(f, bytes.TrimSpace(f.HeadFrom(head.End)))
	}
	if len(first) == 0 {
		return nil
	}
	if err := jsonl.RefuseAsList(f, []byte(first[0])); err != nil && !weblog.IsJSONLog(first[0]) {
		return err
	}
	if err := weblog.RefuseAsList(first); err != nil {
		return err
	}
	return table.RefuseAsList(first)
}

// isLoneURL reports whether a line is a URL and nothing else. URLs hold commas
// and semicolons too, but under a header those are more likely to part cells.
func isLoneURL(line string, isFirst bool) bool {
	if line == "" || line[0] == '"' || strings.ContainsAny(line, " \t") {
		return false
	}
	end := strings.IndexAny(line, ",;|")
	if end < 0 {
		return strings.Contains(line, ":") || table.LooksLikeURL(line)
	}
	return isFirst && table.LooksLikeURL(line[:end])
}

// doubt remarks on a file that was read as a list, but may not be one.
func doubt(first []string) string {
	if len(first) < 2 {
		return ""
	}
	if err := table.RefuseAsList(first); err != nil {
		return err.Error()
	}
	if width := table.SharedWidth(first); width > 0 {
		return fmt.Sprintf("its lines could also be rows of %d columns; if they are, give --column 1, and if not, --plain", width)
	}
	isShort := func(line string) bool { return strings.Count(line, " ") < 3 }
	if !slices.ContainsFunc(first, isShort) {
		return "this looks like text rather than one URL a line; urllex find takes the URLs out of text"
	}
	return ""
}

// sampleLines returns the first whole lines that are neither blank nor comments, trimmed.
func (l *Format) sampleLines(sample []byte) (first []string) {
	for line := range lines.All(sample) {
		if len(first) == format.MaxHeadRows || len(first) > 1 && !lines.IsEnded(line) {
			break
		}
		trimmed := strings.TrimSpace(string(line))
		if trimmed != "" && !l.IsComment([]byte(trimmed)) {
			first = append(first, trimmed)
		}
	}
	return first
}
