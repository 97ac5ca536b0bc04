package accesslog

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// FieldsParser takes several fields from each line of a log, in one pass. It serves one
// goroutine, and must come from [NewFieldsParser] or [FieldsParser.Clone].
type FieldsParser struct {
	layout *logformat.Layout
	names  []string
	fields logformat.Several
	values [][]byte
	// built holds the values that are not part of their line.
	built []byte
}

// NewFieldsParser returns a parser for the fields with some names. "url" is the request's
// URL, and "status", "method", "time" and "client" work in each format that has them.
// It fails if the format cannot be read or lacks a field, or if options has a Field.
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
	return p.fields.Use(layout, p.names)
}

// Clone returns a parser for another goroutine. It knows the directives that p has read.
func (p *FieldsParser) Clone() *FieldsParser {
	clone := &FieldsParser{names: p.names, values: make([][]byte, len(p.names))}
	_ = clone.use(p.layout) // p has reported that
	return clone
}

// Parse returns one value for each name, as [Parser.Parse] would. They are good until
// the next call, and for as long as the line is. With [ErrBadRequest], the values that
// need no request are still there.
//
// A #Fields directive that lacks one of the names is an error, and that value is empty
// in the lines after it.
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
	for i := range p.values {
		value, isBuilt, wrong := p.fields.Value(i)
		err = cmp.Or(err, wrong)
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
