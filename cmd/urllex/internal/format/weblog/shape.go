package weblog

import (
	"bytes"
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// Shape goes by the format, or by the first entry of a log that names its columns.
func (s *source) Shape([]byte) *record.Shape {
	layout, entry := s.Layout, []byte(s.Layout.FixedText())
	if layout.HasDirectives() {
		layout, entry = s.firstEntry()
	}
	hasTabs := bytes.IndexByte(entry, '\t') >= 0
	switch {
	case layout.Name == "zeek" && len(layout.Separator()) > 1:
		return nil
	case layout.Name == "zeek":
		return &record.Shape{Style: record.Zeek, Delimiter: layout.Separator()[0]}
	case layout.Name == "w3c" && hasTabs:
		return &record.Shape{Style: record.W3C, Delimiter: '\t'}
	case layout.Name == "w3c":
		return &record.Shape{Style: record.W3C, Delimiter: ' '}
	case layout.Name == "logfmt":
		return &record.Shape{Style: record.Pairs}
	case layout.IsJSON():
		return &record.Shape{Style: record.Object}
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
