package urllex

import (
	"encoding/binary"

	"github.com/urllex/urllex/internal/automaton"
)

// scanGeneric is the portable kernel, and the yardstick for the others.
func scanGeneric(g *Grammar, t *Tokens, src string) {
	if len(src) > MaxLength {
		*t = Tokens{}
		return
	}
	m := &g.machine
	row, pos := walk(m, t, src)
	outcome := m.Outcome(row, pos == len(src))
	t.layout, t.valid, t.cuts[automaton.EndCut] = outcome.Layout, outcome.Valid, uint32(pos)
}

// walk steps through src until it ends or a byte has no step. Of a lane it
// takes the prefix, and a name of labels, which is no single run.
func walk(m *automaton.Machine, t *Tokens, src string) (row uint32, pos int) {
	steps, class := m.Steps, &m.Class
	if len(src) >= 8 {
		lane := &m.Lanes[m.LaneByKey[automaton.LaneKey(src[0], src[4])]]
		if binary.LittleEndian.Uint64([]byte(src[:8]))&lane.PrefixMask == lane.Prefix {
			*(*[len(lane.Cuts)]uint32)(t.cuts[:]) = lane.Cuts
			row, pos = lane.Rows[0], int(lane.NameStart)
			if lane.Name == automaton.DottedName {
				if end, ok := dottedName(&m.NameBytes, src, pos); ok {
					row, pos = lane.Rows[1], end
				}
			}
		}
	}
	for pos < len(src) {
		step := steps[row+uint32(class[src[pos]])]
		if step == 0 {
			break
		}
		t.cuts[step.Cut()] = uint32(pos)
		pos++
		row = step.Row()
		if step.Run() == 0 {
			continue
		}
		// While the state stays the same, no load has to wait for the one before.
		pos = skip(&m.RunBytes[step.Run()], src, pos)
	}
	return row, pos
}

// dottedName finds the end of a name, and reports whether a lane may take it.
// The label rules are arithmetic, so only the end costs a branch miss.
func dottedName(kinds *[256]automaton.NameByte, src string, pos int) (end int, ok bool) {
	var clashes, lastLabel uint32 // on amd64, Go makes no conditional move of a byte
	previous := uint32(automaton.IsSeparator | automaton.IsDot)
	for ; pos < len(src); pos++ {
		kind := uint32(kinds[src[pos]])
		if kind == 0 {
			break
		}
		clashes |= kind & previous
		if previous&uint32(automaton.IsDot) != 0 {
			lastLabel = kind
		}
		previous = kind
	}
	return pos, (clashes|previous)&uint32(automaton.IsSeparator) == 0 && lastLabel&uint32(automaton.IsTop) != 0
}

func skip(members *[256]uint8, src string, pos int) int {
	for ; pos+4 <= len(src); pos += 4 {
		four := src[pos : pos+4]
		a, b, c, d := members[four[0]], members[four[1]], members[four[2]], members[four[3]]
		if a&b&c&d == 0 {
			return pos + int(a+a&b+a&b&c)
		}
	}
	for pos < len(src) && members[src[pos]] != 0 {
		pos++
	}
	return pos
}
