package streams

// Write the 256 bytes as a table, with a row for each high nibble. A layer can
// test for a box: some rows, crossed with some columns. The small letters are two:
//
//	      0 1 2 3 4 5 6 7 8 9 A B C D E F
//	6x      a b c d e f g h i j k l m n o     row 6, columns 1 to F
//	7x    p q r s t u v w x y z               row 7, columns 0 to A
//
// A set with more boxes than a group has layers is split over several streams,
// which Or then joins. More layers cost time, and so do more groups.

import (
	"cmp"
	"slices"
)

// layout says how the groups make a program's sets.
type layout struct {
	groups []Group
	// pieces holds, for each set, the sets whose union it is. A set that has
	// none is a stream of a group, and has a slot.
	pieces map[set][]set
	slots  map[set]Slot
}

// layOut makes groups of at most the given depth.
func layOut(sets []set, depth int) layout {
	l := layout{pieces: map[set][]set{}, slots: map[set]Slot{}}
	var known, streams []set
	boxesOf := map[set][]set{}
	bySize := func(a, b set) int { return cmp.Compare(a.size(), b.size()) }
	for _, s := range slices.SortedStableFunc(slices.Values(sets), bySize) {
		if slices.Contains(known, s) {
			continue
		}
		pieces, boxes := split(s, known, depth)
		for chunk := range slices.Chunk(boxes, depth) {
			stream := union(chunk)
			if stream == s {
				pieces = nil
			}
			pieces = append(pieces, stream)
			if !slices.Contains(known, stream) {
				boxesOf[stream] = chunk
				streams = append(streams, stream)
				known = append(known, stream)
			}
		}
		if boxesOf[s] == nil {
			l.pieces[s] = pieces
			known = append(known, s)
		}
	}

	// The deep streams go together, so that the other groups stay shallow.
	slices.SortStableFunc(streams, func(a, b set) int { return cmp.Compare(len(boxesOf[b]), len(boxesOf[a])) })
	l.groups = make([]Group, (len(streams)+GroupSize-1)/GroupSize)
	for i, stream := range streams {
		l.slots[stream] = Slot(FirstSetSlot + i)
		l.groups[i/GroupSize].put(i%GroupSize, boxesOf[stream])
	}
	return l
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
	best := -1
	for _, choice := range choices {
		rest := cover(s.minus(union(choice)), largest)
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

// cover picks few boxes that hold all the wanted bytes. It serves first a byte
// that is in the fewest boxes, as that leaves the least choice.
func cover(wanted set, boxes []set) (picked []set) {
	var choices [256]int
	for _, box := range boxes {
		for b := range box.and(wanted).all {
			choices[b]++
		}
	}
	for !wanted.empty() {
		hardest := slices.MinFunc(slices.Collect(wanted.all), func(a, b byte) int { return cmp.Compare(choices[a], choices[b]) })
		var best set
		for _, box := range boxes {
			if box.has(hardest) && box.and(wanted).size() > best.and(wanted).size() {
				best = box
			}
		}
		picked = append(picked, best)
		wanted = wanted.minus(best)
	}
	return picked
}

func union(sets []set) (all set) {
	for _, s := range sets {
		all = all.or(s)
	}
	return all
}
