package urllex

// The portable kernel: one table step for each byte, with two shortcuts. A run
// is a state that loops on a set of bytes, and is skipped eight bytes at a time.
// A lane is a common start such as "https://" and a name, and is matched with no
// steps. Positions go to cuts, the slots from which tokens are read. Package
// automaton explains all three.

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

// scanGeneric is the portable kernel, and the yardstick for the others.
func scanGeneric(g *Grammar, t *Tokens, src string) {
	m := g.parts().Machine
	if m == nil {
		panic(noGrammar)
	}
	if len(src) > MaxLength {
		*t = Tokens{}
		return
	}
	row, pos := walk(m, t, src)
	outcome := m.Outcome(row, pos == len(src))
	t.layout = *(*layout)(unsafe.Pointer(&outcome.Layout))
	t.valid = outcome.Valid
	t.cuts[automaton.EndCut] = uint32(pos)
}

// walk steps through src until it ends or a byte has no step. It uses a lane
// only for the prefix and for a name of dotted labels; runs cover the rest.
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
		pos = skip(&m.RunWeights[step.Run()], src, pos)
	}
	return row, pos
}

// dottedName finds the end of a name, and reports whether a lane may take it.
// The label rules are arithmetic, so only the end costs a branch miss.
func dottedName(kinds *[256]automaton.NameByte, src string, pos int) (end int, ok bool) {
	var clashes, lastLabel uint32 // on amd64, Go makes no conditional move of a byte
	previous := uint32(automaton.IsSeparator | automaton.IsDot)
	start := pos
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
	faults := (clashes|previous)&uint32(automaton.IsSeparator) | lastLabel&uint32(automaton.IsNumber)
	return pos, faults == 0 && pos-start <= automaton.MaxName
}

// skip returns the end of the run that starts at start. [automaton.Weights]
// explains the sum.
func skip(weights *automaton.Weights, src string, start int) int {
	const (
		shift = automaton.WeightBits
		// stops has the stop bit of each of the last eight bytes.
		stops = automaton.StopWeight * 0o11111111
	)
	var sum uint32
	pos := start
	for ; pos+8 <= len(src); pos += 8 {
		eight := src[pos : pos+8]
		sum = sum<<shift + uint32(weights[eight[0]])
		sum = sum<<shift + uint32(weights[eight[1]])
		sum = sum<<shift + uint32(weights[eight[2]])
		sum = sum<<shift + uint32(weights[eight[3]])
		sum = sum<<shift + uint32(weights[eight[4]])
		sum = sum<<shift + uint32(weights[eight[5]])
		sum = sum<<shift + uint32(weights[eight[6]])
		sum = sum<<shift + uint32(weights[eight[7]])
		if sum&stops != 0 {
			passed := bits.LeadingZeros32(sum&stops) - bits.LeadingZeros32(stops)
			return beforeEscape(weights, src, start, pos+int(uint(passed)/shift))
		}
	}
	for ; pos < len(src); pos++ {
		sum = sum<<shift + uint32(weights[src[pos]])
		if sum&automaton.StopWeight != 0 {
			break
		}
	}
	return beforeEscape(weights, src, start, pos)
}

// beforeEscape moves the end of a run back to the start of an escape that it cuts short.
func beforeEscape(weights *automaton.Weights, src string, start, end int) int {
	switch {
	case end-1 >= start && weights[src[end-1]] == automaton.EscapeWeight:
		return end - 1
	case end-2 >= start && weights[src[end-2]] == automaton.EscapeWeight:
		return end - 2
	}
	return end
}
