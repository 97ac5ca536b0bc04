package fsm

import (
	"encoding/binary"
	"slices"
)

// An NFA has no way to say "but not". To match "kept - excluded", both sides must
// read the input together, and excluded must be followed in all the nodes that it
// could be in at once. That can take many nodes, and counts against the limits.

// difference builds "kept - excluded" as a product: each node is a node of
// kept, paired with the set of nodes that excluded is in after the same bytes.
// Tokens in kept survive, as its nodes do.
func (b *nfaBuilder) difference(e *expr, next nodeID) nodeID {
	end := b.add(node{kind: nodeAccept})
	kept := b.build(e.parts[0], end)
	wasExcluding := b.excluding
	b.excluding = true
	excluded := b.build(e.parts[1], end)
	b.excluding = wasExcluding

	// The product grows with whichever side is the more intricate.
	for _, n := range b.nodes[end:] {
		b.owner = heavier(n.owner, b.owner)
	}

	p := product{nfa: b.nfa, classes: b.partition(b.nodes[end:]), subsetIDs: map[string]int{}, paired: map[pair]nodeID{}}
	start := p.node(pair{kept, p.subset([]nodeID{excluded})})
	for len(p.pending) > 0 {
		at := p.pending[0]
		p.pending = p.pending[1:]
		n := b.nodes[at.kept]
		switch n.kind {
		case nodeAccept:
			n = node{}
			if !slices.Contains(p.subsets[at.excluded], end) {
				n.next = []nodeID{next}
			}
		case nodeBytes:
			n = node{next: p.splitByExcluded(n, at.excluded)}
		default:
			n.next = slices.Clone(n.next)
			for i, target := range n.next {
				n.next[i] = p.node(pair{target, at.excluded})
			}
		}
		n.owner = b.owner
		b.nodes[p.paired[at]] = n
	}
	return start
}

type pair struct {
	kept     nodeID
	excluded int // index into subsets
}

type product struct {
	*nfa
	classes   []byteSet
	subsets   [][]nodeID
	subsetIDs map[string]int
	paired    map[pair]nodeID
	pending   []pair
}

func (p *product) node(at pair) nodeID {
	id, ok := p.paired[at]
	if !ok {
		id = p.add(node{})
		p.paired[at] = id
		p.pending = append(p.pending, at)
	}
	return id
}

// splitByExcluded returns a copy of n for each subset that its bytes lead to.
func (p *product) splitByExcluded(n node, subset int) (copies []nodeID) {
	byTarget := map[int]nodeID{}
	for _, class := range p.classes {
		b := class.first()
		if !n.set.has(b) {
			continue
		}
		var moved []nodeID
		p.spend(1 + len(p.subsets[subset]))
		for _, id := range p.subsets[subset] {
			if from := &p.nodes[id]; from.kind == nodeBytes && from.set.has(b) {
				moved = append(moved, from.next...)
			}
		}
		target := p.subset(moved)
		id, ok := byTarget[target]
		if !ok {
			id = p.add(node{kind: nodeBytes, at: n.at, next: []nodeID{p.node(pair{n.next[0], target})}})
			byTarget[target] = id
			copies = append(copies, id)
		}
		p.nodes[id].set = p.nodes[id].set.union(class)
	}
	return copies
}

// subset interns the nodes that follow from pending without reading a byte.
func (p *product) subset(pending []nodeID) int {
	var members []nodeID
	seen := map[nodeID]bool{}
	for len(pending) > 0 {
		p.spend(1)
		id := pending[0]
		pending = pending[1:]
		switch {
		case seen[id]:
		case p.nodes[id].kind == nodeSplit:
			seen[id] = true
			pending = append(pending, p.nodes[id].next...)
		default:
			seen[id] = true
			members = append(members, id)
		}
	}
	slices.Sort(members)
	var key []byte
	for _, id := range members {
		key = binary.AppendUvarint(key, uint64(id))
	}
	index, ok := p.subsetIDs[string(key)]
	if !ok {
		index = len(p.subsets)
		p.subsetIDs[string(key)] = index
		p.subsets = append(p.subsets, members)
	}
	return index
}
