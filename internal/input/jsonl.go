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

// jsonField is a dotted path. "a.b" may be a key in an object, or a key itself.
type jsonField struct{ name, nested, flat string }

func newJSONField(name string) *jsonField {
	keys := strings.Split(name, ".")
	for i := range keys {
		keys[i] = gjson.Escape(keys[i])
	}
	return &jsonField{name, strings.Join(keys, "."), gjson.Escape(name)}
}

func (f *jsonField) get(line []byte) gjson.Result {
	value := gjson.Get(text.View(line), f.nested)
	if !value.Exists() && f.flat != f.nested {
		value = gjson.Get(text.View(line), f.flat)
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
