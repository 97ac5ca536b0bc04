package fsm

import "github.com/urllex/urllex/internal/automaton"

// proveLane reports whether every input that a kernel takes through the lane
// leaves the table walk in the same state, with the same cuts. It reads the
// lane as a kernel does, and so trusts nothing that proposed it.
func proveLane(m *automaton.Machine, lane *automaton.Lane) bool {
	name := vectorSet(&lane.Name, &lane.High)
	first, second := vectorSet(&lane.First, &lane.High), vectorSet(&lane.Second, &lane.High)
	opens := func(from uint32, b, cut uint8, to uint32) bool {
		step := m.Step(from, b)
		return step != 0 && step.Cut() == cut && step.Row() == to
	}
	// Kernels store both cuts whether or not the input gets that far.
	spare := func(cut uint8) bool {
		return cut == automaton.EndCut || !usesCut(m, lane, cut)
	}
	return proveName(m, lane, &name) &&
		first.has(lane.FirstByte) && opens(lane.Rows[1], lane.FirstByte, lane.FirstCut, lane.Rows[2]) &&
		allLead(m, lane.Rows[2], &first, lane.Rows[2]) &&
		(first.has(lane.SecondByte) || opens(lane.Rows[2], lane.SecondByte, lane.SecondCut, lane.Rows[3])) &&
		allLead(m, lane.Rows[3], &second, lane.Rows[3]) &&
		spare(lane.FirstCut) && spare(lane.SecondCut) &&
		(lane.FirstCut != lane.SecondCut || lane.FirstCut == automaton.EndCut)
}

// usesCut reports whether the prefix stores to a cut.
func usesCut(m *automaton.Machine, lane *automaton.Lane, cut uint8) bool {
	var row uint32
	for i := range lane.NameStart {
		step := m.Step(row, byte(lane.Prefix>>(8*i)))
		if step.Cut() == cut {
			return true
		}
		row = step.Row()
	}
	return false
}

func allLead(m *automaton.Machine, from uint32, set *byteSet, to uint32) bool {
	strays := set.minus(quietBytes(m, from, to))
	return strays.empty()
}

func proveName(m *automaton.Machine, lane *automaton.Lane, name *byteSet) bool {
	switch {
	case lane.MinName == 0:
		return name.empty() && lane.Rows[0] == lane.Rows[1] && !lane.Dotted
	case lane.Dotted:
		return proveLabels(m, lane, name)
	default:
		return !name.empty() && allLead(m, lane.Rows[0], name, lane.Rows[1]) && allLead(m, lane.Rows[1], name, lane.Rows[1])
	}
}

// proveLabels runs the kernels' label rules beside the machine, over all names.
func proveLabels(m *automaton.Machine, lane *automaton.Lane, name *byteSet) bool {
	type position struct {
		row                  uint32
		inLabel, dash, isTop bool
	}
	start := position{row: lane.Rows[0]}
	seen := map[position]bool{start: true}
	for pending := []position{start}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		mayEndLabel := at.inLabel && !at.dash
		if mayEndLabel && at.isTop && at.row != lane.Rows[1] {
			return false
		}
		for b := range name.all() {
			if b == lane.Dot && !mayEndLabel || b == lane.Dash && !at.inLabel {
				continue // the kernel leaves the lane
			}
			step := m.Step(at.row, b)
			if !quiet(step) {
				return false
			}
			next := position{row: step.Row(), inLabel: b != lane.Dot, dash: b == lane.Dash}
			if next.inLabel {
				next.isTop = at.isTop || !at.inLabel && m.Step(lane.Rows[0], b) == lane.TopStep
			}
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	return lane.Dot != lane.Dash
}
