package urllex

import "github.com/urllex/urllex/internal/automaton"

// scanGeneric is the portable kernel, and the yardstick for the others.
func scanGeneric(g *Grammar, t *Tokens, src string) {
	if len(src) > MaxLength {
		*t = Tokens{}
		return
	}
	m := &g.machine
	row, pos := walk(m, t, src)
	outcome := m.Outcome(row, pos == len(src))
	t.layout, t.valid, t.cuts[automaton.EndCut] = outcome.Layout, outcome.Valid, uint32(pos)
}

// walk steps through src until it ends or a byte has no step.
func walk(m *automaton.Machine, t *Tokens, src string) (row uint32, pos int) {
	steps, class := m.Steps, &m.Class
	for pos < len(src) {
		step := steps[row+uint32(class[src[pos]])]
		if step == 0 {
			break
		}
		t.cuts[step.Cut()] = uint32(pos)
		pos++
		row = step.Row()
		if step.Run() == 0 {
			continue
		}
		// While the state stays the same, no load has to wait for the one before.
		columns, loop := steps[row:], step&^automaton.CutMask|automaton.EndCut
		for pos < len(src) && columns[class[src[pos]]] == loop {
			pos++
		}
	}
	return row, pos
}
