package fsm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/automaton"
)

// pack lays the states out as tables, with one column for all the classes that
// no state tells apart.
func pack(states []state, g *nfa) *Automaton {
	m := &automaton.Machine{}
	var columns []int // the class that stands for each
	for class, bytes := range g.classes {
		column := slices.IndexFunc(columns, func(other int) bool {
			return !slices.ContainsFunc(states, func(s state) bool { return s.edges[class] != s.edges[other] })
		})
		if column < 0 {
			column = len(columns)
			columns = append(columns, class)
		}
		for b := range bytes.all() {
			m.Class[b] = uint8(column)
		}
	}
	m.Stride = uint32(len(columns) + 1)
	if len(states)*int(m.Stride) > maxTableSteps {
		g.blame().fail("%d states of %d byte classes are over the limit of %d table entries", len(states), len(columns), maxTableSteps)
	}

	indexes := map[automaton.Outcome]automaton.Step{}
	intern := func(o automaton.Outcome) automaton.Step {
		if _, ok := indexes[o]; !ok {
			indexes[o] = automaton.Step(len(m.Outcomes))
			m.Outcomes = append(m.Outcomes, o)
		}
		return indexes[o]
	}
	a := &Automaton{Machine: m}
	for _, s := range states {
		for _, class := range columns {
			var step automaton.Step
			if e := s.edges[class]; e.to != dead {
				step = automaton.NewStep(uint32(e.to)*m.Stride, 0, e.cut)
			}
			m.Steps = append(m.Steps, step)
		}
		m.Steps = append(m.Steps, intern(s.atFault)<<16|intern(s.atEnd))
		a.StateNames = append(a.StateNames, cmp.Or(strings.Join(s.rules, ", "), "end"))
	}
	return a
}
