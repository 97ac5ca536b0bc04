package weblog

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

func (s *source) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, s.shape)
}

// shape goes by the format, or by the first entry of a log that names its columns.
func (s *source) shape() *record.Shape {
	layout, entry := s.Layout, []byte(s.Layout.FixedText())
	if layout.HasDirectives() {
		layout, entry = s.firstEntry()
	}
	hasTabs := bytes.IndexByte(entry, '\t') >= 0
	switch {
	case layout.Name == "zeek" && len(layout.Separator()) > 1:
		return nil
	case layout.Name == "zeek":
		return &record.Shape{Style: record.Zeek, Delimiter: layout.Separator()[0], ListedFields: table.ListedFields}
	case layout.Name == "w3c" && hasTabs:
		return &record.Shape{Style: record.W3C, Delimiter: '\t', ListedFields: table.ListedFields}
	case layout.Name == "w3c":
		return &record.Shape{Style: record.W3C, Delimiter: ' ', ListedFields: table.ListedFields}
	case layout.Name == "logfmt":
		return &record.Shape{Style: record.Pairs, TakenKey: takenPair}
	case layout.IsJSON():
		return &record.Shape{Style: record.Object, TakenKey: jsonl.TakenKey}
	case layout.Name == "" && hasTabs:
		return &record.Shape{Style: record.Columns, Delimiter: '\t'}
	}
	return &record.Shape{Style: record.Words}
}

// firstEntry returns the first line that fits, if the head has one, and the layout at it.
func (s *source) firstEntry() (*logformat.Layout, []byte) {
	var p logformat.Parser
	p.Use(s.Layout)
	for end := 0; end < format.MaxHead; {
		head, err := s.file.HeadLine(end)
		if err != nil { // the blocks report it, unless it is the file's end
			break
		}
		line := head[end:]
		end = len(head)
		kind := s.kindOf(line)
		if kind == record.Directive {
			p.Use(p.Layout().After(text.View(line)))
		}
		if kind != record.URL {
			continue
		}
		if _, err := p.Parse(text.View(line)); !errors.Is(err, logformat.ErrMisfit) {
			return p.Layout(), bytes.Trim(line, " \r\n")
		}
	}
	return p.Layout(), nil
}

// takenPair is [jsonl.TakenKey] for a line of key=value.
func takenPair(line []byte, names []string) (taken string) {
	src := text.View(line)
	if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(src, name) }) {
		return ""
	}
	for pos := 0; pos < len(src); pos++ {
		start := pos
		for pos < len(src) && src[pos] > ' ' && src[pos] != '=' {
			pos++
		}
		if i := slices.Index(names, src[start:pos]); i >= 0 {
			return names[i]
		}
		pos = pairEnd(src, pos)
	}
	return ""
}

// pairEnd returns the first blank from a position on that is not in a quoted value.
func pairEnd(src string, pos int) int {
	if strings.HasPrefix(src[pos:], `="`) {
		for pos += len(`="`); pos < len(src) && src[pos] != '"'; pos++ {
			if src[pos] == '\\' {
				pos++
			}
		}
	}
	for pos < len(src) && src[pos] > ' ' {
		pos++
	}
	return pos
}
