package fsm

// Most input has one shape: a prefix such as "https://", a name, and two runs
// (states that loop on a set of bytes) for the path and the query. A lane holds
// that shape as data, so that a kernel can match it with no table step.
//
// The grammar does not say where its lanes are, so this file guesses them from
// the automaton. A guess may be wrong: it is kept only if prove.go shows that it
// does what the table walk does.

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/automaton"
)

// visible has the bytes that a lane may take.
var visible = byteRange('!', 255)

// proposal is a lane, and the widest sets that it could have.
type proposal struct {
	automaton.Lane
	prefix                   string
	name, top, first, second byteSet
}

// addLanes proposes lanes for each prefix, and keeps the first that is proved
// to do what the table walk does. A lane narrows the shared sets, so those kept
// before it are proved again.
func addLanes(m *automaton.Machine, opts Options) {
	var kept []proposal
	m.Sets.High = highNibbles(false) // with no lane the sets are empty; zeros would admit every byte
	for _, prefix := range opts.Prefixes {
		if len(kept) == automaton.MaxLanes-1 || prefix == "" || len(prefix) > 8 || strings.ContainsFunc(prefix, func(r rune) bool { return r <= ' ' }) {
			continue
		}
		for _, p := range proposeLanes(m, prefix, opts) {
			all := append(slices.Clone(kept), p)
			sets := shareSets(m, all, opts)
			if !slices.ContainsFunc(all, func(p proposal) bool { return !proveLane(m, &sets, &p.Lane) }) {
				kept, m.Sets = all, sets
				break
			}
		}
	}
	m.NameBytes = nameBytes(&m.Sets)
	m.Lanes = make([]automaton.Lane, len(kept)+1)
	m.Lanes[len(kept)].Prefix = 1 // no input, masked by 0, is 1
	for i, p := range slices.Backward(kept) {
		m.Lanes[i] = p.Lane
		for fifth := range 256 {
			if len(p.prefix) < 5 || p.prefix[4] == byte(fifth) {
				m.LaneByKey[automaton.LaneKey(p.prefix[0], byte(fifth))] = uint8(i)
			}
		}
	}
}

func nameBytes(sets *automaton.LaneSets) (table [256]automaton.NameByte) {
	name, top := vectorSet(&sets.Name, &sets.High), vectorSet(&sets.Top, &sets.High)
	for b := range name.all() {
		table[b] = automaton.InName
		switch {
		case b == sets.Dot:
			table[b] |= automaton.IsSeparator | automaton.IsDot
		case b == sets.Dash:
			table[b] |= automaton.IsSeparator
		case top.has(b):
			table[b] |= automaton.IsTop
		}
	}
	return table
}

// shareSets returns the sets of the bytes that all the lanes admit.
func shareSets(m *automaton.Machine, lanes []proposal, opts Options) automaton.LaneSets {
	name, top, first, second := visible, visible, visible, visible
	sets := automaton.LaneSets{NameWindow: 8, Dot: opts.Dot, Dash: opts.Dash}
	for _, p := range lanes {
		name, top = name.intersect(p.name), top.intersect(p.top)
		first, second = first.intersect(p.first), second.intersect(p.second)
		if p.Name != automaton.NoName {
			sets.NameWindow = min(sets.NameWindow, p.NameStart)
		}
	}
	// The runs share a set, so that one test serves both. Only the byte that
	// opens the first may be in it alone.
	if opener := lanes[0].FirstByte; first.has(opener) && !second.has(opener) {
		sets.NotInSecond = opener
		second.add(opener)
	}
	first = first.intersect(second)
	sets.High = highNibbles(name.hasAllHigh() && first.hasAllHigh())
	sets.Name, sets.Top, sets.First = name.lowNibbles(), top.lowNibbles(), first.lowNibbles()
	run := &m.Runs[m.Step(lanes[0].Rows[1], lanes[0].FirstByte).Run()]
	sets.Escape, sets.Digits = run.Escape, run.Digits
	if slices.ContainsFunc(lanes, func(p proposal) bool { return !proveEscapes(m, &sets, &p.Lane) }) {
		sets.Escape, sets.Digits = first.first(), automaton.Nibbles{} // a member clears no stop
	}
	return sets
}

// proposeLanes guesses, best first, at what follows a prefix: a run that its
// last byte opens, a name that is a plain run, or a name of labels.
func proposeLanes(m *automaton.Machine, prefix string, opts Options) (lanes []proposal) {
	last := len(prefix) - 1
	if p, ok := startLane(m, prefix, last); ok {
		p.Rows[1] = p.Rows[0]
		if p.addRuns(m, prefix[last]) {
			lanes = append(lanes, p)
		}
	}
	if p, ok := startLane(m, prefix, len(prefix)); ok {
		p.Name, p.Rows[1] = automaton.PlainName, commonestStep(m, p.Rows[0]).Row()
		p.name = quietBytes(m, p.Rows[1], p.Rows[1])
		if p.addRuns(m, widestOpener(m, p.Rows[1], true)) {
			lanes = append(lanes, p)
			p.Name, p.top = automaton.DottedName, quietBytes(m, p.Rows[0], p.Rows[1])
			p.name.add(opts.Dot)
			p.name.add(opts.Dash)
			lanes = append(lanes, p)
		}
	}
	return lanes
}

// startLane walks the first n bytes of a prefix.
func startLane(m *automaton.Machine, prefix string, n int) (p proposal, ok bool) {
	every := byteRange(0, 255)
	p = proposal{prefix: prefix, name: every, top: every, second: every}
	var word [8]byte
	copy(word[:], prefix)
	p.Prefix, p.PrefixMask = binary.LittleEndian.Uint64(word[:]), ^uint64(0)>>(64-8*len(prefix))
	p.NameStart = uint32(n)
	for i := range n {
		step := m.Step(p.Rows[0], prefix[i])
		if step == 0 || !quiet(step) && int(step.Cut()) >= len(p.Cuts) {
			return p, false
		}
		if !quiet(step) {
			p.Cuts[step.Cut()] = uint32(i)
		}
		p.Rows[0] = step.Row()
	}
	return p, true
}

// addRuns adds the runs that follow the name.
func (p *proposal) addRuns(m *automaton.Machine, opener byte) bool {
	step := m.Step(p.Rows[1], opener)
	if step.Run() == 0 {
		return false
	}
	p.FirstByte, p.FirstCut, p.Rows[2] = opener, step.Cut(), step.Row()
	p.SecondByte, p.SecondCut, p.Rows[3] = opener, automaton.EndCut, step.Row()
	p.first = quietBytes(m, p.Rows[2], p.Rows[2])
	if second := widestOpener(m, p.Rows[2], false); second != 0 {
		step = m.Step(p.Rows[2], second)
		p.SecondByte, p.SecondCut, p.Rows[3] = second, step.Cut(), step.Row()
		p.second = quietBytes(m, p.Rows[3], p.Rows[3])
	}
	for i := range p.Outcomes {
		p.Outcomes[i] = *m.Outcome(p.Rows[i+1], true)
	}
	return true
}

// commonestStep returns the step that most bytes take from a state.
func commonestStep(m *automaton.Machine, row uint32) (best automaton.Step) {
	counts := map[automaton.Step]int{}
	for b := range 256 {
		if step := m.Step(row, byte(b)); step != 0 {
			counts[step]++
			if counts[step] > counts[best] {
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
			return visible.has(b) && step.Run() != 0 && !quiet(step) && m.Outcome(step.Row(), true).Valid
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
