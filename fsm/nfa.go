package fsm

import (
	"slices"
	"strings"
)

type nodeKind uint8

const (
	nodeSplit nodeKind = iota // goes on to each of next, reading nothing
	nodeBytes
	nodeOpen
	nodeClose
	nodeAccept
)

type nodeID int32

const noToken = -1

type node struct {
	kind  nodeKind
	token int8 // that the node opens or closes
	set   byteSet
	next  []nodeID
	at    *place
	owner *expr // see blame.go
}

// nfa is a Thompson automaton in which every node can reach the accepting one.
// That is what makes a scan stop at the first hopeless byte, and no later.
type nfa struct {
	nodes   []node
	start   nodeID
	tokens  []string
	classes []byteSet // bytes that no node tells apart
	origin  place     // of the start rule
	work    int

	// See blame.go.
	home   place
	owner  *expr        // of the nodes that are being added
	owners []*expr      // all that have done work
	blame  func() place // for too much work, or too many states
}

// spend counts work, so that a grammar that explodes is refused in about a second.
func (g *nfa) spend(work int) {
	g.work += work
	if g.owner != nil {
		if g.owner.work == 0 {
			g.owners = append(g.owners, g.owner)
		}
		g.owner.work += work
	}
	if g.work > maxWork {
		g.blame().fail("the grammar is too complex: over the limit of %d steps to compile", maxWork)
	}
}

func (g *nfa) add(n node) nodeID {
	if len(g.nodes) >= maxNodes {
		g.mostNodes().fail("the rules expand to more than the limit of %d elements", maxNodes)
	}
	n.owner = g.owner
	g.nodes = append(g.nodes, n)
	return nodeID(len(g.nodes) - 1)
}

type nfaBuilder struct {
	*nfa
	rules   *ruleSet
	sets    map[*expr]*byteSet // nil for an expression that is not one byte
	inToken int8
	// excluding is set in the right side of a difference, where tokens mean nothing.
	excluding bool
}

func buildNFA(rules *ruleSet, tokens []string) *nfa {
	start, _ := rules.lookup(rules.start.name)
	b := nfaBuilder{
		nfa:   &nfa{tokens: tokens, origin: start.at, home: rules.home},
		rules: rules, sets: map[*expr]*byteSet{}, inToken: noToken,
	}
	b.blame = b.mostWork
	accept := b.add(node{kind: nodeAccept})
	b.start = b.build(start.body, accept)
	b.trim(accept)
	b.classes = b.partition(b.nodes)
	return b.nfa
}

// build adds the nodes that match e and then go on to next.
func (b *nfaBuilder) build(e *expr, next nodeID) nodeID {
	outer := b.owner
	b.owner = heavier(outer, e)
	start := b.expand(e, next)
	b.owner = outer
	return start
}

func (b *nfaBuilder) expand(e *expr, next nodeID) nodeID {
	b.spend(1)
	if set := b.oneByte(e); set != nil {
		return b.add(node{kind: nodeBytes, set: *set, next: []nodeID{next}, at: &e.at})
	}
	switch e.kind {
	case exprRule:
		def, _ := b.rules.lookup(e.name)
		return b.build(def.body, next)
	case exprChoice:
		starts := make([]nodeID, len(e.parts))
		for i, part := range e.parts {
			starts[i] = b.build(part, next)
		}
		return b.add(node{next: starts})
	case exprRepeat:
		return b.repeat(e, next)
	case exprDifference:
		return b.difference(e, next)
	case exprToken:
		return b.token(e, next)
	default:
		for _, part := range slices.Backward(e.parts) {
			next = b.build(part, next)
		}
		return next
	}
}

func (b *nfaBuilder) repeat(e *expr, exit nodeID) nodeID {
	next := exit
	if e.max == unbounded {
		next = b.add(node{})
		body := b.build(e.parts[0], next)
		b.nodes[next].next = []nodeID{body, exit}
	}
	for range e.max - e.min {
		next = b.add(node{next: []nodeID{b.build(e.parts[0], next), exit}})
	}
	for range e.min {
		next = b.build(e.parts[0], next)
	}
	return next
}

func (b *nfaBuilder) token(e *expr, next nodeID) nodeID {
	token := int8(slices.Index(b.tokens, strings.ToLower(e.name)))
	switch {
	case token < 0:
		e.at.fail("unknown token %s; there are %s", e.name, strings.Join(b.tokens, ", "))
	case b.excluding:
		return b.build(e.parts[0], next)
	case b.inToken != noToken:
		e.at.fail("token %s lies inside token %s", e.name, b.tokens[b.inToken])
	}
	next = b.add(node{kind: nodeClose, token: token, next: []nodeID{next}, at: &e.at})
	b.inToken = token
	next = b.build(e.parts[0], next)
	b.inToken = noToken
	return b.add(node{kind: nodeOpen, token: token, next: []nodeID{next}, at: &e.at})
}

// oneByte returns the set of an expression that matches exactly one byte.
// Folding these keeps the automaton a tenth of the size.
func (b *nfaBuilder) oneByte(e *expr) *byteSet {
	set, known := b.sets[e]
	if known {
		return set
	}
	switch e.kind {
	case exprBytes:
		set = &e.set
	case exprRule:
		def, _ := b.rules.lookup(e.name)
		set = b.oneByte(def.body)
	case exprChoice:
		set = &byteSet{}
		for _, part := range e.parts {
			more := b.oneByte(part)
			if more == nil {
				set = nil
				break
			}
			*set = set.union(*more)
		}
	case exprDifference:
		if kept, excluded := b.oneByte(e.parts[0]), b.oneByte(e.parts[1]); kept != nil && excluded != nil {
			set = new(kept.minus(*excluded))
		}
	default:
	}
	b.sets[e] = set
	return set
}

// trim removes the edges to nodes from which no input is accepted.
func (g *nfa) trim(accept nodeID) {
	sources := make([][]nodeID, len(g.nodes))
	for id, n := range g.nodes {
		if n.kind == nodeBytes && n.set.empty() {
			continue
		}
		for _, next := range n.next {
			sources[next] = append(sources[next], nodeID(id))
		}
	}
	useful := make([]bool, len(g.nodes))
	pending := []nodeID{accept}
	for len(pending) > 0 {
		id := pending[0]
		pending = pending[1:]
		if !useful[id] {
			useful[id] = true
			pending = append(pending, sources[id]...)
		}
	}
	if !useful[g.start] {
		g.origin.fail("no input matches this rule")
	}
	for id := range g.nodes {
		n := &g.nodes[id]
		n.next = slices.DeleteFunc(n.next, func(next nodeID) bool { return !useful[next] })
	}
}

// partition groups the bytes that none of the nodes tells apart.
func (g *nfa) partition(nodes []node) []byteSet {
	classes := []byteSet{byteRange(0, 255)}
	seen := map[byteSet]bool{}
	g.spend(len(nodes))
	for _, n := range nodes {
		if n.kind != nodeBytes || seen[n.set] {
			continue
		}
		seen[n.set] = true
		g.spend(len(classes))
		for i, class := range classes {
			if outside := class.minus(n.set); !outside.empty() && outside != class {
				classes[i] = outside
				classes = append(classes, class.minus(outside))
			}
		}
	}
	return classes
}
