package logformat

import (
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// Span is a stretch of a line.
type Span struct{ Start, End int }

func (s Span) in(line string) string { return line[s.Start:s.End] }

// Place says how a value relates to its line.
type Place struct {
	// Start is where it is written, but for the Added bytes of scheme and host that
	// were put in front of it.
	Start, Added int
	// IsBuilt is set if the value is not a stretch of the line, but lies in memory
	// that the next call reuses.
	IsBuilt bool
	// IsShifted is set if positions in the value are not those in the line.
	IsShifted bool
}

// gap is the fields [from:to] of a line, and why they cannot be read.
type gap struct {
	from, to int
	err      error
}

// Parser reads lines, one at a time. It needs [Parser.Use] first.
type Parser struct {
	// Place is that of the last value.
	Place

	layout *Layout
	spans  []Span // of the layout's fields
	// gaps are the fields of the line that could not be read. Their spans mean nothing.
	gaps  []gap
	built builder
	// joined takes built's place in the quick way, as isJoined says.
	joined   []byte
	isJoined bool
	// span and role are those of the field that the last value starts from.
	span Span
	role role
	// skipsHost is set while the last value is built without its host.
	skipsHost bool
	// pairsFrom is where the search for pairs starts.
	pairsFrom int
	// isCutShort is set if the last pair's quote is not closed.
	isCutShort bool
	// json reads a log in JSON.
	json jsonline.Reader
	// These are for Skim, and marks also for S3.
	marks   []int32
	skimmed []Skimmed
}

// Use sets the layout of the next lines.
func (p *Parser) Use(l *Layout) {
	p.layout = l
	p.isCutShort = false
	p.spans = slices.Grow(p.spans[:0], len(l.fields))[:len(l.fields)]
}

// Layout returns the layout of the next line.
func (p *Parser) Layout() *Layout { return p.layout }

func trimLineEnd(line string) string {
	for line != "" && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	return line
}

// Parse returns the wanted value of a line that is neither blank nor a directive.
// It is empty if the line has none.
func (p *Parser) Parse(line string) (value string, err error) {
	if value := p.ParseQuick(line); value != "" {
		return value, nil
	}
	return p.ParseGeneral(line)
}

// parseWithAnyHost is [Parser.Parse], but leaves a bad host out rather than fail. A client
// chooses its host, and must not keep a query's column from being searched.
func (p *Parser) parseWithAnyHost(line string) (value string, err error) {
	value, err = p.Parse(line)
	if !errors.Is(err, ErrBadHost) {
		return value, err
	}
	p.skipsHost = true
	p.Start = p.span.Start
	return p.build(line)
}

// ParseGeneral is [Parser.Parse] with no try of the quick way.
func (p *Parser) ParseGeneral(line string) (value string, err error) {
	line = trimLineEnd(line)
	if err := p.split(line); err != nil {
		return "", err
	}
	return p.value(line)
}

// split sets the spans of the wanted fields. Neither a span nor the error may depend on
// which others are wanted.
func (p *Parser) split(line string) error {
	p.gaps = p.gaps[:0]
	switch l := p.layout; {
	case l.syntax == byPattern:
		return p.splitPattern(line)
	case l.syntax == byPairs:
		return p.splitPairs(line)
	case l.syntax == byJSON:
		return p.splitJSON(line)
	case l.syntax == byS3:
		return p.splitS3(line)
	case l.syntax == byRequest:
		p.splitAnywhere(line)
		return nil
	case l.unusable != nil:
		return l.unusable
	}
	return p.splitColumns(line)
}

// fault returns why a layout's value cannot be read from the line that has been split, or nil.
func (p *Parser) fault(l *Layout) error {
	for _, g := range p.gaps {
		for _, i := range l.needed {
			if g.from <= i && i < g.to {
				return g.err
			}
		}
	}
	return nil
}

// value returns the wanted one of a line that has been split.
func (p *Parser) value(line string) (value string, err error) {
	l := p.layout
	p.isJoined = false
	p.skipsHost = false
	if err := p.fault(l); err != nil {
		return "", err
	}
	index := p.firstWith(line, l.values)
	if index < 0 && p.isCutShort {
		return "", errOpenQuote
	}
	if index < 0 {
		return "", nil
	}
	span, role := p.spans[index], l.fields[index].role
	if role == request && l.syntax == byPairs && line[span.Start] == '/' {
		role = target
	}
	p.Start = span.Start
	if role == request {
		method, target, err := splitRequest(span.in(line))
		if method == 0 {
			return "", err
		}
		if l.wantsMethod {
			target = Span{End: method}
		}
		isConnect := span.in(line)[:method] == "CONNECT"
		span = Span{span.Start + target.Start, span.Start + target.End}
		if span.in(line) == "-" { // Envoy logs a tunnel's target as its host
			index = p.firstWith(line, l.hosts)
			if index < 0 || !isConnect || l.fields[index].role != askedHost {
				return "", nil
			}
			span = p.spans[index]
			if !IsHost(span.in(line)) {
				return "", errNotRequest
			}
		}
		p.Start = span.Start
	}
	value = span.in(line)
	if l.failure != "" && role == target && strings.HasPrefix(value, l.failure) {
		return "", errFailure
	}
	p.role = role
	p.Added = 0
	p.IsBuilt = false
	p.IsShifted = l.escapesOf(line, span).index(value) >= 0 || role.needsEncoding(value)
	if !p.IsShifted && l.hosts == nil && p.firstWith(line, l.queries) < 0 {
		return value, nil
	}
	p.span = span
	return p.build(line)
}

// firstWith returns the first of some fields that has a value, or -1.
func (p *Parser) firstWith(line string, indexes []int) int {
	for _, i := range indexes {
		if value := p.spans[i].in(line); value != "" && value != p.layout.unset && value != p.layout.empty {
			return i
		}
	}
	return -1
}

func (p *Parser) build(line string) (string, error) {
	l, b := p.layout, &p.built
	span, role := p.span, p.role
	b.text = b.text[:0]
	b.origins = b.origins[:0]
	escapes := l.escapesOf(line, span)
	// Any other target names its own host, or none. JSON may write the slash as \/.
	if line[span.Start] == '/' || escapes == backslashes && strings.HasPrefix(span.in(line), `\/`) {
		if err := p.addOrigin(line); err != nil {
			return "", err
		}
	}
	p.Added = len(b.text)
	if kept := role.keptBytes(); kept != nil {
		b.addEncoded(line, span, escapes, kept)
	} else {
		b.addDecoded(line, span, escapes)
	}
	if role.lacksQuery() || l.syntax == byW3C && role == target && !strings.Contains(span.in(line), "?") {
		p.addQuery(line, span)
	}
	p.IsBuilt = true
	return text.View(b.text), nil
}

// addOrigin adds the scheme, host and port, if the line has a host.
func (p *Parser) addOrigin(line string) error {
	l, b := p.layout, &p.built
	index := p.firstWith(line, l.hosts)
	if index < 0 || p.skipsHost || p.spans[index].in(line) == "_" { // nginx's name for a server that has none
		return nil
	}
	scheme := p.scheme(line, p.spans[index].in(line))
	b.addFixed(scheme)
	b.addFixed("://")
	start := len(b.text)
	b.addDecoded(line, p.spans[index], l.escapesOf(line, p.spans[index]))
	host := text.View(b.text[start:])
	if !IsHost(host) {
		p.Start = p.spans[index].Start
		return ErrBadHost
	}
	index = p.firstWith(line, l.ports)
	if index < 0 || hasPort(host) {
		return nil
	}
	port := p.spans[index].in(line)
	if text.AllDigits(port) && port != defaultPort(scheme) {
		b.addFixed(":")
		b.addFixed(port)
	}
	return nil
}

func defaultPort(scheme string) string {
	switch {
	case text.EqualLower(scheme, "http"):
		return "80"
	case text.EqualLower(scheme, "https"):
		return securePort
	}
	return ""
}

// scheme returns the line's own, or else the one that its port or the choice implies.
func (p *Parser) scheme(line, host string) string {
	l := p.layout
	isSecurePort := strings.HasSuffix(host, ":"+securePort)
	for _, i := range l.schemes {
		switch value, role := p.spans[i].in(line), l.fields[i].role; {
		case (role == urlScheme || role == scheme) && IsScheme(value), role == protocol && defaultPort(value) != "":
			return value
		case role == httpsFlag && value == "on", role == tlsFlag && value == "true", role == tlsDetail && value != "" && value != l.unset:
			return "https"
		case role == httpsFlag, role == tlsFlag && value == "false":
			return "http"
		case (role == port || role == serverPort) && value == securePort:
			isSecurePort = !strings.HasSuffix(host, ":80")
		}
	}
	if isSecurePort {
		return l.secureScheme()
	}
	return l.choice.Scheme
}

const securePort = "443"

// secureScheme is for a line that has no scheme, and the secure port.
func (l *Layout) secureScheme() string {
	if l.guessesScheme {
		return "https"
	}
	return l.choice.Scheme
}

func (p *Parser) addQuery(line string, path Span) {
	l := p.layout
	index := p.firstWith(line, l.queries)
	if index < 0 {
		return
	}
	span := p.spans[index]
	escapes := l.escapesOf(line, span)
	if l.fields[index].role == markedQuery && line[span.Start] == '?' {
		span.Start++
	}
	p.built.addFixed("?")
	p.built.addDecoded(line, span, escapes)
	p.IsShifted = p.IsShifted || span.Start != path.End+1 || escapes.index(span.in(line)) >= 0
}

// appendWritten appends the stretches of the line that hold a part of the last value.
func (p *Parser) appendWritten(dst []Span, line string, part Span) []Span {
	if !p.IsBuilt {
		return append(dst, Span{p.Start + part.Start, p.Start + part.End})
	}
	if p.isJoined {
		_, _ = p.ParseGeneral(line) // only that finds the spans
	}
	if len(p.built.origins) == 0 { // few values need them, so they are not noted at first
		p.built.traces = true
		_, _ = p.build(line) // it has succeeded once
		p.built.traces = false
	}
	first := len(dst)
	for _, origin := range p.built.origins[part.Start:part.End] {
		switch last := len(dst) - 1; {
		case origin.End == 0:
		case last >= first && origin.Start >= dst[last].Start && origin.Start <= dst[last].End:
			dst[last].End = origin.End
		default:
			dst = append(dst, origin)
		}
	}
	return dst
}

// Built returns the last value, if IsBuilt is set.
func (p *Parser) Built() []byte {
	if p.isJoined {
		return p.joined
	}
	return p.built.text
}
