package fsm

import (
	"slices"
	"strings"
)

// coreRules are those of RFC 5234, appendix B.1.
const coreRules = `
ALPHA  = %x41-5A / %x61-7A
BIT    = "0" / "1"
CHAR   = %x01-7F
CR     = %x0D
CRLF   = CR LF
CTL    = %x00-1F / %x7F
DIGIT  = %x30-39
DQUOTE = %x22
HEXDIG = DIGIT / "A" / "B" / "C" / "D" / "E" / "F"
HTAB   = %x09
LF     = %x0A
LWSP   = *( WSP / CRLF WSP )
OCTET  = %x00-FF
SP     = %x20
VCHAR  = %x21-7E
WSP    = SP / HTAB
`

// ruleSet is a grammar with its imports merged in.
type ruleSet struct {
	byName map[string]definition // by lower-case name
	start  directive
	// home is the user's line to blame when no other stands out.
	home place
}

func (r *ruleSet) lookup(name string) (definition, bool) {
	def, ok := r.byName[strings.ToLower(name)]
	return def, ok
}

// load reads a grammar and checks that its rules are defined and not recursive.
func load(file string, source []byte, opts Options) *ruleSet {
	r := &ruleSet{byName: map[string]definition{}}
	imported := map[string]bool{}
	r.merge(parse("core rules", []byte(coreRules), true), opts, imported)
	doc := parse(file, source, false)
	r.merge(doc, opts, imported)
	if doc.start == nil {
		r.chooseStart(doc)
	}
	if r.start.name == "" {
		place{file: file, line: 1}.fail("the grammar has no rules")
	}
	switch {
	case !r.start.at.imported:
		r.home = r.start.at
	case len(doc.definitions) > 0:
		r.home = doc.definitions[0].at
	default:
		r.home = doc.imports[0].at
	}
	c := checker{rules: r, heights: map[string]int{}}
	c.rule(r.start.name, r.start.at)
	for _, def := range doc.definitions {
		c.rule(def.at.rule, def.at)
	}
	return r
}

func (r *ruleSet) merge(doc document, opts Options, imported map[string]bool) {
	for _, d := range doc.imports {
		name := strings.ToLower(d.name)
		if imported[name] {
			continue
		}
		imported[name] = true
		var source []byte
		found := false
		if opts.Import != nil {
			source, found = opts.Import(name)
		}
		if !found {
			d.at.fail("there is no grammar %s to import", d.name)
		}
		r.merge(parse(name+".abnf", source, true), opts, imported)
	}
	definedOn := map[string]int{}
	for _, def := range doc.definitions {
		name := strings.ToLower(def.at.rule)
		old, exists := r.byName[name]
		switch {
		case def.extends && !exists:
			def.at.fail("=/ adds to a rule that is not defined")
		case def.extends:
			if old.body.kind != exprChoice {
				old.body = &expr{kind: exprChoice, at: old.at, parts: []*expr{old.body}}
			}
			old.body.parts = append(old.body.parts, def.body)
			def = old
		case definedOn[name] != 0:
			def.at.fail("already defined on line %d; =/ adds alternatives", definedOn[name])
		default:
			definedOn[name] = def.at.line
		}
		r.byName[name] = def
	}
	if doc.start != nil {
		r.start = *doc.start
	}
}

// chooseStart picks the file's first rule that no other rule uses. A file that
// only replaces imported rules has none, and keeps the imported start.
func (r *ruleSet) chooseStart(doc document) {
	used := map[string]bool{}
	var visit func(e *expr)
	visit = func(e *expr) {
		if e.kind == exprRule {
			used[strings.ToLower(e.name)] = true
		}
		for _, part := range e.parts {
			visit(part)
		}
	}
	for _, def := range r.byName {
		visit(def.body)
	}
	first := slices.IndexFunc(doc.definitions, func(def definition) bool {
		return !used[strings.ToLower(def.at.rule)]
	})
	if first < 0 && r.start.name == "" && len(doc.definitions) > 0 {
		first = 0
	}
	if first >= 0 {
		at := doc.definitions[first].at
		r.start = directive{at, at.rule}
	}
}

// checker finds undefined rules, recursion, and chains of rules that are too deep.
type checker struct {
	rules   *ruleSet
	heights map[string]int // of the rules checked so far
	path    []string
}

func (c *checker) rule(name string, usedAt place) (height int) {
	def, ok := c.rules.lookup(name)
	if !ok {
		usedAt.fail("%s is not defined", name)
	}
	name = def.at.rule
	if i := slices.Index(c.path, name); i >= 0 {
		usedAt.fail("recursion cannot be compiled: %s -> %s", strings.Join(c.path[i:], " -> "), name)
	}
	height, known := c.heights[name]
	if len(c.path)+height >= maxDepth {
		c.blame(usedAt).fail("rules are nested deeper than the limit of %d levels", maxDepth)
	}
	if !known {
		c.path = append(c.path, name)
		height = c.expr(def.body) + 1
		c.path = c.path[:len(c.path)-1]
		c.heights[name] = height
	}
	return height
}

// blame returns the user's line that is most to blame for too deep a chain of
// rules: the last on the way to usedAt, or else their rule with most below it.
func (c *checker) blame(usedAt place) place {
	if !usedAt.imported {
		return usedAt
	}
	for _, name := range slices.Backward(c.path) {
		if def, _ := c.rules.lookup(name); !def.at.imported {
			return def.at
		}
	}
	s := scores{}
	for name, height := range c.heights {
		if def, _ := c.rules.lookup(name); !def.at.imported {
			s[def.at] = height
		}
	}
	return s.worst(c.rules.home)
}

func (c *checker) expr(e *expr) (height int) {
	if e.kind == exprRule {
		return c.rule(e.name, e.at)
	}
	for _, part := range e.parts {
		height = max(height, c.expr(part))
	}
	return height
}
