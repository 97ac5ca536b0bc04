package fsm

// The subset construction, with token marks.
//
// A plain DFA says only whether input matches. We also want to know where each
// token lies, with no second pass, though the NFA may be in several readings at
// once: in "//a:1", a is a host or a user. So a scan notes positions in a few
// slots, called cuts, and each reading remembers which cuts are its own. A mark
// is that memory for one end of one token.
//
// A state is a set of threads. A thread is an NFA node and the marks made on
// the way to it. A mark never holds a position, only the cut that does, so
// there are finitely many states and no step has to copy a cut.
//
// A mark is made at EndCut, which means "here". When the next byte is read, all
// threads that survive it and have such marks share one store, into the lowest
// cut that none of them still needs:
//
//	//a     user open             host closed here
//	//a:    user closed at cut 2  host closed at cut 2     one store
//	//a:1@  user closed at cut 2  (dead)
//
// A token that starts a few delimiter bytes after the last one ended counts
// from that end. So "just after ?" and "inside the query" are one state, and a
// vector search through the query needs no store on its first byte.

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

var here = automaton.NewMark(automaton.EndCut, 0)

type thread struct {
	node  nodeID
	marks automaton.Layout
	// anchor is the current position, while that is close after a token's end.
	anchor automaton.Mark
}

const dead = -1

type edge struct {
	to  int32
	cut uint8
}

type state struct {
	edges          []edge // by class
	atEnd, atFault automaton.Outcome
	rules          []string
}

type determinizer struct {
	*nfa
	states  []state
	threads [][]thread
	ids     map[string]int32
	// visited holds, by node, the thread that closure number visitedIn found there.
	visited   []thread
	visitedIn []int
	closures  int
}

func determinize(g *nfa) []state {
	d := determinizer{
		nfa: g, ids: map[string]int32{},
		visited: make([]thread, len(g.nodes)), visitedIn: make([]int, len(g.nodes)),
	}
	g.blame = d.mostStates
	d.state([]thread{{node: g.start, anchor: automaton.NewMark(automaton.ZeroCut, 0)}})
	for id := 0; id < len(d.states); id++ {
		edges := make([]edge, len(g.classes))
		for i, class := range g.classes {
			edges[i] = d.move(d.threads[id], class.first())
		}
		d.states[id].edges = edges
		d.threads[id] = nil
	}
	return d.states
}

func (d *determinizer) move(threads []thread, b byte) edge {
	d.spend(1 + len(threads)/8)
	var moved []thread
	var needed uint16
	for _, t := range threads {
		if n := &d.nodes[t.node]; n.kind == nodeBytes && n.set.has(b) {
			t.node = n.next[0]
			moved = append(moved, t)
			t.eachMark(func(m *automaton.Mark) { needed |= 1 << m.Cut() })
		}
	}
	if moved == nil {
		return edge{to: dead}
	}
	cut := uint8(automaton.EndCut)
	if needed&(1<<automaton.EndCut) != 0 {
		cut = uint8(bits.TrailingZeros16(^(needed | 1<<automaton.ZeroCut)))
		if cut > automaton.EndCut {
			d.mostThreads(moved).fail("placing the tokens takes more than the limit of %d positions at once", automaton.EndCut-1)
		}
	}
	for i := range moved {
		t := &moved[i]
		t.eachMark(func(m *automaton.Mark) {
			if *m == here {
				*m = automaton.NewMark(cut, 0)
			}
		})
		if t.anchor != 0 && t.anchor.Delta() < automaton.MaxDelta {
			t.anchor = automaton.NewMark(t.anchor.Cut(), t.anchor.Delta()+1)
		} else {
			t.anchor = 0
		}
	}
	return edge{d.state(moved), cut}
}

func (t *thread) eachMark(visit func(*automaton.Mark)) {
	for token := range t.marks {
		for side := range t.marks[token] {
			if m := &t.marks[token][side]; *m != 0 {
				visit(m)
			}
		}
	}
	if t.anchor != 0 {
		visit(&t.anchor)
	}
}

