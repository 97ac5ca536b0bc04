package source

import (
	"bytes"
	"errors"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// Whole reads a format so that its files can be written again with more fields.
// Each byte is then in a head's Text, a record or an aside.
type Whole struct{ Format }

// shaped is a [Source] that [Whole] can read.
type shaped interface {
	Source
	// shape returns nil if the file has no room for more fields.
	shape(header []byte) *record.Shape
}

// Lines implements [Format].
func (w Whole) Lines() input.Lines {
	lines := w.Format.Lines()
	lines.Verbatim = true
	return lines
}

// Open implements [Format].
func (w Whole) Open(f *input.File) (Source, Head, error) {
	opened, head, err := w.Format.Open(f)
	if err != nil {
		return nil, head, err
	}
	if s, ok := opened.(shaped); ok {
		head.Shape = s.shape(head.Header)
	}
	if head.Shape == nil {
		return nil, head, errors.New("the records of this file have no room for more fields; use --fields instead of --append")
	}
	head.Text, err = f.TakeSkipped()
	if err != nil {
		return nil, head, err
	}
	f.RestoreLineEnds(head.Text) // back to how the blocks have them
	head.Shape.RestoreLineEnds = f.RestoreLineEnds
	head.Shape.LineEnd = firstLineEnd(f, head.Text)
	return wholeSource{opened, head.Shape}, head, nil
}

func firstLineEnd(f *input.File, head []byte) string {
	if !bytes.HasSuffix(head, []byte("\n")) {
		head, _ = f.HeadLine(0) // the first block reports an error
	}
	if bytes.HasSuffix(head, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

type wholeSource struct {
	Source
	shape *record.Shape
}

func (s wholeSource) follow(r *Reader, b *input.Block) { r.Follow(s.Source, b) }

func (s wholeSource) Read(r *Reader, b *input.Block) {
	r.Shape = s.shape
	s.Source.Read(r, b)
}

// addAside passes on text with no URL, if the file is read whole. The line is 0
// if the text is no record.
func (r *Reader) addAside(raw []byte, line int, slot record.Slot) {
	if r.Shape == nil {
		return
	}
	r.Asides = append(r.Asides, record.Aside{Raw: raw, Line: line, Slot: slot, Before: len(r.Records)})
	if len(r.Asides) == record.Capacity { // not before, as raw may be in the batch's own memory
		r.flush()
	}
}

// addBlank takes a blank line.
func (r *Reader) addBlank(raw []byte) { r.addAside(raw, 0, record.Slot{}) }

// addComment takes a comment, or a log's directive.
func (r *Reader) addComment(raw []byte) {
	r.Unlisted.Skipped++
	r.addAside(raw, 0, record.Slot{})
}

func (s *listSource) shape(header []byte) *record.Shape {
	shape := &record.Shape{Style: record.OneColumn, Delimiter: '\t'}
	if header != nil {
		shape.Width = 1
		shape.Names = []string{string(bytes.TrimSpace(header))}
	}
	return shape
}

func (s *jsonSource) shape([]byte) *record.Shape { return &record.Shape{Style: record.Object} }

func (s *elements) shape([]byte) *record.Shape { return &record.Shape{Style: record.Object} }

// shape goes by the log's first entry.
func (s *logSource) shape([]byte) *record.Shape {
	layout, entry := s.firstEntry()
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
	case layout.Name == "" && bytes.HasPrefix(entry, []byte("{")) && bytes.HasSuffix(entry, []byte("}")):
		return &record.Shape{Style: record.Object}
	case layout.Name == "" && hasTabs:
		return &record.Shape{Style: record.Columns, Delimiter: '\t'}
	}
	return &record.Shape{Style: record.Words}
}

// firstEntry returns the first line that fits, if the head has one, and the layout at it.
func (s *logSource) firstEntry() (*logformat.Layout, []byte) {
	var p logformat.Parser
	p.Use(s.Layout)
	for end := 0; end < maxHead; {
		head, err := s.file.HeadLine(end)
		if err != nil { // the blocks report it, unless it is the file's end
			break
		}
		line := head[end:]
		end = len(head)
		kind := s.kindOf(line)
		if kind == logDirective {
			p.Use(p.Layout().After(text.View(line)))
		}
		if kind != logEntry {
			continue
		}
		if _, err := p.Parse(text.View(line)); !errors.Is(err, logformat.ErrMisfit) {
			return p.Layout(), bytes.Trim(line, " \r\n")
		}
	}
	return p.Layout(), nil
}

func (s *tableSource) shape(header []byte) *record.Shape {
	shape := &record.Shape{Style: record.Columns, Delimiter: s.delimiter}
	switch {
	case s.hasDirectives && bytes.HasPrefix(header, []byte(fieldsDirective+"\t")):
		shape.Style = record.Zeek
		return shape
	case s.hasDirectives:
		shape.Style = record.W3C
		return shape
	case s.delimiter == noDelimiter:
		shape.Style = record.OneColumn
		shape.Delimiter = ','
	}
	if !s.isEmpty {
		shape.Width = s.width
	}
	if header != nil {
		shape.Names = splitCells(string(header), s.delimiter)
		rows := s.newRowReader(header, nil)
		rows.read(0)
		shape.HeaderSlot = rows.slot(len(header))
	}
	return shape
}
