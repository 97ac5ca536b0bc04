package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/urllex/urllex/internal/text"
)

// jsonField is a dotted path. Each dot may part two keys, or be part of one.
type jsonField struct {
	name  string
	paths []string // each reading, in gjson's syntax
}

// maxReadings covers every reading of a path of up to six words.
const maxReadings = 32

func newJSONField(name string) *jsonField {
	words := strings.Split(name, ".")
	paths := []string{gjson.Escape(words[0])}
	for _, word := range words[1:] {
		var longer []string
		for _, dot := range []string{".", `\.`} {
			for _, path := range paths {
				longer = append(longer, path+dot+gjson.Escape(word))
			}
		}
		paths = longer[:min(len(longer), maxReadings)]
	}
	return &jsonField{name, paths}
}

func (f *jsonField) get(line []byte) (value gjson.Result) {
	for _, path := range f.paths {
		if value = gjson.Get(text.View(line), path); value.Exists() {
			break
		}
	}
	return value
}

func (f *jsonField) unpack(b *Batch) {
	number := b.FirstLine
	for line := range bytes.Lines(b.Lines) {
		if len(bytes.TrimSpace(line)) > 0 {
			b.Records = append(b.Records, f.record(line, number))
		}
		number++
	}
	b.Lines, b.field = nil, nil
}

func (f *jsonField) record(line []byte, number int) Record {
	r := Record{Raw: line, Line: number, Col: 1}
	if !gjson.ValidBytes(line) {
		r.Problem = "the line is not valid JSON"
		return r
	}
	switch value := f.get(line); value.Type {
	case gjson.Null:
	case gjson.String:
		start, end := text.TrimBlanks(value.Str, 0, len(value.Str))
		r.Col = value.Index + 2
		if r.Escaped = strings.Contains(value.Raw, `\`); r.Escaped {
			r.URL = []byte(value.Str[start:end])
		} else {
			r.URL, r.Col = line[value.Index+1:][start:end], r.Col+start
		}
	default:
		r.Col, r.Problem = value.Index+1, "the field is not a string"
	}
	return r
}

type jsonSource struct {
	lines *lineSource
	field *jsonField
	// Until a line has the field, its name may be a mistake.
	found     bool
	firstLine string
}

func (s *jsonSource) next(b *Batch) error {
	err := s.lines.next(b)
	b.field = s.field
	for line := range bytes.Lines(b.Lines) {
		if s.found = s.found || s.field.get(line).Exists(); s.found {
			break
		}
		if s.firstLine == "" {
			s.firstLine = string(bytes.TrimSpace(line))
		}
	}
	if !errors.Is(err, io.EOF) || s.found || s.firstLine == "" {
		return err
	}
	first := gjson.Parse(s.firstLine)
	if !first.IsObject() || !gjson.Valid(s.firstLine) {
		return errors.New("this is not JSON Lines: --field needs one JSON object a line")
	}
	return fmt.Errorf("no line has the field %q; the first has %s", s.field.name, listNames(fieldNames(nil, "", first)))
}

func fieldNames(names []string, prefix string, object gjson.Result) []string {
	object.ForEach(func(key, value gjson.Result) bool {
		if value.IsObject() && strings.Count(prefix, ".") < 4 {
			names = fieldNames(names, prefix+key.Str+".", value)
		} else {
			names = append(names, prefix+key.Str)
		}
		return true
	})
	return names
}
