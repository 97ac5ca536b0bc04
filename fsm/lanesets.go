package fsm

// All lanes (see lanes.go) share their byte sets, so each set must be one that
// every lane admits. This file guesses the sets by trying short texts on the
// automaton after each prefix. A wrong guess loses a lane, never an answer.

import "github.com/urllex/urllex/internal/automaton"

// visible has the bytes that a lane may take.
var visible = byteRange('!', 255)

// maxNarrowing is how many bytes a later prefix may take from a shared set.
// One that needs more gets no lane, so that it does not slow the earlier ones.
const maxNarrowing = 2

// setGuess holds the widest sets that some prefixes allow.
type setGuess struct {
	name, number, login, first, second byteSet
	// secondTail is the second run of the first prefix that has one. No later prefix narrows it.
	secondTail byteSet
	// opener opens the first run, and run is that run's number.
	opener, run, secondOpener uint8
}

func guessSets(m *automaton.Machine, prefixes []string, opts Options) automaton.LaneSets {
	var shared setGuess
	for _, prefix := range prefixes {
		if row, ok := follow(m, 0, prefix); ok {
			shared.narrow(guessAfter(m, row, prefix, opts))
		}
	}
	sets := automaton.LaneSets{
		Dot:          automaton.NewSplat(opts.Dot),
		Dash:         automaton.NewSplat(opts.Dash),
		At:           automaton.NewSplat(opts.At),
		Colon:        opts.Colon,
		Opener:       shared.opener,
		SecondOpener: shared.secondOpener,
		NameWindow:   maxPrefixLength,
	}
	// The runs share a set, so that one test serves both. Only the byte that
	// opens the first may be in it alone.
	first, second := shared.first, shared.second
	if first.has(shared.opener) && !second.has(shared.opener) {
		sets.NotInSecond = automaton.NewSplat(shared.opener)
		second.add(shared.opener)
	}
	first = first.intersect(second)

	sets.High = highNibbles(shared.name.hasAllHigh() && first.hasAllHigh())
	sets.Name = shared.name.lowNibbles()
	sets.First = first.lowNibbles()
	sets.Login = shared.login.lowNibbles()
	sets.Number = shared.number.smallSet()
	sets.Escape, sets.Digits = m.Runs[shared.run].Escape, m.Runs[shared.run].Digits
	if !escapesFit(&sets) {
		sets.Escape, sets.Digits = first.first(), automaton.Nibbles{} // a member clears no stop
	}
	tails := [2]byteSet{first, shared.secondTail}
	if !first.has(sets.Escape) && sets.Escape != 0 {
		sets.Owing = sets.Escape
		tails[0].add(sets.Owing)
		tails[1].add(sets.Owing)
	}
	sets.Tails = [2]automaton.Nibbles{tails[0].lowNibbles(), tails[1].lowNibbles()}
	return sets
}

// narrow takes in what one more prefix allows.
func (g *setGuess) narrow(other setGuess) {
	if g.first.empty() {
		g.opener, g.run = other.opener, other.run
	}
	if g.secondOpener == 0 {
		g.secondOpener, g.secondTail = other.secondOpener, other.second
	}
	narrowSet(&g.name, other.name)
	narrowSet(&g.number, other.number)
	narrowSet(&g.login, other.login)
	narrowSet(&g.first, other.first)
	narrowSet(&g.second, other.second)
}

func narrowSet(shared *byteSet, allowed byteSet) {
	lost := shared.minus(allowed)
	switch {
	case shared.empty():
		*shared = allowed
	case lost.count() <= maxNarrowing:
		*shared = shared.minus(lost)
	}
}

// guessAfter guesses the sets of one prefix, which leads to the state at row.
func guessAfter(m *automaton.Machine, row uint32, prefix string, opts Options) (g setGuess) {
	last := len(prefix) - 1
	beforeLast, _ := follow(m, 0, prefix[:last])
	if opensRun(m, beforeLast, prefix[last]) {
		g.addRuns(m, beforeLast, prefix[last])
		return g
	}

	letter := commonestByte(m, row, visible)
	afterLetter := m.Step(row, letter).Row()
	g.name = visibleSet(func(b byte) bool {
		end, ok := followQuietly(m, row, letter, b, letter)
		isDelimiter := b == opts.Colon || b == opts.At
		return ok && !isDelimiter && *m.Outcome(end, true) == *m.Outcome(afterLetter, true)
	})
	g.login = visibleSet(func(b byte) bool {
		end, ok := followQuietly(m, row, b, b)
		return ok && b != opts.Colon && b != opts.At && m.Step(end, opts.At) != 0
	})
	colon := m.Step(afterLetter, opts.Colon)
	g.number = visibleSet(func(b byte) bool {
		end, ok := followQuietly(m, colon.Row(), b)
		return colon != 0 && ok && m.Outcome(end, true).Valid
	})
	if g.number.empty() || g.number.count() > len(automaton.SmallSet{}) {
		g.number = byteRange('0', '9')
	}
	g.addRuns(m, afterLetter, widestOpener(m, afterLetter, true))
	return g
}

// opensRun reports whether a byte opens a run that admits that byte too, as '/' does a path.
func opensRun(m *automaton.Machine, row uint32, opener byte) bool {
	step := m.Step(row, opener)
	return step.Run() != 0 && leadsQuietly(m.Step(step.Row(), opener), step.Row())
}

func (g *setGuess) addRuns(m *automaton.Machine, row uint32, opener byte) {
	if !opensRun(m, row, opener) {
		return
	}
	loop := func(row uint32) byteSet { return visible.intersect(quietBytes(m, row, row)) }
	first := m.Step(row, opener)
	g.opener, g.run = opener, first.Run()
	g.first = loop(first.Row())
	g.second = g.first
	if second := widestOpener(m, first.Row(), false); second != 0 {
		g.secondOpener, g.second = second, loop(m.Step(first.Row(), second).Row())
	}
}

func visibleSet(member func(b byte) bool) byteSet { return visible.intersect(setOf(member)) }

// followQuietly is follow for text that must store nothing.
func followQuietly(m *automaton.Machine, row uint32, text ...byte) (uint32, bool) {
	for _, b := range text {
		step := m.Step(row, b)
		if !quiet(step) {
			return 0, false
		}
		row = step.Row()
	}
	return row, true
}

func nameBytes(sets *automaton.LaneSets) (table [256]automaton.NameByte) {
	name := vectorSet(&sets.Name, &sets.High)
	for b := range name.all() {
		table[b] = automaton.InName
		if b == sets.Dot[0] {
			table[b] |= automaton.IsSeparator | automaton.IsDot
		}
		if b == sets.Dash[0] {
			table[b] |= automaton.IsSeparator
		}
		if sets.Number.Has(b) {
			table[b] |= automaton.IsNumber
		}
	}
	return table
}
