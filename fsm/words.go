package fsm

// A kernel takes a name, a port or a user as a whole, by a few tests on masks.
// To prove that right (see prove.go) we need the states to which all such words
// lead. So the tests are stated again here as a small automaton, which is run
// beside the grammar's on every word at once.

import (
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// maxWordPositions bounds the search, so that an odd grammar loses a lane and not time.
const maxWordPositions = 2000

// wordShape describes the words that a kernel takes for one stage of a lane.
type wordShape struct {
	bytes   byteSet
	longest int
	// next returns the progress after one more byte, and whether a word may go on so.
	next func(at progress, b byte) (progress, bool)
	// complete reports whether a word may end here.
	complete func(at progress) bool
}

// progress is what the tests need to know of a word so far. Zero is its start.
type progress struct {
	started bool
	// The rest is for dotted names.
	afterDot, afterDash bool
	startsWithNumber    bool // the last label does
	notNumeric          bool // the name cannot be one of numbers
	dots                uint8
}

// plainWords are any bytes of a set. Shortest is 0 or 1.
func plainWords(set byteSet, shortest, longest int) wordShape {
	return wordShape{
		bytes:    set,
		longest:  longest,
		next:     func(progress, byte) (progress, bool) { return progress{started: true}, true },
		complete: func(at progress) bool { return at.started || shortest == 0 },
	}
}

// dottedNames are those of an automaton.DottedName.
func dottedNames(p *prover, numberLabels uint8) wordShape {
	dot, dash := p.m.Sets.Dot[0], p.m.Sets.Dash[0]
	needsLetter := func(at progress) bool { return !at.started || at.afterDot || at.afterDash }
	next := func(at progress, b byte) (progress, bool) {
		after := at
		after.started, after.afterDot, after.afterDash = true, b == dot, b == dash
		if !at.started || at.afterDot {
			after.startsWithNumber = p.number.has(b)
		}
		if b == dot {
			after.dots++
		}
		if after.notNumeric || after.dots >= numberLabels || b != dot && !p.number.has(b) {
			after.notNumeric, after.dots = true, 0
		}
		return after, !needsLetter(at) || !needsLetter(after)
	}
	complete := func(at progress) bool {
		numeric := !at.notNumeric && at.dots+1 == numberLabels
		return !needsLetter(at) && (!at.startsWithNumber || numeric)
	}
	return wordShape{p.name, automaton.MaxName, next, complete}
}

// ends returns the states to which the words lead from a state, and whether
// each word gets there with a step for every byte and no store.
func (w wordShape) ends(m *automaton.Machine, from uint32) (rows []uint32, ok bool) {
	type position struct {
		progress
		row  uint32
		lost bool // a step was missing, or stored
	}
	level := []position{{row: from}}
	seen := map[position]bool{level[0]: true}
	// Going by length finds each position by its shortest word, so the limit on
	// length leaves out none that a word can reach.
	for length := 0; length <= w.longest; length++ {
		var longer []position
		for _, at := range level {
			if w.complete(at.progress) && at.lost || len(seen) > maxWordPositions {
				return nil, false
			}
			if w.complete(at.progress) && !slices.Contains(rows, at.row) {
				rows = append(rows, at.row)
			}
			for b := range w.bytes.all() {
				after, goesOn := w.next(at.progress, b)
				step := m.Step(at.row, b)
				to := position{after, step.Row(), false}
				if at.lost || !quiet(step) {
					to = position{after, 0, true}
				}
				if goesOn && !seen[to] {
					seen[to] = true
					longer = append(longer, to)
				}
			}
		}
		level = longer
	}
	return rows, true
}
