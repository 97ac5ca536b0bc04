package fsm

// A batch looks up what the walk would do on a lane, by the input's shape (see
// automaton.Shape). This file fills those tables. An ending is made only of
// stages that prove.go has shown to be the walk's, and only if the kernels'
// sets tell the shapes apart as their definition says.

import (
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// maxEndings keeps their indexes within a byte.
const maxEndings = 256

func addEndings(m *automaton.Machine) {
	m.Endings = []automaton.Ending{noEnding()}
	p := newProver(m)
	signs, ok := p.signs()
	if !ok || !addPlaces(m) {
		return
	}
	m.Sets.Signs = signs
	for i := range m.Lanes {
		lane := &m.Lanes[i]
		if !startsHead(m, i) {
			continue
		}
		for shape := range automaton.InSecondRun {
			ending, ok := p.ending(lane, shape)
			if !ok {
				continue
			}
			lane.Endings[shape] = addEnding(m, ending)
			if further, ok := p.afterSecondOpener(ending); ok {
				lane.Endings[shape|automaton.InSecondRun] = addEnding(m, further)
			}
		}
	}
}

// noEnding leaves all cuts zero, as ZeroCut must stay so.
func noEnding() (e automaton.Ending) {
	for cut := range e.Places {
		e.Places[cut] = placeOf(automaton.NoPlace)
	}
	return e
}

// addEnding returns the index of an ending, or 0 if there is no room for it.
func addEnding(m *automaton.Machine, ending automaton.Ending) uint8 {
	if !slices.Contains(m.Endings, ending) && len(m.Endings) < maxEndings {
		m.Endings = append(m.Endings, ending)
	}
	return uint8(max(slices.Index(m.Endings, ending), 0))
}

// startsHead reports whether a prefix or a login leads to a lane.
func startsHead(m *automaton.Machine, index int) bool {
	afterLogin := func(l automaton.Lane) bool {
		return int(l.Logins[0].Turn.Lane) == index || int(l.Logins[1].Turn.Lane) == index
	}
	return index != automaton.NoLane && (m.Lanes[index].PrefixMask != 0 || slices.ContainsFunc(m.Lanes, afterLogin))
}

// earlyCuts is how many cuts have a place before the name's start.
const earlyCuts = automaton.NameStartPlace

// addPlaces says where a batch notes the cuts of prefixes, words and logins. A
// kernel only adds to a place, so it reports whether each store has an empty one.
func addPlaces(m *automaton.Machine) bool {
	const pastPlaces = 32 // the shift of a position that is not to be kept
	fits := true
	// shiftOf marks the place of a cut as full.
	shiftOf := func(cut uint8, full *[4]uint8) uint8 {
		if cut == automaton.EndCut || cut == automaton.ZeroCut { // no store, or no turn
			return pastPlaces
		}
		if cut > earlyCuts || full[cut-1] != 0 {
			fits = false
			return pastPlaces
		}
		full[cut-1] = 1
		return 8 * (cut - 1)
	}
	var afterWord [4]uint8
	m.Word.Shift = shiftOf(m.Word.Turn.Cut, &afterWord)
	for i := automaton.NoLane + 1; i < len(m.Lanes); i++ {
		lane := &m.Lanes[i]
		lane.Places = [4]uint8{uint8(lane.Cuts[1]), uint8(lane.Cuts[2]), uint8(lane.Cuts[3]), uint8(lane.NameStart)}
		before := lane.Places
		if i == int(m.Word.Turn.Lane) {
			before = afterWord
		}
		user, password := before, before
		at := shiftOf(lane.Logins[0].Turn.Cut, &user)
		lane.LoginShifts[0] = automaton.LoginShifts{UserEnd: at, At: at}
		lane.LoginShifts[1].UserEnd = shiftOf(lane.Logins[1].UserCut, &password)
		lane.LoginShifts[1].At = shiftOf(lane.Logins[1].Turn.Cut, &password)
	}
	return fits
}

// signs returns the sets of automaton.Signs, and whether they are exact.
func (p *prover) signs() (signs automaton.Signs, ok bool) {
	sets := &p.m.Sets
	dot, dash, at := sets.Dot[0], sets.Dash[0], sets.At[0]
	if dot == dash || p.number.has(dot) || p.number.has(dash) || sets.Colon == sets.Opener || sets.Colon == at {
		return signs, false
	}
	first := setOf(func(b byte) bool {
		if p.name.has(b) {
			return p.number.has(b) || b == dash
		}
		return b == sets.Colon || b == sets.Opener
	})
	second := setOf(func(b byte) bool {
		if p.name.has(b) {
			return b == dot || b == dash
		}
		return b == at || b == sets.Opener
	})
	signs = automaton.Signs{first.smallSet(), second.smallSet()}
	return signs, setOf(signs[0].Has) == first && setOf(signs[1].Has) == second
}

// ending returns what all input of a shape comes to, if that is one valid outcome.
func (p *prover) ending(lane *automaton.Lane, shape automaton.Shape) (e automaton.Ending, ok bool) {
	if !takesName(lane, shape.Name()) {
		return e, false
	}
	e = noEnding()
	store := func(cut, place uint8) { e.Places[cut] = placeOf(place) }
	for place := range uint8(earlyCuts) {
		store(place+1, place)
	}

	// Rows[1] stands for the states after a name. Those after an empty name or a
	// port are like it only at the end of the input, and on FirstByte.
	afterName := shape.Name() != automaton.EmptyName
	if shape&automaton.WithPort != 0 {
		if !afterName || lane.Port.Lane == automaton.NoLane || lane.PortLength < automaton.HeadPort {
			return e, false
		}
		store(lane.Port.Cut, automaton.NameEndPlace)
		lane = &p.m.Lanes[lane.Port.Lane]
		afterName = false
	}

	outcome := lane.Outcomes[1]
	e.State = p.stateAt(lane.Rows[2])
	switch {
	case shape&automaton.InRun == 0 && afterName: // the stop follows the name, and the walk may go on
		outcome = lane.Outcomes[0]
		e.State = p.stateAt(lane.Rows[1])
	case shape&automaton.InRun == 0: // only input that ends there is proved
		outcome = lane.Outcomes[0]
		e.State = 0
	case shape&automaton.OpensRun != 0 && lane.FirstByte == uint32(p.m.Sets.Opener): // the first run opens
		store(lane.FirstCut, automaton.HeadEndPlace)
	case !afterName || !p.provesNameInRun(lane): // some other byte of that run follows
		return e, false
	}
	if shape&automaton.InRun != 0 && !p.provesTail(lane.Rows[2], &p.m.Sets.Tails[0]) {
		return e, false
	}
	store(automaton.EndCut, automaton.LengthPlace)
	e.Places[automaton.EndCut][1] = automaton.LengthPlace + 1
	e.Layout, e.Valid = outcome.Layout, outcome.Valid
	// A batch of lines takes a blank one for a URL that has no ending.
	mayBeEmpty := lane.PrefixMask != 0 && lane.NameStart == 0 && shape&automaton.InRun == 0
	return e, outcome.Valid && !mayBeEmpty
}

// placeOf returns the shuffle for a cut whose place has one byte.
func placeOf(place uint8) [4]uint8 {
	return [4]uint8{place, automaton.NoPlace, automaton.NoPlace, automaton.NoPlace}
}

func (p *prover) stateAt(row uint32) uint16 { return uint16(row / p.m.Stride) }

// afterSecondOpener takes an ending one step of the table further, if that leads to a state for the second tail.
func (p *prover) afterSecondOpener(e automaton.Ending) (further automaton.Ending, ok bool) {
	step := p.m.Step(uint32(e.State)*p.m.Stride, p.m.Sets.SecondOpener)
	if e.State == 0 || step.Row() == 0 || !p.provesTail(step.Row(), &p.m.Sets.Tails[1]) {
		return e, false
	}
	if !quiet(step) {
		e.Places[step.Cut()] = placeOf(automaton.StopPlace)
	}
	outcome := p.m.Outcome(step.Row(), true)
	e.Layout, e.State = outcome.Layout, p.stateAt(step.Row())
	return e, outcome.Valid
}

func takesName(lane *automaton.Lane, kind automaton.Shape) bool {
	switch {
	case kind == automaton.EmptyName:
		return !lane.NeedsName
	case lane.Name == automaton.DottedName:
		return kind == automaton.Labels || kind == automaton.Numbers && lane.NumberLabels == automaton.NumericLabels
	default:
		return lane.Name == automaton.PlainName
	}
}

// provesNameInRun reports whether the name is only the start of the first run,
// as in "mailto:a@b" where that is one path.
func (p *prover) provesNameInRun(lane *automaton.Lane) bool {
	afterName := p.first.minus(p.name)
	return lane.FirstByte != automaton.NoByte && allLead(p.m, lane.Rows[1], &afterName, lane.Rows[2])
}
