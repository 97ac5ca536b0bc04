package accesslog

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// FieldsParser takes several fields from each line of a log, in one pass. It is not safe
// for concurrent use. Make one with [NewFieldsParser] or [FieldsParser.Clone].
type FieldsParser struct {
	layout *logformat.Layout
	names  []string
	fields logformat.Several
	// decisive is the index of the field that tells whether a line fits: the URL, if the format has one.
	decisive int
	values   [][]byte
	// built holds the values that are not part of their line.
	built []byte
}

// NewFieldsParser returns a parser for the named fields. The name "url" stands for the
// request's URL. The names "status", "method", "time" and "client" work in every format
// that has those fields, whatever the format calls them.
//
// It fails if the format is malformed or lacks one of the fields, if names is empty, or if
// options.Field is set.
func NewFieldsParser(format string, names []string, options Options) (*FieldsParser, error) {
	if len(names) == 0 || options.Field != "" {
		return nil, errors.New("give the fields as names, and none in the options")
	}
	layout, err := logformat.New(format, logformat.Choice{Field: names[0], Scheme: options.DefaultScheme})
	if err != nil {
		return nil, err
	}
	p := &FieldsParser{names: slices.Clone(names), values: make([][]byte, len(names))}
	if err := p.use(layout); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *FieldsParser) use(layout *logformat.Layout) error {
	p.layout = layout
	p.decisive = len(p.names)
	if p.fields.Use(layout, append(slices.Clip(p.names), "url")) == nil {
		return nil
	}
	p.decisive = 0
	return p.fields.Use(layout, p.names)
}

// Clone returns a copy of p for another goroutine. The copy keeps the effect of any
// directive, such as #Fields, that p has read.
func (p *FieldsParser) Clone() *FieldsParser {
	clone := &FieldsParser{names: p.names, values: make([][]byte, len(p.names))}
	_ = clone.use(p.layout) // p has reported that
	return clone
}

// Parse returns one value for each name, as [Parser.Parse] would return it. A value does
// not depend on which other fields were asked for. The values are valid until the next
// call, as long as the line does not change.
//
// The error is [ErrMisfit] if the line's URL cannot be read. If another field cannot be
// read, its value is empty and there is no error. If the error is [ErrBadRequest], the
// values that do not come from the request are still returned.
//
// If a #Fields directive lacks one of the names, Parse returns an error for the directive,
// and that field is empty in the lines after it.
func (p *FieldsParser) Parse(line []byte) (values [][]byte, err error) {
	clear(p.values)
	p.built = p.built[:0]
	switch src := text.View(line); {
	case strings.TrimSpace(src) == "":
		return p.values, nil
	case p.layout.IsDirective(src):
		return p.values, p.obey(src)
	}
	if err := p.fields.Split(text.View(line)); err != nil {
		return p.values, err
	}
	if err := p.fields.Misfit(p.decisive); err != nil {
		return p.values, err
	}
	for i := range p.values {
		value, isBuilt, wrong := p.fields.Value(i)
		if errors.Is(wrong, ErrBadRequest) {
			err = cmp.Or(err, wrong)
		}
		if isBuilt {
			start := len(p.built)
			p.built = append(p.built, value...)
			value = text.View(p.built[start:])
		}
		p.values[i] = text.Clip(text.As[[]byte](value))
	}
	return p.values, err
}

func (p *FieldsParser) obey(directive string) error {
	next := p.layout.After(directive)
	if next == p.layout {
		return nil
	}
	return p.use(next)
}
