package fsm

// Most input has one shape: a prefix such as "https://", a name, and two runs
// (states that loop on a set of bytes) for the path and the query. A lane holds
// that shape as data, so that a kernel can match it with no table step. A login
// or a port is a turn from one lane into another.
//
// The grammar does not say where its lanes are, so they are guessed from the
// automaton: their prefixes in prefixes.go, their byte sets in lanesets.go, and
// their stages here. A guess may be wrong: each stage is kept only if prove.go
// shows that it does what the table walk does.

import (
	"encoding/binary"
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// laneBuilder adds lanes to a machine whose Sets are settled.
type laneBuilder struct {
	prover
	// byStart holds each lane that has been guessed, as many prefixes and turns
	// lead to the same state.
	byStart map[laneStart]guessedLane
}

// laneStart is where a name starts.
type laneStart struct {
	row        uint32
	takesLogin bool
	// follower is the byte to expect after a name that is already part of a run.
	follower byte
}

type guessedLane struct {
	automaton.Lane
	proved bool
}

func addLanes(m *automaton.Machine, opts Options) {
	m.Word = guessWord(m)
	prefixes := lanePrefixes(m, opts)
	m.Sets = guessSets(m, prefixes, opts)
	m.NameBytes = nameBytes(&m.Sets)
	m.Lanes = []automaton.Lane{automaton.NoLane: {Prefix: 1}} // no input, masked by 0, is 1

	b := laneBuilder{newProver(m), map[laneStart]guessedLane{}}
	for _, prefix := range prefixes {
		b.addEntry(prefix)
	}
	b.addWordLane(opts.Separator)
}

// add returns the index of a lane, or NoLane if there is no room for it.
func (b *laneBuilder) add(lane automaton.Lane) uint8 {
	index := slices.Index(b.m.Lanes, lane)
	if index >= 0 {
		return uint8(index)
	}
	if len(b.m.Lanes) == automaton.MaxLanes {
		return automaton.NoLane
	}
	b.m.Lanes = append(b.m.Lanes, lane)
	return uint8(len(b.m.Lanes) - 1)
}

// addEntry adds the lane of input that starts with a prefix.
func (b *laneBuilder) addEntry(prefix string) {
	lane, ok := b.afterPrefix(0, prefix)
	if !ok {
		return
	}
	var row uint32
	for i := range lane.NameStart {
		step := b.m.Step(row, prefix[i])
		if int(step.Cut()) < len(lane.Cuts) {
			lane.Cuts[step.Cut()] = i
		}
		row = step.Row()
	}
	if !b.provesPrefix(&lane) {
		return
	}
	index := b.add(lane)
	if lane.Name != automaton.NoName {
		b.m.Sets.NameWindow = min(b.m.Sets.NameWindow, lane.NameStart)
	}
	b.file(prefix, index)
}

// file enters a lane under the keys of its prefix, behind any lane that is there.
// A prefix too short to have one key takes only those that are free.
func (b *laneBuilder) file(prefix string, index uint8) {
	if len(prefix) >= 5 {
		link := &b.m.LaneByKey[automaton.LaneKey(prefix[0], prefix[4])]
		for *link != automaton.NoLane {
			link = &b.m.Lanes[*link].SameKey
		}
		*link = index
		return
	}
	for fifth := range 256 {
		link := &b.m.LaneByKey[automaton.LaneKey(prefix[0], byte(fifth))]
		if *link == automaton.NoLane {
			*link = index
		}
	}
}

// addWordLane adds the lane of input that starts with any word and the separator.
func (b *laneBuilder) addWordLane(separator string) {
	word := &b.m.Word
	if word.Step == 0 || !fitsPrefix(separator) {
		return
	}
	lane, ok := b.afterPrefix(word.Step.Row(), separator)
	cut := b.m.Step(word.Step.Row(), separator[0]).Cut()
	if ok && b.provesSeparator(&lane, cut) {
		word.Turn = automaton.Turn{Lane: b.add(lane), Cut: cut}
	}
}

// afterPrefix guesses at what follows a prefix that is read from a state: a run
// that its last byte opens, or else a name.
func (b *laneBuilder) afterPrefix(from uint32, prefix string) (lane automaton.Lane, ok bool) {
	last := len(prefix) - 1
	end, ok := follow(b.m, from, prefix)
	if !ok {
		return lane, false
	}
	beforeLast, _ := follow(b.m, from, prefix[:last])
	lane = b.nameless(beforeLast, prefix[last])
	lane.NameStart = uint32(last)
	if lane.FirstByte == automaton.NoByte {
		start := laneStart{row: end, takesLogin: true, follower: prefix[last]}
		if start.follower == b.m.Sets.Colon {
			start.follower = b.m.Sets.At[0] // as in "mailto:a@b"
		}
		lane, ok = b.named(start)
		lane.NameStart = uint32(len(prefix))
	}
	var word [8]byte
	copy(word[:], prefix)
	lane.Prefix = binary.LittleEndian.Uint64(word[:])
	lane.PrefixMask = ^uint64(0) >> (64 - 8*len(prefix))
	return lane, ok
}

// nameless returns a lane that has only runs, if the opener leads to any.
func (b *laneBuilder) nameless(row uint32, opener byte) automaton.Lane {
	lane := automaton.Lane{Name: automaton.NoName, Rows: [4]uint32{row, row}}
	b.addRuns(&lane, opener)
	return lane
}

// named returns a lane that starts with a name, and whether there is one.
func (b *laneBuilder) named(start laneStart) (automaton.Lane, bool) {
	guess, known := b.byStart[start]
	if !known {
		guess.Rows[0] = start.row
		guess.proved = b.addName(&guess.Lane)
		if guess.proved {
			b.addRuns(&guess.Lane, b.openerAfterName(guess.Rows[1], start.follower))
			guess.NeedsName = !b.provesEmptyName(&guess.Lane)
			b.addPort(&guess.Lane)
		}
		if guess.proved && start.takesLogin {
			b.addLogin(&guess.Lane)
		}
		b.byStart[start] = guess
	}
	return guess.Lane, guess.proved
}

// addName gives a lane the kind of name that costs the least to check.
func (b *laneBuilder) addName(lane *automaton.Lane) bool {
	letter := commonestByte(b.m, lane.Rows[0], b.name)
	lane.Rows[1] = b.m.Step(lane.Rows[0], letter).Row()
	lane.Name = automaton.PlainName
	if b.provesName(lane) {
		return true
	}
	lane.Name = automaton.DottedName
	for _, labels := range []uint8{4, 0} {
		lane.NumberLabels = labels
		if b.provesName(lane) {
			return true
		}
	}
	return false
}

// openerAfterName returns the byte that is likeliest to follow a name.
func (b *laneBuilder) openerAfterName(row uint32, follower byte) byte {
	if leadsQuietly(b.m.Step(row, follower), row) {
		return follower
	}
	return widestOpener(b.m, row, true)
}

// addRuns adds the runs that follow the name: two, or else one, or else none.
func (b *laneBuilder) addRuns(lane *automaton.Lane, opener byte) {
	first := b.m.Step(lane.Rows[1], opener)
	secondByte := widestOpener(b.m, first.Row(), false)
	second := b.m.Step(first.Row(), secondByte)

	lane.FirstByte, lane.FirstCut = uint32(opener), first.Cut()
	lane.Rows[2], lane.FirstRun = first.Row(), first.Run()
	lane.SecondByte, lane.SecondCut = secondByte, second.Cut()
	lane.Rows[3], lane.SecondRun = second.Row(), second.Run()
	b.addOutcomes(lane)
	if b.provesRuns(lane) {
		return
	}

	lane.SecondByte, lane.SecondCut = b.first.first(), automaton.EndCut
	lane.Rows[3], lane.SecondRun = first.Row(), first.Run()
	b.addOutcomes(lane)
	if b.provesRuns(lane) {
		return
	}

	lane.FirstByte, lane.FirstCut = automaton.NoByte, automaton.EndCut
	lane.Rows[2], lane.FirstRun = lane.Rows[1], 0
	lane.Rows[3], lane.SecondRun = lane.Rows[1], 0
	b.addOutcomes(lane)
}

func (b *laneBuilder) addOutcomes(lane *automaton.Lane) {
	for i := range lane.Outcomes {
		lane.Outcomes[i] = *b.m.Outcome(lane.Rows[i+1], true)
	}
}

// addPort adds the turn for a port, as long a one as can be proved.
func (b *laneBuilder) addPort(lane *automaton.Lane) {
	colon := b.m.Step(lane.Rows[1], b.m.Sets.Colon)
	digit := b.m.Step(colon.Row(), commonestByte(b.m, colon.Row(), b.number))
	if colon == 0 || digit == 0 {
		return
	}
	after := b.nameless(digit.Row(), widestOpener(b.m, digit.Row(), true))
	for length := uint8(automaton.MaxPort); length > 0; length-- {
		if b.provesPort(lane, colon.Cut(), length, &after) {
			lane.Port = automaton.Turn{Lane: b.add(after), Cut: colon.Cut()}
			lane.PortLength = length
			return
		}
	}
}

// addLogin adds the turns for a user, and for a user with a password.
func (b *laneBuilder) addLogin(lane *automaton.Lane) {
	sets := &b.m.Sets
	letter := commonestByte(b.m, lane.Rows[0], b.login)
	afterUser := b.m.Step(lane.Rows[0], letter).Row()
	userAt := b.m.Step(afterUser, sets.At[0])
	colon := b.m.Step(afterUser, sets.Colon)
	passwordAt := b.m.Step(colon.Row(), sets.At[0])
	if userAt == 0 || userAt.Row() == afterUser {
		return
	}

	lane.NeedsUser = b.m.Step(lane.Rows[0], sets.At[0]) != userAt
	after, ok := b.named(laneStart{row: userAt.Row()})
	if ok && b.provesUser(lane, userAt.Cut(), &after) {
		turn := automaton.Turn{Lane: b.add(after), Cut: userAt.Cut()}
		lane.Logins[0] = automaton.Login{Turn: turn, UserEnd: sets.At[0], UserCut: turn.Cut}
	}
	after, ok = b.named(laneStart{row: passwordAt.Row()})
	if ok && b.provesPassword(lane, colon.Cut(), passwordAt.Cut(), &after) {
		turn := automaton.Turn{Lane: b.add(after), Cut: passwordAt.Cut()}
		lane.Logins[1] = automaton.Login{Turn: turn, UserEnd: sets.Colon, UserCut: colon.Cut()}
	}
}

// follow returns the state to which text leads, and whether it has a step for each byte.
func follow(m *automaton.Machine, row uint32, text string) (uint32, bool) {
	for i := range len(text) {
		step := m.Step(row, text[i])
		if step == 0 {
			return 0, false
		}
		row = step.Row()
	}
	return row, true
}

// commonestByte returns a byte of the set whose step from a state most of the
// set's bytes take. In a host name that is a letter.
func commonestByte(m *automaton.Machine, row uint32, set byteSet) (best byte) {
	counts, most := map[automaton.Step]int{}, 0
	for b := range set.all() {
		step := m.Step(row, b)
		counts[step]++
		if step != 0 && counts[step] > most {
			best, most = b, counts[step]
		}
	}
	return best
}

// widestOpener returns the byte that ends a token and opens the run from which
// most other runs can still be opened, or 0. Of '?' and '#' that is '?'.
// With repeats set, the run must also admit that byte.
func widestOpener(m *automaton.Machine, row uint32, repeats bool) (best byte) {
	openers := func(row uint32) byteSet {
		return setOf(func(b byte) bool {
			step := m.Step(row, b)
			return visible.has(b) && step.Run() != 0 && !quiet(step) && m.Outcome(step.Row(), true).Valid
		})
	}
	candidates, most := openers(row), -1
	for b := range candidates.all() {
		target := m.Step(row, b).Row()
		if repeats && !leadsQuietly(m.Step(target, b), target) {
			continue
		}
		if further := openers(target); further.count() > most {
			best, most = b, further.count()
		}
	}
	return best
}
