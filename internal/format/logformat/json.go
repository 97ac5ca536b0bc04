package logformat

import (
	"slices"

	"github.com/urllex/urllex/internal/format/cell"
)

// planJSON always reads the target too, as that tells an entry from the server's other lines.
func (l *Layout) planJSON() error {
	l.pathFields = append(l.wanted(), 0)
	slices.Sort(l.pathFields)
	l.pathFields = slices.Compact(l.pathFields)
	for _, i := range l.pathFields {
		l.paths = append(l.paths, l.fields[i].path)
	}
	return nil
}

func (p *Parser) splitJSON(line string) error {
	l := p.layout
	if !p.json.Read(line, l.paths...) {
		return errNoObject
	}
	for path, i := range l.pathFields {
		p.spans[i] = contentOf(line, p.json.Value(path))
	}
	if p.spans[0].End == 0 {
		return errNoTarget
	}
	return nil
}

// eachRepeat visits the values of the line that was read last which do not count, as their keys come twice.
// Each is read alone, as if it were the line's only one.
func (v *Values) eachRepeat(p *Parser, visit func(cell.Value)) {
	l := p.layout
	if l.syntax != byJSON || !p.json.HasRepeats {
		return
	}
	for path, i := range l.pathFields {
		for value := range p.json.All(path) {
			if value == p.json.Value(path) || !slices.Contains(l.values, i) {
				continue
			}
			clear(p.spans)
			p.spans[i] = contentOf(v.line, value)
			if url, err := p.value(v.line); err == nil && url != "" {
				visit(cell.Value{Text: url, Content: p.content(), Tracer: v})
			}
		}
	}
}

func (p *Parser) content() cell.Content {
	switch {
	case p.layout.readsPassword():
		return cell.Password
	case p.role == unrelated:
		return cell.URLOrMessage
	}
	return cell.URL
}

// contentOf returns a string less its quotes, nothing for null or NaN, and any other value whole.
func contentOf(line string, value cell.Span) Span {
	switch {
	case value.End == 0, line[value.Start] == 'n', line[value.Start] == 'N':
		return Span{}
	case line[value.Start] == '"':
		return Span{value.Start + 1, value.End - 1}
	}
	return Span(value)
}
