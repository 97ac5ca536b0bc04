package streams

import "slices"

// assemble returns the cheapest program for a sketch, unless all are too large.
func assemble(s sketch) (best Program, ok bool) {
	var sets []set
	seen := map[*formula]bool{}
	var visit func(*formula)
	visit = func(f *formula) {
		switch {
		case seen[f]:
		case f.isSet():
			sets = append(sets, f.bytes)
		default:
			visit(f.a)
			visit(f.b)
		}
		seen[f] = true
	}
	visit(s.accepted)

	for depth := 1; depth <= maxDepth; depth++ {
		p, fits := assembleWith(s, layOut(sets, depth))
		if fits && (!ok || p.Work < best.Work) {
			best, ok = p, true
		}
	}
	return best, ok
}

// value numbers a stream before it has a slot: a group's by its slot, and an
// instruction's from firstResult on.
type value int

const firstResult value = maxSlots

// assembler lists the instructions that formulas need, operands first.
type assembler struct {
	layout  layout
	code    []operation
	results map[operation]value
	values  map[*formula]value
}

type operation struct {
	op   Op
	a, b value
}

func (a *assembler) emit(o operation) value {
	if _, done := a.results[o]; !done {
		a.results[o] = firstResult + value(len(a.code))
		a.code = append(a.code, o)
	}
	return a.results[o]
}

func (a *assembler) ofSet(s set) value {
	pieces := a.layout.pieces[s]
	if pieces == nil {
		return value(a.layout.slots[s])
	}
	v := a.ofSet(pieces[0])
	for _, piece := range pieces[1:] {
		v = a.emit(operation{Or, v, a.ofSet(piece)})
	}
	return v
}

func (a *assembler) ofFormula(f *formula) value {
	if f.isSet() {
		return a.ofSet(f.bytes)
	}
	if _, done := a.values[f]; !done {
		a.values[f] = a.emit(operation{f.op, a.ofFormula(f.a), a.ofFormula(f.b)})
	}
	return a.values[f]
}

// assembleWith gives each stream a slot. It uses a slot again as soon as it can,
// so that the streams stay in the CPU's first cache.
func assembleWith(s sketch, l layout) (p Program, ok bool) {
	unused := FirstSetSlot + GroupSize*len(l.groups)
	if unused > maxSlots {
		return Program{}, false
	}
	a := assembler{layout: l, results: map[operation]value{}, values: map[*formula]value{}}
	a.ofFormula(s.starts) // it must come first
	ends, accepted := a.ofFormula(s.ends), a.ofFormula(s.accepted)
	if len(a.code) > maxInstructions {
		return Program{}, false
	}

	lastUse := make([]int, int(firstResult)+len(a.code))
	for i, o := range a.code {
		lastUse[o.a], lastUse[o.b] = i, i
	}
	lastUse[ends], lastUse[accepted] = len(a.code), len(a.code)

	var free []Slot // the last is used first
	for slot := maxSlots - 1; slot >= 0; slot-- {
		if slot < FirstSetSlot || slot >= unused {
			free = append(free, Slot(slot))
		}
	}
	slots := make([]Slot, firstResult)
	for i := range slots {
		slots[i] = Slot(i)
	}
	p.Groups = l.groups
	for i, o := range a.code {
		for _, operand := range slices.Compact([]value{o.a, o.b}) {
			if lastUse[operand] == i {
				free = append(free, slots[operand])
			}
		}
		if len(free) == 0 {
			return Program{}, false
		}
		out := free[len(free)-1]
		free = free[:len(free)-1]
		slots = append(slots, out)
		p.Code = append(p.Code, Instruction{Op: o.op, Out: out, A: slots[o.a], B: slots[o.b]})
	}
	p.Ends, p.Accepted = slots[ends], slots[accepted]
	p.Work = p.estimateWork()
	return p, true
}
