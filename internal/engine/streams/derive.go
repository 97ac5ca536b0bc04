package streams

// A program is made in five steps, one file each:
//
//	outline.go    a guess at what lines look like
//	fit.go        narrows it to a pattern that the automaton allows
//	translate.go  turns that into formulas on streams
//	groups.go     finds the tables that make the streams of its sets
//	assemble.go   orders the formulas into instructions
//
// None of them is trusted: prove.go has the last word.

import "github.com/urllex/urllex/internal/automaton"

// Derive returns proven programs for a grammar, each wider than the last. There
// are none if no line of the grammar looks like a URL.
func Derive(m *automaton.Machine) (programs []Program) {
	for _, p := range candidates(m) {
		if Prove(&p, m) == nil {
			programs = append(programs, p)
		}
	}
	return programs
}

// candidates returns a program for each breadth that adds something.
func candidates(m *automaton.Machine) (programs []Program) {
	f := newFitter(m)
	var previous *pattern
	for b := plainLinks; b <= allLinks; b++ {
		line := f.fit(b.line(), []place{{}}, set{})
		if line == nil || line == previous {
			continue
		}
		previous = line
		if p, ok := cheapestProgram(line); ok {
			programs = append(programs, p)
		}
	}
	return programs
}

// cheapestProgram tries each way to make the sets that a pattern needs.
func cheapestProgram(line *pattern) (best Program, ok bool) {
	var sets []set
	collector := translator{formulas: formulas{}}
	collector.streamOf = func(s set) *formula {
		sets = append(sets, s)
		return collector.intern(formula{bytes: s})
	}
	collector.translate(line)

	for _, l := range layouts(sets) {
		t := translator{formulas: formulas{}}
		t.streamOf = func(s set) *formula { return l.formulaOf(s, t.formulas) }
		ends, accepted := t.translate(line)
		p, fits := assemble(l, ends, accepted)
		if fits && (!ok || p.Work < best.Work) {
			best, ok = p, true
		}
	}
	return best, ok
}
