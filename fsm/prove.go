package fsm

// A lane (see lanes.go) skips the table walk, so a wrong one would give wrong
// answers in silence. This file checks each stage of a lane against the automaton
// for all input: it must end in the same state, with the same positions in the
// same cuts (the slots that tokens are read from). It reads the tables as a
// kernel does, and so trusts nothing that guessed them.
//
// A stop is a byte that ends one of a lane's runs.

import (
	"math/bits"
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// prover holds the lanes' sets as the kernels see them.
type prover struct {
	m                                          *automaton.Machine
	name, number, login, first, second, digits byteSet
}

func newProver(m *automaton.Machine) prover {
	sets := &m.Sets
	first := vectorSet(&sets.First, &sets.High)
	return prover{
		m:      m,
		name:   vectorSet(&sets.Name, &sets.High),
		number: setOf(sets.Number.Has),
		login:  vectorSet(&sets.Login, &sets.High),
		digits: vectorSet(&sets.Digits, &sets.High),
		first:  first,
		second: first.minus(byteRange(sets.NotInSecond[0], sets.NotInSecond[0])),
	}
}

// prefixOf returns the bytes that a kernel compares.
func prefixOf(lane *automaton.Lane) (prefix []byte) {
	for i := range bits.OnesCount64(lane.PrefixMask) / 8 {
		prefix = append(prefix, byte(lane.Prefix>>(8*i)))
	}
	return prefix
}

// provesPrefix reports whether the prefix leads to the lane's first state and cuts.
func (p *prover) provesPrefix(lane *automaton.Lane) bool {
	var row uint32
	var cuts [len(lane.Cuts)]uint32
	for i, b := range prefixOf(lane)[:lane.NameStart] {
		step := p.m.Step(row, b)
		switch {
		case step == 0:
			return false
		case int(step.Cut()) < len(cuts):
			cuts[step.Cut()] = uint32(i)
		case !quiet(step):
			return false
		}
		row = step.Row()
	}
	return row == lane.Rows[0] && cuts == lane.Cuts
}

// provesWord reports whether input whose second step is the word's stays in that
// step's state on the word's bytes, and has stored nothing.
func provesWord(m *automaton.Machine, word *automaton.Word) bool {
	set := vectorSet(&word.Low, &word.High)
	for b := range set.all() {
		first := m.Step(0, b)
		if first != 0 && !quiet(first) {
			return false
		}
	}
	return quiet(word.Step) && allLead(m, word.Step.Row(), &set, word.Step.Row())
}

// provesSeparator reports whether the lane's prefix leads from a word to its
// first state, with only its first byte stored.
func (p *prover) provesSeparator(lane *automaton.Lane, cut uint8) bool {
	separator := prefixOf(lane)[:lane.NameStart]
	if len(separator) == 0 {
		return false
	}
	first := p.m.Step(p.m.Word.Step.Row(), separator[0])
	row, ok := followQuietly(p.m, first.Row(), separator[1:]...)
	return first != 0 && first.Cut() == cut && ok && row == lane.Rows[0]
}

// provesName reports whether every name leads to a state that Rows[1] can stand for.
func (p *prover) provesName(lane *automaton.Lane) bool {
	var shape wordShape
	switch lane.Name {
	case automaton.NoName:
		return lane.Rows[0] == lane.Rows[1]
	case automaton.PlainName:
		shape = plainWords(p.name, 1, automaton.MaxName)
	default:
		shape = dottedNames(p, lane.NumberLabels)
	}
	ends, ok := shape.ends(p.m, lane.Rows[0])
	return ok && p.standsFor(lane.Rows[1], ends, p.name)
}

// standsFor reports whether each of some states has the outcomes of the state at
// row, and its steps on all bytes outside a set.
func (p *prover) standsFor(row uint32, others []uint32, set byteSet) bool {
	for _, other := range others {
		differing := setOf(func(b byte) bool { return p.m.Step(row, b) != p.m.Step(other, b) })
		if differing.intersect(set) != differing {
			return false
		}
		for _, atEnd := range []bool{false, true} {
			if *p.m.Outcome(row, atEnd) != *p.m.Outcome(other, atEnd) {
				return false
			}
		}
	}
	return len(others) > 0
}

// provesPort reports whether every port of at most length bytes leads to the lane after.
func (p *prover) provesPort(lane *automaton.Lane, cut, length uint8, after *automaton.Lane) bool {
	colon := p.m.Step(lane.Rows[1], p.m.Sets.Colon)
	if colon == 0 || colon.Cut() != cut || p.name.has(p.m.Sets.Colon) {
		return false
	}
	ends, ok := plainWords(p.number, 1, int(length)).ends(p.m, colon.Row())
	return ok && p.mayEnter(ends, after)
}

// provesEmptyName reports whether the lane's runs may follow its prefix at once.
func (p *prover) provesEmptyName(lane *automaton.Lane) bool {
	return p.mayEnter(lane.Rows[:1], lane)
}

// mayEnter reports whether each of some states is like the one after a lane's
// name, on input that ends there or opens the first run.
func (p *prover) mayEnter(rows []uint32, lane *automaton.Lane) bool {
	for _, row := range rows {
		if *p.m.Outcome(row, true) != lane.Outcomes[0] {
			return false
		}
	}
	return lane.FirstByte == automaton.NoByte || p.allOpen(rows, byte(lane.FirstByte), lane.FirstCut, lane.Rows[2])
}

// provesUser reports whether every user, and At, lead to the lane after.
func (p *prover) provesUser(lane *automaton.Lane, cut uint8, after *automaton.Lane) bool {
	users, ok := p.userEnds(lane)
	return ok && p.allOpen(users, p.m.Sets.At[0], cut, after.Rows[0])
}

// provesPassword is provesUser for every user with a password.
func (p *prover) provesPassword(lane *automaton.Lane, colonCut, atCut uint8, after *automaton.Lane) bool {
	users, ok := p.userEnds(lane)
	for _, user := range users {
		colon := p.m.Step(user, p.m.Sets.Colon)
		if colon == 0 || colon.Cut() != colonCut {
			return false
		}
		passwords, isQuiet := plainWords(p.login, 0, automaton.MaxLogin).ends(p.m, colon.Row())
		if !isQuiet || !p.allOpen(passwords, p.m.Sets.At[0], atCut, after.Rows[0]) {
			return false
		}
	}
	return ok
}

// userEnds returns the states to which users lead.
func (p *prover) userEnds(lane *automaton.Lane) (rows []uint32, ok bool) {
	colon, at := p.m.Sets.Colon, p.m.Sets.At[0]
	if p.login.has(colon) || p.login.has(at) || !visible.has(colon) || !visible.has(at) {
		return nil, false
	}
	shortest := 0
	if lane.NeedsUser {
		shortest = 1
	}
	return plainWords(p.login, shortest, automaton.MaxLogin).ends(p.m, lane.Rows[0])
}

// allOpen reports whether a byte leads from each of some states to one, and stores in cut.
func (p *prover) allOpen(from []uint32, b, cut uint8, to uint32) bool {
	return !slices.ContainsFunc(from, func(row uint32) bool {
		step := p.m.Step(row, b)
		return step == 0 || step.Cut() != cut || step.Row() != to
	})
}

// provesRuns reports whether the lane's runs and outcomes are the automaton's.
func (p *prover) provesRuns(lane *automaton.Lane) bool {
	for i, outcome := range lane.Outcomes {
		if outcome != *p.m.Outcome(lane.Rows[i+1], true) {
			return false
		}
	}
	// Kernels store both cuts whether or not the input gets that far.
	if reads(&lane.Outcomes[0], lane.FirstCut) || reads(&lane.Outcomes[0], lane.SecondCut) || reads(&lane.Outcomes[1], lane.SecondCut) {
		return false
	}
	if lane.FirstCut == lane.SecondCut && lane.FirstCut != automaton.EndCut {
		return false
	}
	if lane.FirstByte == automaton.NoByte {
		return p.first.has(lane.SecondByte) || p.first.empty()
	}

	// A kernel may cut a name or port short, and must not then see a run open.
	opener := byte(lane.FirstByte)
	if !p.first.has(opener) || p.name.has(opener) || p.number.has(opener) {
		return false
	}
	if !p.provesRun(lane.Rows[1], opener, automaton.NewStep(lane.Rows[2], lane.FirstRun, lane.FirstCut), p.first) {
		return false
	}
	if p.first.has(lane.SecondByte) {
		return true
	}
	return visible.has(lane.SecondByte) &&
		p.provesRun(lane.Rows[2], lane.SecondByte, automaton.NewStep(lane.Rows[3], lane.SecondRun, lane.SecondCut), p.second)
}

// provesRun reports whether an opener takes a step to a run that the set's bytes
// and the lanes' escapes stay in.
func (p *prover) provesRun(from uint32, opener byte, step automaton.Step, set byteSet) bool {
	row := step.Row()
	if step.Run() == 0 || p.m.Step(from, opener) != step || !allLead(p.m, row, &set, row) {
		return false
	}
	return p.first.has(p.m.Sets.Escape) || p.provesEscapes(row) && escapesFit(&p.m.Sets)
}

// provesEscapes reports whether each of the lanes' escapes leads back to a state.
func (p *prover) provesEscapes(row uint32) bool {
	escape := p.m.Step(row, p.m.Sets.Escape)
	for b := range p.digits.all() {
		digit := p.m.Step(escape.Row(), b)
		if !quiet(escape) || !quiet(digit) || !allLead(p.m, digit.Row(), &p.digits, row) {
			return false
		}
	}
	return true
}

// provesTail reports whether all text that passes a batch's test for one of the Tails stays in a state.
// That test may ask for a digit where none is owed, so the digits must be in the set too.
func (p *prover) provesTail(row uint32, tail *automaton.Nibbles) bool {
	sets := &p.m.Sets
	members := vectorSet(tail, &sets.High)
	members = members.minus(byteRange(sets.Owing, sets.Owing))
	hasEscapes := sets.Owing != 0
	if hasEscapes && (sets.Owing != sets.Escape || !p.provesEscapes(row)) {
		return false
	}
	return p.digits.intersect(members) == p.digits && allLead(p.m, row, &members, row)
}

// escapesFit reports whether the digits of an escape are no stops.
func escapesFit(sets *automaton.LaneSets) bool {
	first, digits := vectorSet(&sets.First, &sets.High), vectorSet(&sets.Digits, &sets.High)
	return digits.intersect(first) == digits && !digits.has(sets.NotInSecond[0])
}

// reads reports whether an outcome takes a token from a cut that steps store in.
func reads(outcome *automaton.Outcome, cut uint8) bool {
	for _, marks := range outcome.Layout {
		for _, mark := range marks {
			if mark != 0 && mark.Cut() == cut && cut != automaton.EndCut {
				return true
			}
		}
	}
	return false
}

func allLead(m *automaton.Machine, from uint32, set *byteSet, to uint32) bool {
	others := set.minus(quietBytes(m, from, to))
	return others.empty()
}
