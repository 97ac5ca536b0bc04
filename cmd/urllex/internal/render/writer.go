package render

import (
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
)

// Writer writes lines in a format. It serves one goroutine.
type Writer struct {
	format *Format
	cell   []byte
	common commonJSON
}

// NewWriter returns a Writer for the format.
func (f *Format) NewWriter() *Writer { return &Writer{format: f} }

// Append appends the line for a URL.
func (w *Writer) Append(dst []byte, s *field.Subject) []byte {
	switch f := w.format; {
	case f.isURLAlone && s.URL.IsPlain() && !s.URL.HasSecrets():
		dst = append(dst, s.URL.Text()...)
		return append(dst, '\n')
	case f.readAlone != nil && s.Verdict.Passed():
		if text, ok := f.readAlone(s.URL); ok {
			dst = append(dst, text...)
			return append(dst, '\n')
		}
		return w.appendTemplate(dst, s)
	case f.style == styleTemplate:
		return w.appendTemplate(dst, s)
	case f.style == styleTable:
		return w.appendRow(dst, s)
	case f.isDefaultJSON:
		if line, ok := w.common.append(dst, s); ok {
			return line
		}
	}
	return w.appendJSON(dst, s)
}

func appendText(dst []byte, value field.Value) []byte {
	if value.Kind == field.Number {
		return value.Append(dst)
	}
	return escape.AppendText(dst, value.Text)
}

func (w *Writer) appendTemplate(dst []byte, s *field.Subject) []byte {
	for i := range w.format.columns {
		c := &w.format.columns[i]
		if c.before != "" { // even an empty copy is a call
			dst = append(dst, c.before...)
		}
		dst = appendText(dst, c.Get(s))
	}
	if w.format.end == "\n" {
		return append(dst, '\n')
	}
	return append(dst, w.format.end...)
}

func (w *Writer) appendRow(dst []byte, s *field.Subject) []byte {
	start := len(dst)
	for i := range w.format.columns {
		c := &w.format.columns[i]
		dst = append(dst, c.before...)
		w.cell = appendText(w.cell[:0], c.Get(s))
		dst = escape.AppendCell(dst, w.cell, w.format.special)
	}
	if len(dst) == start {
		dst = append(dst, `""`...) // readers skip a blank line
	}
	return append(dst, w.format.end...)
}

func (w *Writer) appendJSON(dst []byte, s *field.Subject) []byte {
	dst = append(dst, '{')
	start := len(dst)
	for i := range w.format.columns {
		c := &w.format.columns[i]
		value := c.Get(s)
		if value.Kind == field.Absent {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = append(dst, c.before...)
		if value.Kind == field.Text {
			dst = escape.AppendJSON(dst, value.Text)
		} else {
			dst = value.Append(dst)
		}
	}
	return append(dst, w.format.end...)
}
