package streams

// Write the 256 bytes as a table, with a row for each high nibble. A layer can
// test for a box: some rows, crossed with some columns. The small letters are two:
//
//	      0 1 2 3 4 5 6 7 8 9 A B C D E F
//	6x      a b c d e f g h i j k l m n o     row 6, columns 1 to F
//	7x    p q r s t u v w x y z               row 7, columns 0 to A
//
// A set with more boxes than a group has layers is split over several streams,
// which Or then joins. Two small sets can share a stream, if a third stream holds
// one and none of the other. More layers cost time, and more groups cost more.

import (
	"cmp"
	"maps"
	"slices"
)

// layout says how the groups make a program's sets.
type layout struct {
	// streams are the sets that the groups make, and boxes what each consists of.
	streams []set
	boxes   map[set][]set
	// recipes has each other set of ASCII bytes.
	recipes map[set]recipe
}

// recipe makes a set from others, by Or, And or AndNot.
type recipe struct {
	op       Op
	operands []set
}

// layouts returns ways to make the sets.
func layouts(sets []set) (all []layout) {
	for depth := 1; depth <= maxDepth; depth++ {
		l := layOut(sets, depth)
		all = append(all, l)
		if smaller, ok := l.withOneGroupLess(depth); ok {
			all = append(all, smaller)
		}
	}
	return all
}

// layOut makes streams of at most depth boxes.
func layOut(sets []set, depth int) layout {
	sets = slices.Clone(sets)
	for i, s := range sets {
		if !s.within(ascii) {
			sets[i] = s.not()
		}
	}
	slices.SortStableFunc(sets, func(a, b set) int { return cmp.Compare(a.size(), b.size()) })

	l := layout{boxes: map[set][]set{}, recipes: map[set]recipe{}}
	var known []set
	for _, s := range sets {
		if slices.Contains(known, s) {
			continue
		}
		pieces, boxes := split(s, known, depth)
		for chunk := range slices.Chunk(boxes, depth) {
			stream := union(chunk)
			pieces = append(pieces, stream)
			if !slices.Contains(known, stream) {
				l.boxes[stream] = chunk
				l.streams = append(l.streams, stream)
				known = append(known, stream)
			}
		}
		if l.boxes[s] == nil {
			l.recipes[s] = recipe{Or, pieces}
			known = append(known, s)
		}
	}
	return l
}

// withOneGroupLess lets streams share until the last group is empty.
func (l layout) withOneGroupLess(depth int) (_ layout, ok bool) {
	l = layout{slices.Clone(l.streams), maps.Clone(l.boxes), maps.Clone(l.recipes)}
	// A full stream shares with none, so the others may rely on it.
	full := slices.DeleteFunc(slices.Clone(l.streams), func(s set) bool { return len(l.boxes[s]) < depth })
	wanted := (len(l.streams) - 1) / GroupSize * GroupSize
	for len(l.streams) > wanted {
		if !l.shareOne(full, depth) {
			return layout{}, false
		}
	}
	return l, true
}

func (l *layout) shareOne(dividers []set, depth int) bool {
	for _, inside := range l.streams {
		for _, outside := range l.streams {
			shared, boxes := inside.or(outside), slices.Concat(l.boxes[inside], l.boxes[outside])
			_, hasRecipe := l.recipes[shared]
			i := slices.IndexFunc(dividers, func(d set) bool { return inside.within(d) && outside.and(d).empty() })
			if i < 0 || len(boxes) > depth || hasRecipe || l.boxes[shared] != nil {
				continue
			}
			l.recipes[inside] = recipe{And, []set{shared, dividers[i]}}
			l.recipes[outside] = recipe{AndNot, []set{shared, dividers[i]}}
			l.boxes[shared] = boxes
			l.streams = slices.DeleteFunc(l.streams, func(s set) bool { return s == inside || s == outside })
			l.streams = append(l.streams, shared)
			return true
		}
	}
	return false
}

