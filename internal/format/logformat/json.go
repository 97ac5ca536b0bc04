package logformat

import (
	"fmt"
	"slices"

	"github.com/urllex/urllex/internal/format/jsonline"
)

// planJSON always reads the target too, as that tells an entry from the server's other lines.
func (l *Layout) planJSON() error {
	l.pathFields = append(l.wanted(), 0)
	slices.Sort(l.pathFields)
	l.pathFields = slices.Compact(l.pathFields)
	if len(l.pathFields) > jsonline.MostPaths {
		return fmt.Errorf("at most %d fields of a log in JSON can be read at once", jsonline.MostPaths)
	}
	for _, i := range l.pathFields {
		l.paths = append(l.paths, l.fields[i].path)
	}
	return nil
}

func (p *Parser) splitJSON(line string) error {
	l := p.layout
	p.found = slices.Grow(p.found[:0], len(l.paths))[:len(l.paths)]
	if !p.finder.Find(p.found, line, l.paths) {
		return errNoObject
	}
	if p.found[0].End == 0 {
		return errNoTarget
	}
	for i, span := range p.found {
		p.spans[l.pathFields[i]] = Span(span)
	}
	return nil
}
