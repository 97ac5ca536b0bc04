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
// takes only the prefix.
func walk(m *automaton.Machine, t *Tokens, src string) (row uint32, pos int) {
	steps, class := m.Steps, &m.Class
	if len(src) >= 8 {
		lane := &m.Lanes[m.LaneByKey[automaton.LaneKey(src[0], src[4])]]
		if binary.LittleEndian.Uint64([]byte(src[:8]))&lane.PrefixMask == lane.Prefix {
			*(*[len(lane.Cuts)]uint32)(t.cuts[:]) = lane.Cuts
			row, pos = lane.Rows[0], int(lane.NameStart)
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
