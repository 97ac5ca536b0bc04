package streams

import "slices"

// operation is an instruction whose operand has no slot yet.
type operation struct {
	op      Op
	operand *formula
}

// assembler lists the operations that formulas need. It stores every result, and
// allot later drops the stores that nothing reads.
type assembler struct {
	code    []operation
	current *formula
	made    map[*formula]bool
}

// store sees to it that f is in a slot.
func (a *assembler) store(f *formula) {
	if f.fromGroup() || a.made[f] {
		return
	}
	a.store(f.b)
	if f.a != nil {
		a.load(f.a)
	}
	a.code = append(a.code, operation{f.op, f.b}, operation{Store, f})
	a.current = f
	a.made[f] = true
}

// load makes f the current stream.
func (a *assembler) load(f *formula) {
	a.store(f)
	if a.current != f {
		a.code = append(a.code, operation{Load, f})
		a.current = f
	}
}

// storeSets makes the sets of all Steps and Stars under f. If they come first,
// the markers need not leave the registers for them.
func (a *assembler) storeSets(f *formula, seen map[*formula]bool) {
	if f == nil || f.fromGroup() || seen[f] {
		return
	}
	seen[f] = true
	a.storeSets(f.a, seen)
	a.storeSets(f.b, seen)
	if f.op == Step || f.op == Star {
		a.store(f.b)
	}
}

// assemble returns the program for two formulas, unless it is too large.
func assemble(l layout, ends, accepted *formula) (p Program, ok bool) {
	a := assembler{made: map[*formula]bool{}}
	a.storeSets(accepted, map[*formula]bool{})
	a.load(accepted)

	groups, streams := l.groups()
	p.Groups = groups
	p.Code, p.Ends, ok = allot(a.code, streams, ends)
	if !ok || len(p.Code) > maxInstructions {
		return Program{}, false
	}
	p.Work = p.estimateWork()

	// The first line starts as if a line feed had come before it.
	first := newModel(&p).movesFrom(carries{})
	for _, c := range first.carried {
		p.Code[c.instruction].Carry = c.bytes.has('\n')
	}
	return p, true
}

// allot gives each operand a slot. It uses a slot again as soon as it can, so
// that the streams stay in the CPU's first cache. The slot of kept lasts to the end.
func allot(operations []operation, streams []set, kept *formula) (code []Instruction, keptIn Slot, ok bool) {
	if len(streams) > maxSlots {
		return nil, 0, false
	}
	lastRead := map[*formula]int{}
	for i, o := range operations {
		if o.op != Store {
			lastRead[o.operand] = i
		}
	}
	lastRead[kept] = len(operations)

	var free []Slot // the last is used first
	for slot := maxSlots - 1; slot >= len(streams); slot-- {
		free = append(free, Slot(slot))
	}
	slots := map[*formula]Slot{}
	for f := range lastRead {
		if f.fromGroup() {
			slots[f] = Slot(slices.Index(streams, f.bytes))
		}
	}
	for i, o := range operations {
		last, isRead := lastRead[o.operand]
		switch {
		case !isRead:
			continue
		case o.op == Store && len(free) == 0:
			return nil, 0, false
		case o.op == Store:
			slots[o.operand] = free[len(free)-1]
			free = free[:len(free)-1]
		case last == i:
			free = append(free, slots[o.operand])
		}
		code = append(code, Instruction{Op: o.op, Slot: slots[o.operand]})
	}
	return code, slots[kept], true
}
