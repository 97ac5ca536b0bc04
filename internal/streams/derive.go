package streams

import (
	"cmp"
	"maps"
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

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
	f := fitter{machine: m, patterns: map[string]*pattern{}}
	var previous *pattern
	for b := plainLinks; b <= allLinks; b++ {
		line := b.line()
		plain := f.fitLine(line, false)
		fitted := plain
		if b >= webLinks {
			fitted = f.fitLine(line, true)
		}
		if fitted == nil || fitted == previous {
			continue
		}
		previous = fitted
		if p, ok := assemble(translate(fitted, fitted != plain)); ok {
			programs = append(programs, p)
		}
	}
	return programs
}

// formula says how a stream is made: from a set of bytes, or else by an
// operation on two others.
type formula struct {
	bytes set
	op    Op
	a, b  *formula
}

func (f *formula) isSet() bool { return f.a == nil }

// formulas makes each distinct formula once.
type formulas map[formula]*formula

func (fs formulas) intern(f formula) *formula {
	if fs[f] == nil {
		fs[f] = &f
	}
	return fs[f]
}

func (fs formulas) of(bytes set) *formula { return fs.intern(formula{bytes: bytes}) }

func (fs formulas) apply(op Op, a, b *formula) *formula {
	return fs.intern(formula{op: op, a: a, b: b})
}

// or takes nil for an empty stream.
func (fs formulas) or(a, b *formula) *formula {
	if a == nil || a == b {
		return b
	}
	return fs.apply(Or, a, b)
}

// after marks each byte that follows one of the stream.
func (fs formulas) after(a *formula) *formula { return fs.apply(Step, a, a) }

// bytesOf returns the stream of the bytes that a part of a pattern takes.
func (fs formulas) bytesOf(p *pattern, joinable set) *formula {
	if p.joining.empty() {
		return fs.of(p.bytes)
	}
	joining := fs.apply(And, fs.of(p.joining), fs.after(fs.of(joinable)))
	if p.joining == p.bytes {
		return joining
	}
	return fs.apply(Or, fs.of(p.bytes.minus(p.joining)), joining)
}

// sketch is a program whose streams have no slots yet.
type sketch struct{ starts, ends, accepted *formula }

// translate follows the markers from the line starts through a pattern.
func translate(line *pattern, escapes bool) sketch {
	fs := formulas{}
	s := sketch{ends: fs.of(setOf("\n"))}
	s.starts = fs.after(s.ends)

	// Joinable are the letters and digits of the labels, which have a stream anyway.
	var joinable set
	waiting := map[*pattern]*formula{line: s.starts}
	for len(waiting) > 0 {
		// No other waiting part leads to the one with the greatest id.
		p := slices.MaxFunc(slices.Collect(maps.Keys(waiting)), func(a, b *pattern) int { return cmp.Compare(a.id, b.id) })
		markers := waiting[p]
		delete(waiting, p)
		if !p.joining.empty() {
			joinable = cmp.Or(p.bytes.and(alphanumeric), joinable, alphanumeric)
		}
		switch p.kind {
		case lineEnd:
			s.accepted = fs.or(markers, fs.apply(Step, markers, fs.of(setOf("\r"))))
		case oneByte:
			markers = fs.apply(Step, markers, fs.bytesOf(p, joinable))
		case loop:
			markers = fs.apply(Star, markers, fs.bytesOf(p, joinable))
		case anyOf, firstOf:
		}
		for _, next := range p.next {
			waiting[next] = fs.or(waiting[next], markers)
		}
	}

	if escapes {
		escape := fs.of(setOf(string(escapeByte)))
		owed := fs.after(fs.or(escape, fs.after(escape)))
		broken := fs.apply(AndNot, owed, fs.of(hexDigits))
		spoiled := fs.apply(Star, broken, fs.of(s.ends.bytes.not()))
		s.accepted = fs.apply(AndNot, s.accepted, spoiled)
	}
	return s
}
