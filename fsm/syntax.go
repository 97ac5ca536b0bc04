package fsm

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

type exprKind uint8

const (
	exprBytes exprKind = iota
	exprRule
	exprSequence
	exprChoice
	exprRepeat
	exprDifference
	exprToken
)

const unbounded = -1

type expr struct {
	kind     exprKind
	at       place
	set      byteSet // exprBytes
	name     string  // exprRule, exprToken
	min, max int     // exprRepeat
	parts    []*expr
	work     int // spent on the nodes that it owns; see blame.go
}

type definition struct {
	at      place
	body    *expr
	extends bool // written with "=/"
}

type directive struct {
	at   place
	name string
}

// document is one grammar file, as written.
type document struct {
	imports     []directive
	start       *directive
	definitions []definition
}

// parser reads RFC 5234 with RFC 7405's %s and %i, and four additions: @import,
// @start, {token: ...} and "a - b". Indentation means nothing, so that rules
// can be pasted from an RFC: a rule ends where the next "name =" starts.
type parser struct {
	rest  string
	at    place
	depth int
}

// withLineFeeds ends each line with an LF alone.
func withLineFeeds(s string) string { return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s) }

// leadingName returns the name of a rule or token that s starts with, if any.
func leadingName(s string) string {
	if s == "" || !text.IsLetter(s[0]) {
		return ""
	}
	end := 1
	for end < len(s) && (text.IsAlphanumeric(s[end]) || s[end] == '-') {
		end++
	}
	return s[:end]
}

// startsRule reports whether s starts with a name and an equals sign.
func startsRule(s string) bool {
	name := leadingName(s)
	return name != "" && strings.HasPrefix(strings.TrimLeft(s[len(name):], " \t\n\f\r"), "=")
}

func parse(file string, source []byte, imported bool) (doc document) {
	p := parser{at: place{file: file, line: 1, imported: imported}}
	if len(source) > maxSourceBytes {
		p.at.line += strings.Count(withLineFeeds(string(source[:maxSourceBytes])), "\n")
		p.at.fail("the grammar is over the limit of %d bytes", maxSourceBytes)
	}
	if bytes.IndexByte(source, 0) >= 0 {
		p.at.fail("the grammar holds NUL bytes; save it as UTF-8 text, not UTF-16")
	}
	p.rest = withLineFeeds(strings.TrimPrefix(string(source), "\ufeff"))
	p.skipSpace()
	for p.rest != "" {
		p.at.rule = ""
		if p.take("@") {
			p.directive(&doc)
		} else {
			doc.definitions = append(doc.definitions, p.definition())
		}
		p.skipSpace()
	}
	return doc
}

func (p *parser) directive(doc *document) {
	keyword := p.name("import or start after @")
	p.rest = strings.TrimLeft(p.rest, " \t")
	d := directive{p.at, p.name("a name after @" + keyword)}
	switch strings.ToLower(keyword) {
	case "import":
		doc.imports = append(doc.imports, d)
	case "start":
		if doc.start != nil {
			p.at.fail("a second @start; the first is on line %d", doc.start.at.line)
		}
		doc.start = &d
	default:
		p.at.fail("unknown directive @%s; there are @import and @start", keyword)
	}
}

func (p *parser) definition() definition {
	p.at.rule = p.name("a rule name")
	def := definition{at: p.at}
	p.expect("=")
	def.extends = p.take("/")
	def.body = p.choice()
	if p.rest != "" && strings.ContainsAny(p.rest[:1], ")]}") {
		p.at.fail("%s closes nothing", p.found())
	}
	return def
}

func (p *parser) choice() *expr {
	p.depth++
	if p.depth > maxDepth {
		p.at.fail("nested deeper than the limit of %d levels", maxDepth)
	}
	e := p.node(exprChoice)
	e.parts = []*expr{p.sequence()}
	for p.take("/") {
		e.parts = append(e.parts, p.sequence())
	}
	p.depth--
	return simplify(e)
}

func (p *parser) sequence() *expr {
	before := p.at
	p.skipSpace()
	e := p.node(exprSequence)
	for !p.atSequenceEnd() {
		e.parts = append(e.parts, p.difference())
	}
	if len(e.parts) == 0 {
		before.fail("expected an element, found %s", p.found())
	}
	return simplify(e)
}

func (p *parser) atSequenceEnd() bool {
	return p.rest == "" || strings.ContainsAny(p.rest[:1], "/)]}@") || startsRule(p.rest)
}

// difference reads "a - b - c" as a - (b / c), which keeps the tree shallow.
func (p *parser) difference() *expr {
	e, excluded := p.node(exprDifference), p.node(exprChoice)
	kept := p.repetition()
	for p.take("-") {
		p.skipSpace()
		excluded.parts = append(excluded.parts, p.repetition())
	}
	if excluded.parts == nil {
		return kept
	}
	e.parts = []*expr{kept, simplify(excluded)}
	return e
}

func (p *parser) repetition() *expr {
	defer p.skipSpace()
	e := p.node(exprRepeat)
	least, counted := p.number(10, maxNodes)
	e.min, e.max = least, least
	if p.take("*") {
		e.max = unbounded
		most, ok := p.number(10, maxNodes)
		if ok {
			e.max = most
		}
	} else if !counted {
		return p.element()
	}
	if e.max != unbounded && e.max < e.min {
		p.at.fail("the repetition %d*%d has its minimum above its maximum", e.min, e.max)
	}
	if e.max == 0 && p.take("<") { // RFC 3986 writes the empty path as 0<pchar>
		p.until('>')
		return p.node(exprSequence)
	}
	e.parts = []*expr{p.element()}
	return e
}

