// Package weblog reads the access logs of web servers and proxies.
package weblog

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// Format is a [format.Format].
type Format struct {
	format.Options

	Layout *logformat.Layout
	// Field is the layout's. If the user has named none, all of a line is among its values.
	Field string
}

// Open implements [format.Format].
func (l *Format) Open(f *input.File) (format.Source, format.Head, error) {
	head := format.Head{
		Skipped:    l.Skip(f),
		Unreadable: "lines that do not fit the log format, have no URL in their request, or are over --max-line",
	}
	s := &source{Format: l, file: f, latest: l.Layout, cellSearches: make([]format.Search, len(l.Cells))}
	if err := l.checkCells(l.Layout); err != nil || l.Mixed {
		return s, head, err
	}
	return s, head, l.checkHead(f)
}

// checkCells returns an error for the first of the Cells that a layout lacks.
func (l *Format) checkCells(layout *logformat.Layout) error {
	for _, c := range l.Cells {
		if err := new(logformat.Several).Use(layout, []string{c.Name}); err != nil {
			return fmt.Errorf("%s: %w", c.Flag, err)
		}
	}
	return nil
}

// kindOf is [format.Options.KindOf], with directives.
func (l *Format) kindOf(line []byte) record.Kind {
	kind := l.KindOf(line)
	if (kind == record.URL || kind == record.Comment) && l.Layout.IsDirective(text.View(line)) {
		return record.Directive
	}
	return kind
}

type source struct {
	format.ByLine
	*Format
	file *input.File
	// latest is the layout after the blocks that have been cut.
	latest *logformat.Layout
	// Until a line of logfmt has the key, that may be a mistake.
	fieldSearch format.Search
	// So may the name of each of the Cells, in a format whose lines may have any.
	cellSearches []format.Search
}

// Reader hands a block the layout in force at its start, and reads its directives
// for the next. That is all that must be done in order.
func (s *source) Reader(block *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[reader](spare)
	r.source = s
	r.parser.Use(s.latest)
	if s.latest.HasDirectives() {
		s.followDirectives(block.Data)
	}
	return r
}

func (s *source) followDirectives(data []byte) {
	for pos := text.IndexFrom(text.View(data), 0, '#'); pos < len(data); {
		start := lines.WholeLength(data[:pos+1])
		length, _ := lines.End(data[pos:])
		line := data[start : pos+length]
		if s.kindOf(line) == record.Directive {
			s.latest = s.latest.After(text.View(line))
		}
		pos = text.IndexFrom(text.View(data), pos+length, '#')
	}
}

func (s *source) cellNotes() (notes []string) {
	for i, c := range s.Cells {
		if s.Layout.TakesAnyName() && s.cellSearches[i].IsFruitless() {
			notes = append(notes, fmt.Sprintf("%s: no entry has the field %q", c.Flag, c.Name))
		}
	}
	return notes
}

func (s *source) Finish() (notes []string, err error) {
	switch {
	case s.Mixed && !s.fieldSearch.WasFound() && s.Need != format.EveryByte:
		return []string{"no line is an entry of this log format"}, nil
	case s.Layout.Name == logformat.Anywhere && s.fieldSearch.IsFruitless() && s.Need != format.EveryByte:
		return []string{"no line holds a request, such as GET / HTTP/1.1"}, nil
	case s.Mixed, s.Layout.Name == logformat.Anywhere, !s.fieldSearch.IsFruitless():
		return s.cellNotes(), nil
	case s.Field == "" && s.Need == format.EveryByte: // no line has been left out
		return nil, nil
	case s.Field == "":
		err = errors.New("no line has the key url, uri, request_uri or path; name the URL's key with --field")
	default:
		err = fmt.Errorf("no line has the key %q", s.Field)
	}
	name := detect(strings.FieldsFunc(string(s.file.Sample()), func(char rune) bool { return char == '\r' || char == '\n' }))
	if name != "" && name != s.Layout.Name {
		err = fmt.Errorf("%w; or try --log %s", err, name)
	}
	return nil, err
}
