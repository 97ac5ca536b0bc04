package fsm

import (
	"encoding/binary"
	"strings"

	"github.com/urllex/urllex/internal/automaton"
)

// addLanes proposes lanes for each prefix, and keeps the first that is proved
// to do what the table walk does.
func addLanes(m *automaton.Machine, opts Options) {
	for _, prefix := range opts.Prefixes {
		if len(m.Lanes) == automaton.MaxLanes-1 || prefix == "" || len(prefix) > 8 || strings.ContainsAny(prefix, "\x00\r\n") {
			continue
		}
		for _, lane := range proposeLanes(m, prefix, opts) {
			if proveLane(m, &lane) {
				appendLane(m, lane, prefix)
				break
			}
		}
	}
	appendLane(m, automaton.Lane{Prefix: 1}, "") // no input, masked by 0, is 1
}

func appendLane(m *automaton.Machine, lane automaton.Lane, prefix string) {
	bit := uint16(1) << len(m.Lanes)
	m.Lanes = append(m.Lanes, lane)
	for b := range 256 {
		if len(prefix) < 1 || prefix[0] == byte(b) {
			m.LanesByFirst[b] |= bit
		}
		if len(prefix) < 5 || prefix[4] == byte(b) {
			m.LanesByFifth[b] |= bit
		}
	}
}

// proposeLanes guesses, best first, at what follows a prefix: a run that its
// last byte opens, a name that is a plain run, or a name of labels.
func proposeLanes(m *automaton.Machine, prefix string, opts Options) (lanes []automaton.Lane) {
	last := len(prefix) - 1
	if lane, ok := startLane(m, prefix, last); ok {
		lane.Rows[1] = lane.Rows[0]
		if completeLane(m, &lane, byteSet{}, prefix[last]) {
			lanes = append(lanes, lane)
		}
	}
	if lane, ok := startLane(m, prefix, len(prefix)); ok {
		lane.MinName, lane.TopStep = 1, commonestStep(m, lane.Rows[0])
		lane.Rows[1] = lane.TopStep.Row()
		name := quietBytes(m, lane.Rows[1], lane.Rows[1])
		if completeLane(m, &lane, name, widestOpener(m, lane.Rows[1], true)) {
			lanes = append(lanes, lane)
			name.add(opts.Dot)
			name.add(opts.Dash)
			lane.Dotted, lane.Dot, lane.Dash, lane.Name = true, opts.Dot, opts.Dash, name.lowNibbles()
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// startLane walks the first n bytes of a prefix.
func startLane(m *automaton.Machine, prefix string, n int) (lane automaton.Lane, ok bool) {
	var word [8]byte
	copy(word[:], prefix)
	lane.Prefix, lane.PrefixMask = binary.LittleEndian.Uint64(word[:]), ^uint64(0)>>(64-8*len(prefix))
	lane.NameStart = uint32(n)
	for i := range n {
		step := m.Step(lane.Rows[0], prefix[i])
		if step == 0 || !quiet(step) && int(step.Cut()) >= len(lane.Cuts) {
			return lane, false
		}
		if !quiet(step) {
			lane.Cuts[step.Cut()] = uint32(i)
		}
		lane.Rows[0] = step.Row()
	}
	return lane, true
}

// completeLane adds the runs that follow the name.
func completeLane(m *automaton.Machine, lane *automaton.Lane, name byteSet, opener byte) bool {
	step := m.Step(lane.Rows[1], opener)
	if step.Run() == 0 {
		return false
	}
	lane.FirstByte, lane.FirstCut, lane.Rows[2] = opener, step.Cut(), step.Row()
	lane.SecondByte, lane.SecondCut, lane.Rows[3] = opener, automaton.EndCut, step.Row()
	if second := widestOpener(m, lane.Rows[2], false); second != 0 {
		step = m.Step(lane.Rows[2], second)
		lane.SecondByte, lane.SecondCut, lane.Rows[3] = second, step.Cut(), step.Row()
	}
	first, second := quietBytes(m, lane.Rows[2], lane.Rows[2]), quietBytes(m, lane.Rows[3], lane.Rows[3])
	lane.High = highNibbles(name.hasAllHigh() && first.hasAllHigh() && second.hasAllHigh())
	lane.Name, lane.First, lane.Second = name.lowNibbles(), first.lowNibbles(), second.lowNibbles()
	for i := range lane.Outcomes {
		lane.Outcomes[i] = *m.Outcome(lane.Rows[i+1], true)
	}
	return true
}

// commonestStep returns the step that most bytes take from a state.
func commonestStep(m *automaton.Machine, row uint32) (best automaton.Step) {
	counts := map[automaton.Step]int{}
	for b := range 256 {
		if step := m.Step(row, byte(b)); step != 0 {
			if counts[step]++; counts[step] > counts[best] {
				best = step
			}
		}
	}
	return best
}

// widestOpener returns the byte that ends a token and opens the run from which
// most other runs can still be opened, or 0. Of '?' and '#' that is '?'.
// With repeats set, the run must also admit that byte.
func widestOpener(m *automaton.Machine, row uint32, repeats bool) (best byte) {
	openers := func(row uint32) byteSet {
		return setOf(func(b byte) bool {
			step := m.Step(row, b)
			return !endsInput(b) && step.Run() != 0 && !quiet(step) && m.Outcome(step.Row(), true).Valid
		})
	}
	candidates, most := openers(row), -1
	for b := range candidates.all() {
		target := m.Step(row, b).Row()
		if repeats && !leadsQuietly(m.Step(target, b), target) {
			continue
		}
		if further := openers(target); further.count() > most {
			best, most = b, further.count()
		}
	}
	return best
}
