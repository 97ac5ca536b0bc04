package streams

import (
	"cmp"
	"maps"
	"slices"
)

// formula says how a stream is made: by a group, from a set of bytes, or else by
// an operation on the streams a and b. LoadNot has only b.
type formula struct {
	bytes set
	op    Op
	a, b  *formula
	// height is the length of the longest chain of formulas under this one.
	height int
}

func (f *formula) fromGroup() bool { return f.b == nil }

// formulas makes each distinct formula once.
type formulas map[formula]*formula

func (fs formulas) intern(f formula) *formula {
	if fs[f] == nil {
		fs[f] = &f
	}
	return fs[f]
}

func (fs formulas) apply(op Op, a, b *formula) *formula {
	return fs.intern(formula{op: op, a: a, b: b, height: 1 + max(a.height, b.height)})
}

func (fs formulas) not(b *formula) *formula {
	return fs.intern(formula{op: LoadNot, b: b, height: 1 + b.height})
}

// or takes a nil a for an empty stream. It makes the lower formula the operand
// in a slot, as the higher one is often built on it.
func (fs formulas) or(a, b *formula) *formula {
	switch {
	case a == nil || a == b:
		return b
	case a.height < b.height:
		return fs.apply(Or, b, a)
	}
	return fs.apply(Or, a, b)
}

// step masks after the Step if it can, which spares the mask a slot of its own.
func (fs formulas) step(markers, to *formula) *formula {
	if to.op == And || to.op == AndNot {
		return fs.apply(to.op, fs.step(markers, to.a), to.b)
	}
	return fs.apply(Step, markers, to)
}

// translator follows the markers from the line feeds through a pattern.
type translator struct {
	formulas
	streamOf func(set) *formula
	// joinable holds the letters and digits of the labels, which have a stream anyway.
	joinable set
}

// translate returns all line feeds, and those of the lines that match.
func (t *translator) translate(line *pattern) (ends, accepted *formula) {
	ends = t.streamOf(setOf("\n"))
	waiting := map[*pattern]*formula{line: ends}
	for len(waiting) > 0 {
		// No other waiting part leads to the one with the greatest id.
		p := slices.MaxFunc(slices.Collect(maps.Keys(waiting)), func(a, b *pattern) int { return cmp.Compare(a.id, b.id) })
		markers := waiting[p]
		delete(waiting, p)
		if !p.joining.empty() {
			t.joinable = cmp.Or(p.bytes.and(alphanumeric), t.joinable, alphanumeric)
		}
		switch p.kind {
		case lineEnd:
			markers = t.or(markers, t.step(markers, t.streamOf(setOf("\r"))))
			accepted = t.apply(Step, markers, ends)
		case oneByte:
			markers = t.afterByte(markers, p)
		case loop:
			markers = t.afterLoop(markers, p)
		case anyOf, firstOf:
		}
		for _, next := range p.next {
			waiting[next] = t.or(waiting[next], markers)
		}
	}
	return ends, accepted
}

func (t *translator) afterByte(markers *formula, p *pattern) *formula {
	if !p.joining.empty() {
		markers = t.apply(And, markers, t.streamOf(t.joinable))
	}
	return t.step(markers, t.streamOf(p.bytes))
}

func (t *translator) afterLoop(markers *formula, p *pattern) *formula {
	bytes := t.streamOf(p.bytes.minus(p.joining))
	if !p.joining.empty() {
		bytes = t.or(bytes, t.step(t.streamOf(t.joinable), t.streamOf(p.joining)))
	}
	if !p.escapes {
		return t.apply(Star, markers, bytes)
	}
	// A digit is owed after the escape byte, and after its first digit. No marker
	// may pass another byte there, or leave the loop.
	escape, hex := t.streamOf(setOf(string(escapeByte))), t.streamOf(hexDigits)
	owing := t.or(escape, t.step(escape, hex))
	broken := t.step(owing, t.not(hex))
	markers = t.apply(Star, markers, t.apply(AndNot, bytes, broken))
	return t.apply(AndNot, markers, owing)
}