func (p *parser) element() *expr {
	e := p.node(exprRule)
	switch {
	case p.take("("):
		return p.group(")")
	case p.take("["):
		e.kind, e.max = exprRepeat, 1
		e.parts = []*expr{p.group("]")}
		return e
	case p.take("{"):
		p.skipSpace()
		e.kind = exprToken
		e.name = p.name("a token name")
		p.expect(":")
		e.parts = []*expr{p.group("}")}
		return e
	case p.take(`"`), p.take(`%i"`):
		return p.text(true)
	case p.take(`%s"`):
		return p.text(false)
	case p.take("%x"):
		return p.values(16)
	case p.take("%d"):
		return p.values(10)
	case p.take("%b"):
		return p.values(2)
	case p.take("<"):
		p.at.fail("prose in <...> cannot be compiled; write it as rules")
		return nil
	default:
		e.name = p.name("an element")
		return e
	}
}

func (p *parser) group(closer string) *expr {
	opened := p.at
	e := p.choice()
	if !p.take(closer) {
		opened.fail("expected %q, found %s", closer, p.found())
	}
	return e
}

func (p *parser) text(ignoreCase bool) *expr {
	e := p.node(exprSequence)
	for _, b := range []byte(p.until('"')) {
		if b < ' ' || b > '~' {
			p.at.fail("quoted text must be printable ASCII; write other bytes like %%x%02X", b)
		}
		one := p.byteNode(b, b)
		if lower := b | 0x20; ignoreCase && lower >= 'a' && lower <= 'z' {
			one.set.add(b ^ 0x20)
		}
		e.parts = append(e.parts, one)
	}
	return simplify(e)
}

// values reads what follows %x: 41, 41-5A or 0D.0A.
func (p *parser) values(base int) *expr {
	value := func() byte {
		n, ok := p.number(base, 255)
		if !ok {
			p.at.fail("expected a byte value, found %s", p.found())
		}
		return byte(n)
	}
	first := value()
	if p.take("-") {
		last := value()
		if last < first {
			p.at.fail("the range %%x%02X-%02X runs backwards", first, last)
		}
		return p.byteNode(first, last)
	}
	e := p.node(exprSequence)
	e.parts = []*expr{p.byteNode(first, first)}
	for p.take(".") {
		b := value()
		e.parts = append(e.parts, p.byteNode(b, b))
	}
	return simplify(e)
}

func (p *parser) number(base, limit int) (n int, ok bool) {
	digits := "0123456789abcdefABCDEF"
	if base <= 10 {
		digits = digits[:base]
	}
	rest := strings.TrimLeft(p.rest, digits)
	written := p.rest[:len(p.rest)-len(rest)]
	if written == "" {
		return 0, false
	}
	value, err := strconv.ParseInt(written, base, 32)
	if err != nil || int(value) > limit {
		p.at.fail("%.20s is over the limit of %s", written, strconv.FormatInt(int64(limit), base))
	}
	p.rest = rest
	return int(value), true
}

func (p *parser) name(wanted string) string {
	name := leadingName(p.rest)
	if name == "" {
		p.at.fail("expected %s, found %s", wanted, p.found())
	}
	p.rest = p.rest[len(name):]
	return name
}

func (p *parser) until(closer byte) string {
	end := strings.IndexAny(p.rest, string(closer)+"\n")
	if end < 0 || p.rest[end] != closer {
		p.at.fail("no closing %c on this line", closer)
	}
	inside := p.rest[:end]
	p.rest = p.rest[end+1:]
	return inside
}

// take moves past text if that comes next, in any letter case.
func (p *parser) take(text string) bool {
	if len(p.rest) < len(text) || !strings.EqualFold(p.rest[:len(text)], text) {
		return false
	}
	p.rest = p.rest[len(text):]
	return true
}

func (p *parser) expect(text string) {
	before := p.at
	p.skipSpace()
	if !p.take(text) {
		before.fail("expected %q, found %s", text, p.found())
	}
}

func (p *parser) skipSpace() {
	inComment := false
	for p.rest != "" {
		switch b := p.rest[0]; {
		case b == '\n':
			inComment = false
			p.at.line++
		case b == ';':
			inComment = true
		case !inComment && b != ' ' && b != '\t':
			return
		}
		p.rest = p.rest[1:]
	}
}

func (p *parser) found() string {
	if p.rest == "" {
		return "the end of the file"
	}
	if name := leadingName(p.rest); name != "" {
		return strconv.Quote(name)
	}
	_, size := utf8.DecodeRuneInString(p.rest)
	return strconv.Quote(p.rest[:size])
}

func (p *parser) node(kind exprKind) *expr { return &expr{kind: kind, at: p.at} }

func (p *parser) byteNode(first, last byte) *expr {
	return &expr{kind: exprBytes, at: p.at, set: byteRange(first, last)}
}

// simplify unwraps a sequence or choice of one.
func simplify(e *expr) *expr {
	if len(e.parts) == 1 {
		return e.parts[0]
	}
	return e
}
