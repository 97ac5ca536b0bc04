package logformat

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// Values reads the values of a line that may hold secrets, joined and decoded as
// [Parser.Parse] gives them. It needs [Values.Use] first.
type Values struct {
	// parsers has the chosen field's first.
	parsers []Parser
	isWhole bool

	// parser and line are those of the value in hand.
	parser *Parser
	line   string
	spans  []Span
	query  []byte
}

// Use sets the layout of the next lines. If isWhole, the values are not only those
// of the chosen field, but all that hold a URL, and then the whole line.
func (v *Values) Use(l *Layout, isWhole bool) {
	if len(v.parsers) > 0 && v.parsers[0].layout == l && v.isWhole == isWhole {
		return
	}
	layouts := []*Layout{l}
	if isWhole {
		layouts = append(layouts, l.otherURLs()...)
		layouts = append(layouts, l.passwords()...)
	}
	v.isWhole = isWhole
	v.parsers = make([]Parser, len(layouts))
	for i := range layouts {
		v.parsers[i].Use(layouts[i])
	}
}

// Each visits the values of a line that is no directive, and reports whether the chosen
// field could be read. If not, the whole line comes last in any case.
func (v *Values) Each(line string, visit func(cell.Value)) (isRead bool) {
	v.line = line
	isRead = v.eachOfField(&v.parsers[0], visit)
	for i := 1; i < len(v.parsers); i++ {
		if p := &v.parsers[i]; !v.eachOfField(p, visit) && p.layout.readsPassword() {
			v.eachLikeAPassword(p.layout, visit)
		}
	}
	if !isRead && v.parsers[0].layout.queries != nil {
		v.eachLikeAQuery(visit)
	}
	if !isRead || v.isWhole {
		visit(cell.Value{Text: line, Content: cell.WholeRecord})
	}
	return isRead
}

func (v *Values) eachOfField(p *Parser, visit func(cell.Value)) (isRead bool) {
	v.parser = p
	value, err := p.parseWithAnyHost(v.line)
	if err == nil && value == "" {
		value = p.buildQuery(v.line)
	}
	for more := err == nil; more; value, more = p.parseRepeat(v.line) {
		if value != "" {
			visit(cell.Value{Text: value, Content: p.content(), Tracer: v})
		}
	}
	v.eachRepeat(p, visit)
	return err == nil
}

// zeekPassword is the column in which Zeek logs the password of HTTP or FTP.
const zeekPassword = "password"

// passwords returns a layout for the column of passwords, if the log has one.
func (l *Layout) passwords() []*Layout {
	other := *l
	other.choice.Field, other.unusable = zeekPassword, nil // the log of FTP has no URL
	if l.syntax != byZeek || other.pick() != nil {
		return nil
	}
	return []*Layout{&other}
}

// PasswordTest returns a quick test of whether a line has a password in a column
// of its own, which no clue shows. It returns nil if the log has no such column.
func (l *Layout) PasswordTest() func(line string) bool {
	if l.syntax != byZeek {
		return nil
	}
	column := l.find(zeekPassword)
	if column < 0 {
		return nil
	}
	unset := l.unset + l.separator
	return func(line string) bool {
		for range column {
			_, line, _ = strings.Cut(line, l.separator)
		}
		return !strings.HasPrefix(line, unset)
	}
}

// eachLikeAPassword is for a row of the wrong width. Each cell too many may have pushed the password on by one.
func (v *Values) eachLikeAPassword(l *Layout, visit func(cell.Value)) {
	cells := strings.Split(trimLineEnd(v.line), l.separator)
	first, offset := l.values[0], 0
	for i, value := range cells {
		if i >= first && i <= first+max(len(cells)-len(l.fields), 0) && value != "" && value != l.unset && value != l.empty {
			visit(cell.Value{Text: value, Content: cell.Password, Offset: offset})
		}
		offset += len(value) + len(l.separator)
	}
}

// IsPassword reports whether a field's name is that of a column of passwords.
func (l *Layout) IsPassword(name string) bool {
	return l.syntax == byZeek && plainName(strings.TrimSpace(name)) == zeekPassword
}

// HasBareSecrets reports whether a line may have secrets that only their column shows: a password, or a query with no '?'.
func (l *Layout) HasBareSecrets() bool {
	return l.queries != nil && l.syntax != byPairs || l.PasswordTest() != nil
}

func (l *Layout) readsPassword() bool { return l.syntax == byZeek && l.choice.Field == zeekPassword }

// eachLikeAQuery is for a line whose columns cannot be told. Any word with a '=' may
// be the query, which has no '?' to show that.
func (v *Values) eachLikeAQuery(visit func(cell.Value)) {
	for start := 0; start < len(v.line); {
		ends := " \t\r\n\""
		if !strings.HasSuffix(v.line[:start], `"`) && v.line[start] != '"' {
			ends = " \t\r\n"
		}
		length := strings.IndexAny(v.line[start:], ends)
		if length < 0 {
			length = len(v.line) - start
		}
		word := v.line[start : start+length]
		beforeMark, _, _ := strings.Cut(word, "?")
		if strings.Contains(beforeMark, "=") {
			v.query = append(append(v.query[:0], '?'), word...)
			visit(cell.Value{Text: text.View(v.query), Content: cell.URL, Tracer: afterMark(start)})
		}
		start += length + 1
	}
}

// afterMark traces a query that is written at a position, and has been given its '?'.
type afterMark int

func (start afterMark) AppendWritten(dst []cell.Span, part cell.Span) []cell.Span {
	return append(dst, cell.Span{Start: int(start) + max(part.Start-1, 0), End: int(start) + part.End - 1})
}

// AppendWritten implements [cell.Tracer].
func (v *Values) AppendWritten(dst []cell.Span, part cell.Span) []cell.Span {
	v.spans = v.parser.appendWritten(v.spans[:0], v.line, Span(part))
	for _, span := range v.spans {
		dst = append(dst, cell.Span(span))
	}
	return dst
}

// buildQuery returns the query of a line that has just been read and has no path, or "".
func (p *Parser) buildQuery(line string) string {
	if p.firstWith(line, p.layout.queries) < 0 {
		return ""
	}
	p.role = path
	p.span = Span{}
	p.skipsHost = true
	query, _ := p.build(line) // only a host can be at fault
	return query
}
