package bulk

// These tables hold a machine's prefixes and sets once more, in the forms that the steps look up fastest.

import (
	"unicode/utf8"

	"github.com/urllex/urllex/internal/automaton"
)

// prefixSlots is how many words a vector of AVX2 can look up.
const prefixSlots = 8

// prefixTable has a machine's commonest prefixes, in a form that serves eight URLs at once.
// A URL's key picks a slot, and the slot's prefix is then compared with its first eight bytes.
// So a clash of keys costs time only: the URL finds its lane as a single scan does.
type prefixTable struct {
	// A key is the low four bits of the sum of the first and the fifth byte. fifthMasks has, for
	// the low bits of each first byte, what to keep of the fifth: nothing after a shorter prefix.
	fifthMasks, slotByKey [16]uint8
	// The prefixes and their masks are cut into a low and a high half.
	prefixes, masks [2][prefixSlots]uint32
	// lanes has each lane's offset in bytes, and places has its Places.
	lanes, places [prefixSlots]uint32
}

func (t *prefixTable) fill(m *automaton.Machine) {
	const fifthByte, laneShift = 32, 8
	for slot := range prefixSlots {
		t.prefixes[0][slot] = 1 // matches nothing, as the mask is empty
	}
	var isFirstTaken, isKeyTaken [16]bool
	slot := 0
	for i := automaton.NoLane + 1; i < len(m.Lanes) && slot < prefixSlots; i++ {
		lane := &m.Lanes[i]
		if lane.PrefixMask == 0 || i == int(m.Word.Turn.Lane) { // the prefix of that lane follows a word
			continue
		}
		first := uint8(lane.Prefix) & 15
		if !isFirstTaken[first] {
			isFirstTaken[first], t.fifthMasks[first] = true, uint8(lane.PrefixMask>>fifthByte)
		}
		key := (first + uint8(lane.Prefix>>fifthByte)&t.fifthMasks[first]) & 15
		if isKeyTaken[key] {
			continue
		}
		isKeyTaken[key], t.slotByKey[key] = true, uint8(slot)
		t.prefixes[0][slot], t.prefixes[1][slot] = uint32(lane.Prefix), uint32(lane.Prefix>>32)
		t.masks[0][slot], t.masks[1][slot] = uint32(lane.PrefixMask), uint32(lane.PrefixMask>>32)
		t.lanes[slot] = uint32(i) << laneShift
		for place, position := range lane.Places {
			t.places[slot] |= uint32(position) << (8 * place)
		}
		slot++
	}
}

// setPair holds two sets for the wide steps. A byte's low six bits pick an entry, and its
// top two pick one of three bits there for each set. That bit is set if the byte is no member.
type setPair [64]uint8

// wideSets is the lanes' sets, two to a table.
type wideSets struct {
	firstAndName, signs setPair
	// tails has each of the two Tails, and with it the Digits. Two tests tell four kinds of byte apart:
	//
	//	                   in the first set   in the second
	//	a digit            yes                yes
	//	another member     yes                no
	//	Owing              no                 yes
	//	a stop             no                 no
	//
	// An Owing that is not ASCII has no entry of its own, and so is a stop.
	tails [2]setPair
}

func (w *wideSets) fill(sets *automaton.LaneSets) {
	const inFirst, inSecond = 0, 3 // the lowest bit of each set in an entry
	for entry := range byte(len(w.signs)) {
		// A set has all bytes that are not ASCII, or none.
		for bit, b := range [...]byte{entry, entry + 64, utf8.RuneSelf} {
			lacks := func(low *automaton.Nibbles) uint8 { return bitUnless(automaton.Member(low, &sets.High, b), bit) }
			w.firstAndName[entry] |= lacks(&sets.First)<<inFirst | lacks(&sets.Name)<<inSecond
			w.signs[entry] |= bitUnless(sets.Signs[0].Has(b), bit)<<inFirst | bitUnless(sets.Signs[1].Has(b), bit)<<inSecond
			for i := range w.tails {
				lacksTail, lacksDigit := lacks(&sets.Tails[i]), lacks(&sets.Digits)
				if b == sets.Owing && b != 0 && b < utf8.RuneSelf {
					lacksTail, lacksDigit = 1<<bit, 0
				}
				w.tails[i][entry] |= lacksTail<<inFirst | lacksDigit<<inSecond
			}
		}
	}
}

func bitUnless(holds bool, bit int) uint8 {
	if holds {
		return 0
	}
	return 1 << bit
}
