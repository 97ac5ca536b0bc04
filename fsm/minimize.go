package fsm

// The subset construction makes many states that behave alike, and a smaller
// table stays in the cache. Hopcroft's algorithm starts with blocks of states
// that look the same, and splits a block whenever some byte takes only part of it
// into another block, the splitter. Each block that is left becomes one state.

import (
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// minimize merges the states that give the same stores and outcomes on all
// input, by Hopcroft's algorithm. The result is in breadth-first order.
func minimize(states []state) []state {
	p := initialPartition(states)
	classes := len(states[0].edges)
	type arrival struct{ from, class int32 }
	arrivals := make([][]arrival, len(states))
	for from, s := range states {
		for class, e := range s.edges {
			if e.to != dead {
				arrivals[e.to] = append(arrivals[e.to], arrival{int32(from), int32(class)})
			}
		}
	}
	// A split appends the smaller half, so this visits just the blocks it must.
	sources := make([][]int32, classes)
	for splitter := 0; splitter < len(p.blocks); splitter++ {
		for _, s := range p.members(splitter) {
			for _, a := range arrivals[s] {
				sources[a.class] = append(sources[a.class], a.from)
			}
		}
		for class := range sources {
			p.split(sources[class])
			sources[class] = sources[class][:0]
		}
	}
	return p.quotient(states)
}

// partition keeps each block as a range of order.
type partition struct {
	order    []int32
	position []int32 // of each state in order
	blockOf  []int
	blocks   []block
}

type block struct{ start, end, marked int32 }

func (p *partition) members(b int) []int32 { return p.order[p.blocks[b].start:p.blocks[b].end] }

func initialPartition(states []state) *partition {
	type signature struct {
		atEnd, atFault automaton.Outcome
		cuts           string // a dead edge has cut 0, which no live one has
	}
	var groups [][]int32
	groupOf := map[signature]int{}
	for id, s := range states {
		cuts := make([]byte, len(s.edges))
		for class, e := range s.edges {
			cuts[class] = e.cut
		}
		key := signature{s.atEnd, s.atFault, string(cuts)}
		if _, ok := groupOf[key]; !ok {
			groupOf[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], int32(id))
	}
	p := &partition{position: make([]int32, len(states)), blockOf: make([]int, len(states))}
	for b, group := range groups {
		start := int32(len(p.order))
		for _, s := range group {
			p.position[s], p.blockOf[s] = int32(len(p.order)), b
			p.order = append(p.order, s)
		}
		p.blocks = append(p.blocks, block{start: start, end: int32(len(p.order))})
	}
	return p
}

// split parts the given states from the others in their blocks.
func (p *partition) split(states []int32) {
	var touched []int
	for _, s := range states {
		b := &p.blocks[p.blockOf[s]]
		if b.marked == 0 {
			touched = append(touched, p.blockOf[s])
		}
		front := b.start + b.marked
		other := p.order[front]
		p.order[front], p.order[p.position[s]] = s, other
		p.position[other], p.position[s] = p.position[s], front
		b.marked++
	}
	for _, id := range touched {
		b := p.blocks[id]
		smaller, larger := block{start: b.start, end: b.start + b.marked}, block{start: b.start + b.marked, end: b.end}
		if smaller.end-smaller.start > larger.end-larger.start {
			smaller, larger = larger, smaller
		}
		p.blocks[id] = larger
		if smaller.start < smaller.end {
			p.blocks = append(p.blocks, smaller)
			for _, s := range p.members(len(p.blocks) - 1) {
				p.blockOf[s] = len(p.blocks) - 1
			}
		}
	}
}

func (p *partition) quotient(states []state) (merged []state) {
	queue := []int{p.blockOf[0]}
	numbers := map[int]int32{queue[0]: 0}
	for i := 0; i < len(queue); i++ {
		s := states[slices.Min(p.members(queue[i]))]
		for class, e := range s.edges {
			if e.to == dead {
				continue
			}
			target := p.blockOf[e.to]
			if _, ok := numbers[target]; !ok {
				numbers[target] = int32(len(queue))
				queue = append(queue, target)
			}
			s.edges[class].to = numbers[target]
		}
		merged = append(merged, s)
	}
	return merged
}
