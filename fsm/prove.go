package fsm

// A lane (see lanes.go) skips the table walk, so a wrong one would give wrong
// answers in silence. This file checks a lane against the automaton for all input:
// it must end in the same state, with the same positions in the same cuts (the
// slots that tokens are read from). A stop is a byte that ends one of its runs.

import "github.com/urllex/urllex/internal/automaton"

// proveLane reports whether every input that a kernel takes through the lane
// leaves the table walk in the same state, with the same cuts. It reads the
// lane as a kernel does, and so trusts nothing that proposed it.
func proveLane(m *automaton.Machine, sets *automaton.LaneSets, lane *automaton.Lane) bool {
	first := vectorSet(&sets.First, &sets.High)
	second := first.minus(byteRange(sets.NotInSecond, sets.NotInSecond))
	opens := func(from uint32, b, cut uint8, to uint32) bool {
		step := m.Step(from, b)
		return step != 0 && step.Cut() == cut && step.Row() == to
	}
	// Kernels store both cuts whether or not the input gets that far.
	spare := func(cut uint8) bool {
		return cut == automaton.EndCut || !usesCut(m, lane, cut)
	}
	return proveName(m, sets, lane) && proveEscapes(m, sets, lane) && proveFirstStop(sets, lane) && proveNoBlanks(sets, lane) &&
		first.has(lane.FirstByte) && opens(lane.Rows[1], lane.FirstByte, lane.FirstCut, lane.Rows[2]) &&
		allLead(m, lane.Rows[2], &first, lane.Rows[2]) &&
		(first.has(lane.SecondByte) || opens(lane.Rows[2], lane.SecondByte, lane.SecondCut, lane.Rows[3]) &&
			allLead(m, lane.Rows[3], &second, lane.Rows[3])) &&
		spare(lane.FirstCut) && spare(lane.SecondCut) &&
		(lane.FirstCut != lane.SecondCut || lane.FirstCut == automaton.EndCut)
}

// proveEscapes reports whether the escapes that a batch skips leave both runs
// as they were.
func proveEscapes(m *automaton.Machine, sets *automaton.LaneSets, lane *automaton.Lane) bool {
	first, digits := vectorSet(&sets.First, &sets.High), vectorSet(&sets.Digits, &sets.High)
	if first.has(sets.Escape) || digits.empty() {
		return true
	}
	if digits.intersect(first) != digits || digits.has(sets.NotInSecond) {
		return false
	}
	for _, row := range lane.Rows[2:] {
		escape := m.Step(row, sets.Escape)
		for b := range digits.all() {
			if digit := m.Step(escape.Row(), b); !quiet(escape) || !quiet(digit) || !allLead(m, digit.Row(), &digits, row) {
				return false
			}
		}
	}
	return true
}

// proveFirstStop reports whether a batch may take a line's first byte outside
// the run's set, if it is SecondByte, to lie after the prefix and the name.
func proveFirstStop(sets *automaton.LaneSets, lane *automaton.Lane) bool {
	first, before := vectorSet(&sets.First, &sets.High), beforeRuns(sets, lane)
	return first.has(lane.SecondByte) || !before.has(lane.SecondByte)
}

// proveNoBlanks reports whether a line with blanks around it stays off the lane,
// as a batch does not trim it first.
func proveNoBlanks(sets *automaton.LaneSets, lane *automaton.Lane) bool {
	taken := vectorSet(&sets.First, &sets.High)
	taken = taken.union(beforeRuns(sets, lane))
	taken.add(lane.SecondByte)
	return taken.intersect(visible) == taken
}

// beforeRuns returns the bytes that the prefix and the name may hold.
func beforeRuns(sets *automaton.LaneSets, lane *automaton.Lane) (before byteSet) {
	if lane.Name != automaton.NoName {
		before = vectorSet(&sets.Name, &sets.High)
	}
	for i := range lane.NameStart {
		before.add(byte(lane.Prefix >> (8 * i)))
	}
	return before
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

func proveName(m *automaton.Machine, sets *automaton.LaneSets, lane *automaton.Lane) bool {
	name := vectorSet(&sets.Name, &sets.High)
	switch lane.Name {
	case automaton.PlainName:
		return allLead(m, lane.Rows[0], &name, lane.Rows[1]) && allLead(m, lane.Rows[1], &name, lane.Rows[1])
	case automaton.DottedName:
		return proveLabels(m, sets, lane, &name)
	default:
		return lane.Rows[0] == lane.Rows[1]
	}
}

// proveLabels runs the kernels' label rules beside the machine, over all names.
func proveLabels(m *automaton.Machine, sets *automaton.LaneSets, lane *automaton.Lane, name *byteSet) bool {
	type position struct {
		row            uint32
		afterSeparator bool
		labelStarts    bool
		mayBeTop       bool // the label so far could end the name
	}
	start := position{row: lane.Rows[0], afterSeparator: true, labelStarts: true}
	seen := map[position]bool{start: true}
	pending := []position{start}
	for len(pending) > 0 {
		at := pending[0]
		pending = pending[1:]
		if !at.afterSeparator && at.mayBeTop && at.row != lane.Rows[1] {
			return false
		}
		for b := range name.all() {
			step := m.Step(at.row, b)
			next := position{step.Row(), b == sets.Dot || b == sets.Dash, b == sets.Dot, at.mayBeTop}
			switch {
			case next.afterSeparator && at.afterSeparator:
				continue // the kernel leaves the lane
			case !quiet(step):
				return false
			case at.labelStarts:
				next.mayBeTop = automaton.Member(&sets.Top, &sets.High, b)
			}
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	return true
}
