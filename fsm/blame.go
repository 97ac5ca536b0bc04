package fsm

// Whom to blame when a grammar is over a limit.
//
// A limit is passed by the grammar as a whole, and often while imported rules
// are being expanded. The user can only mend their own file, so the error must
// name the line of it that did most:
//
//	@import rfc3986
//	port  = 1*4DIGIT
//	query = *ALPHA "a" 30ALPHA     <- this line, not the start rule of rfc3986
//
// So each NFA node has an owner: of the user's expressions that it was expanded
// from, the one that repeats most often, or else the innermost. Each limit then
// scores the owners' lines by what it counts. Nodes that come from imported rules
// alone have no owner.

import (
	"cmp"
	"slices"
)

// copies returns how many times an expression repeats its part.
func (e *expr) copies() int { return max(e.min, e.max, 1) }

// heavier returns the better owner of two, or inner in a tie. Either may be nil.
func heavier(outer, inner *expr) *expr {
	if inner == nil || inner.at.imported || outer != nil && outer.copies() > inner.copies() {
		return outer
	}
	return inner
}

// scores holds a number for each of the user's lines.
type scores map[place]int

func (s scores) add(owner *expr, score int) {
	if owner != nil {
		s[owner.at] += score
	}
}

// worst returns the line with the highest score, the first in a tie, or
// fallback if none has one.
func (s scores) worst(fallback place) place {
	worst, highest := fallback, 0
	for at, score := range s {
		if cmp.Or(cmp.Compare(score, highest), cmp.Compare(worst.line, at.line), cmp.Compare(worst.rule, at.rule)) > 0 {
			worst, highest = at, score
		}
	}
	return worst
}

// mostNodes returns the line that expanded to the most nodes.
func (g *nfa) mostNodes() place {
	s := scores{}
	for _, n := range g.nodes {
		s.add(n.owner, 1)
	}
	return s.worst(g.home)
}

// mostWork returns the line that took the most work to expand.
func (g *nfa) mostWork() place {
	s := scores{}
	for _, owner := range g.owners {
		s.add(owner, owner.work)
	}
	return s.worst(g.home)
}

// mostThreads returns the line that the most of some threads are in.
func (g *nfa) mostThreads(threads []thread) place {
	s := scores{}
	for _, t := range threads {
		s.add(g.nodes[t.node].owner, 1)
	}
	return s.worst(g.mostNodes())
}

// mostStates returns the line that tells the most states apart: the one whose
// nodes occur in the most combinations. A long list of alternatives may be in
// every state, but always in the same few ways.
func (d *determinizer) mostStates() place {
	type combination struct {
		at   place
		hash uint64 // of the line's nodes in one state
	}
	seen := map[combination]bool{}
	s := scores{}
	for key := range d.ids {
		nodes := nodesOfKey(key)
		nodes = slices.DeleteFunc(nodes, func(id nodeID) bool { return d.nodes[id].owner == nil })
		hashes := map[place]uint64{}
		for _, id := range nodes {
			at := d.nodes[id].owner.at
			hashes[at] = (hashes[at] ^ uint64(id)) * fnvPrime
		}
		for at, hash := range hashes {
			if c := (combination{at, hash}); !seen[c] {
				seen[c] = true
				s[at]++
			}
		}
	}
	return s.worst(d.mostNodes())
}

const fnvPrime = 1099511628211