// state interns the closure of some threads.
func (d *determinizer) state(pending []thread) int32 {
	threads := d.closure(pending)
	key := keyOf(threads)
	id, ok := d.ids[string(key)]
	if !ok {
		if len(d.states) >= maxStates {
			d.blame().fail("the grammar needs more than the limit of %d states", maxStates)
		}
		id = int32(len(d.states))
		d.ids[string(key)] = id
		d.states = append(d.states, d.describe(threads))
		d.threads = append(d.threads, threads)
	}
	return id
}

// keyOf packs threads into bytes that can key a map.
func keyOf(threads []thread) []byte {
	key := make([]byte, 0, 20*len(threads))
	for _, t := range threads {
		key = binary.AppendUvarint(key, uint64(t.node))
		key = append(key, byte(t.anchor))
		for _, marks := range t.marks {
			key = append(key, byte(marks[0]), byte(marks[1]))
		}
	}
	return key
}

// nodesOfKey returns the nodes of the threads that keyOf packed.
func nodesOfKey(key string) (nodes []nodeID) {
	const anchorAndMarks = 1 + 2*automaton.MaxTokens
	rest := []byte(key)
	for len(rest) > 0 {
		id, size := binary.Uvarint(rest)
		nodes = append(nodes, nodeID(id))
		rest = rest[size+anchorAndMarks:]
	}
	return nodes
}

// closure follows the edges that read nothing, and makes the marks on them.
func (d *determinizer) closure(pending []thread) (threads []thread) {
	d.closures++
	for len(pending) > 0 {
		d.spend(1)
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if d.visitedIn[t.node] == d.closures {
			d.requireSameMarks(t, d.visited[t.node])
			continue
		}
		d.visitedIn[t.node], d.visited[t.node] = d.closures, t
		n := &d.nodes[t.node]
		switch n.kind {
		case nodeBytes, nodeAccept:
			threads = append(threads, t)
			continue
		case nodeOpen:
			if t.marks[n.token][0] != 0 {
				n.at.fail("token %s can occur twice in one input", d.tokens[n.token])
			}
			t.marks[n.token][0] = cmp.Or(t.anchor, here)
			t.anchor = 0
		case nodeClose:
			t.marks[n.token][1], t.anchor = here, here
		case nodeSplit:
		}
		for _, next := range n.next {
			t.node = next
			pending = append(pending, t)
		}
	}
	slices.SortFunc(threads, func(a, b thread) int { return cmp.Compare(b.node, a.node) })
	return threads
}

// requireSameMarks fails if two ways to one node place a token differently:
// whatever follows, the input then has two readings.
func (d *determinizer) requireSameMarks(a, b thread) {
	for token := range a.marks {
		if a.marks[token] == b.marks[token] {
			continue
		}
		at := &d.origin
		for _, n := range d.nodes {
			if n.kind == nodeOpen && int(n.token) == token {
				at = n.at
			}
		}
		at.fail("token %s is ambiguous: some input can be split into tokens in two ways", d.tokens[token])
	}
}

func (d *determinizer) describe(threads []thread) (s state) {
	// After a fault, a token is readable if all threads have closed it alike.
	s.atFault.Layout = threads[0].marks
	for _, t := range threads {
		for token, marks := range t.marks {
			if marks[1] == 0 || marks != s.atFault.Layout[token] {
				s.atFault.Layout[token] = [2]automaton.Mark{}
			}
		}
		n := &d.nodes[t.node]
		if n.kind == nodeAccept {
			s.atEnd = automaton.Outcome{Layout: t.marks, Valid: true}
			continue
		}
		if len(s.rules) < 3 && !slices.Contains(s.rules, n.at.rule) {
			s.rules = append(s.rules, n.at.rule)
		}
	}
	if !s.atEnd.Valid {
		s.atEnd = s.atFault
	}
	return s
}