// formulaOf returns the formula of one of the sets that l was made for.
func (l layout) formulaOf(s set, fs formulas) *formula {
	if !s.within(ascii) {
		return fs.not(l.formulaOf(s.not(), fs))
	}
	r, ok := l.recipes[s]
	if !ok {
		return fs.intern(formula{bytes: s})
	}
	f := l.formulaOf(r.operands[0], fs)
	for _, operand := range r.operands[1:] {
		f = fs.apply(r.op, f, l.formulaOf(operand, fs))
	}
	return f
}

// groups returns the groups, and their streams in the order of their slots.
func (l layout) groups() (groups []Group, streams []set) {
	// The deep streams go together, so that the other groups stay shallow.
	deepestFirst := func(a, b set) int { return cmp.Compare(len(l.boxes[b]), len(l.boxes[a])) }
	streams = slices.SortedStableFunc(slices.Values(l.streams), deepestFirst)
	groups = make([]Group, (len(streams)+GroupSize-1)/GroupSize)
	for i, stream := range streams {
		groups[i/GroupSize].put(i%GroupSize, l.boxes[stream])
	}
	return groups, streams
}

func (g *Group) put(bit int, boxes []set) {
	g.Depth = max(g.Depth, len(boxes))
	for i, box := range boxes {
		for b := range box.all {
			g.Layers[i].Low[b&15] |= 1 << bit
			g.Layers[i].High[b>>4] |= 1 << bit
		}
	}
}

// split writes s as a union of up to two known sets and of boxes, so that it
// needs the fewest new streams.
func split(s set, known []set, depth int) (reused, boxes []set) {
	const orsPerStream = 3 // what a stream costs, in Or instructions
	choices := [][]set{nil}
	subsets := slices.DeleteFunc(slices.Clone(known), func(k set) bool { return !k.within(s) })
	for i, a := range subsets {
		choices = append(choices, []set{a})
		for _, b := range subsets[:i] {
			if a.size() > 1 && !b.within(a) {
				choices = append(choices, []set{a, b})
			}
		}
	}
	largest := largestBoxes(s)
	order := hardestFirst(s, largest)
	best := -1
	for _, choice := range choices {
		rest := cover(s.minus(union(choice)), largest, order)
		streams := (len(rest) + depth - 1) / depth
		cost := streams*(orsPerStream+1) + len(choice)
		if best < 0 || cost < best {
			best, reused, boxes = cost, choice, rest
		}
	}
	return reused, boxes
}

// largestBoxes returns boxes within s that cannot grow. They cover all of it.
func largestBoxes(s set) (boxes []set) {
	const enough = 64
	var columnSets []uint16
	note := func(columns uint16) {
		if columns != 0 && !slices.Contains(columnSets, columns) {
			columnSets = append(columnSets, columns)
		}
	}
	for high := range 16 {
		note(s.row(high))
	}
	for i := 0; i < len(columnSets); i++ {
		columns := columnSets[i]
		var box set
		for high := range 16 {
			if s.row(high)&columns == columns {
				box.addRow(high, columns)
			} else if len(columnSets) < enough {
				note(s.row(high) & columns)
			}
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// cover picks few boxes that hold all the wanted bytes. It serves the bytes in the
// given order.
func cover(wanted set, boxes []set, order []byte) (picked []set) {
	for _, b := range order {
		if !wanted.has(b) {
			continue
		}
		var best set
		for _, box := range boxes {
			if box.has(b) && box.and(wanted).size() > best.and(wanted).size() {
				best = box
			}
		}
		picked = append(picked, best)
		wanted = wanted.minus(best)
	}
	return picked
}

// hardestFirst sorts the bytes of s by how many boxes have them.
func hardestFirst(s set, boxes []set) []byte {
	var choices [256]int
	for _, box := range boxes {
		for b := range box.all {
			choices[b]++
		}
	}
	return slices.SortedStableFunc(s.all, func(a, b byte) int { return cmp.Compare(choices[a], choices[b]) })
}

func union(sets []set) (all set) {
	for _, s := range sets {
		all = all.or(s)
	}
	return all
}
