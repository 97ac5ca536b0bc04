package fsm

import (
	"fmt"
	"strings"

	"github.com/urllex/urllex/internal/automaton"
)

// Dot returns a drawing of the automaton in Graphviz's language. An accepting state has a
// double border, and a state that is a run is filled. An edge that stores its position is
// labelled with the cut that it stores to.
func (a *Automaton) Dot() string {
	m := a.Machine
	var out strings.Builder
	out.WriteString("digraph automaton {\n\trankdir=LR\n\tnode [shape=box, style=rounded]\n")
	for state, name := range a.StateNames {
		row := uint32(state) * m.Stride
		fmt.Fprintf(&out, "\t%d [label=%q", state, fmt.Sprintf("%d %s", state, name))
		if m.Outcome(row, true).Valid {
			out.WriteString(", peripheries=2")
		}
		if _, ok := findRun(m, row); ok {
			out.WriteString(`, style="rounded,filled"`)
		}
		out.WriteString("]\n")
		drawn := map[automaton.Step]bool{0: true}
		for b := range 256 {
			step := m.Step(row, byte(b))
			if drawn[step] {
				continue
			}
			drawn[step] = true
			bytes := setOf(func(b byte) bool { return m.Step(row, b) == step })
			label := bytes.describe()
			if !quiet(step) {
				label += fmt.Sprintf("\ncut %d", step.Cut())
			}
			fmt.Fprintf(&out, "\t%d -> %d [label=%q]\n", state, step.Row()/m.Stride, label)
		}
	}
	out.WriteString("}\n")
	return out.String()
}
