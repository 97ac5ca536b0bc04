package fsm

// The table walk waits for one load at each byte, though in a path it stays in
// one state. A run is such a state, with the set of bytes on which it loops, so
// that a kernel can search for the first other byte. "%41" leaves the state and
// comes back; a run records such an escape too, or each would end the search.

import "github.com/urllex/urllex/internal/automaton"

const maxRuns = automaton.RunMask >> automaton.RunShift

// addRuns gives a run to each state that loops, and notes it in the steps that
// lead there. States beyond the last run number are left to the table walk.
func addRuns(m *automaton.Machine) {
	m.Runs = []automaton.Run{{}}
	numbers := map[automaton.Run]uint8{}
	runOf := map[uint32]uint8{}
	for row := uint32(0); int(row) < len(m.Steps); row += m.Stride {
		run, ok := findRun(m, row)
		if !ok {
			continue
		}
		if numbers[run] == 0 && len(m.Runs) <= maxRuns {
			numbers[run] = uint8(len(m.Runs))
			m.Runs = append(m.Runs, run)
		}
		runOf[row] = numbers[run]
	}
	m.RunWeights = make([]automaton.Weights, len(m.Runs))
	for i := 1; i < len(m.Runs); i++ {
		m.RunWeights[i] = weights(&m.Runs[i])
	}
	for i, step := range m.Steps {
		if isOutcome := uint32(i)%m.Stride == m.Stride-1; step != 0 && !isOutcome {
			m.Steps[i] = automaton.NewStep(step.Row(), runOf[step.Row()], step.Cut())
		}
	}
}

func weights(run *automaton.Run) (table automaton.Weights) {
	members, digits := vectorSet(&run.Low, &run.High), vectorSet(&run.Digits, &run.High)
	hasEscapes := !members.has(run.Escape) && !digits.empty()
	for i := range table {
		b := byte(i)
		switch {
		case hasEscapes && b == run.Escape:
			table[b] = automaton.EscapeWeight
		case !members.has(b):
			table[b] = automaton.StopWeight
		case !digits.has(b):
			table[b] = automaton.NonDigitWeight
		}
	}
	return table
}

func findRun(m *automaton.Machine, row uint32) (run automaton.Run, ok bool) {
	loop := quietBytes(m, row, row)
	// A loop on a handful of bytes, such as the digits of a port, is over before
	// a vector pays off.
	if loop.count() <= 16 {
		return run, false
	}
	run.High, run.Low = highNibbles(loop.hasAllHigh()), loop.lowNibbles()
	members := vectorSet(&run.Low, &run.High)
	others := setOf(func(b byte) bool { return !members.has(b) && !endsInput(b) })
	for escape := range others.all() {
		digits := escapeDigits(m, row, escape, &members)
		low := digits.lowNibbles()
		if !digits.empty() && vectorSet(&low, &run.High) == digits {
			run.Escape, run.Digits = escape, low
			break
		}
	}
	if run.Escape != 0 {
		members.add(run.Escape)
	}
	run.Owing, run.LowOrEscape = automaton.NewSplat(run.Escape), members.lowNibbles()
	if run.Escape == 0 && loop.hasAllHigh() {
		// Digits shares High, so it admits high bytes even when it is empty.
		// Making Escape a member keeps that from clearing any stop.
		run.Escape = members.first()
	}
	return run, true
}

// escapeDigits returns members of which any two lead back to row after escape.
func escapeDigits(m *automaton.Machine, row uint32, escape byte, members *byteSet) byteSet {
	first := m.Step(row, escape)
	if !quiet(first) {
		return byteSet{}
	}
	for b := range members.all() {
		second := m.Step(first.Row(), b)
		if quiet(second) && leadsQuietly(m.Step(second.Row(), b), row) {
			return setOf(func(b byte) bool {
				return members.has(b) && m.Step(first.Row(), b) == second && leadsQuietly(m.Step(second.Row(), b), row)
			})
		}
	}
	return byteSet{}
}

// quiet reports whether a step exists and marks nothing.
func quiet(s automaton.Step) bool { return s.Cut() == automaton.EndCut }

func leadsQuietly(s automaton.Step, row uint32) bool { return quiet(s) && s.Row() == row }

func quietBytes(m *automaton.Machine, from, to uint32) byteSet {
	return setOf(func(b byte) bool { return leadsQuietly(m.Step(from, b), to) })
}
