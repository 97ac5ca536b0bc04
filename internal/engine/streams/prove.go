package streams

// Read one byte at a time, a program is itself a finite automaton: all that it
// remembers is one carry for each Step and Star. The proof runs it beside the
// grammar's automaton on every text, by visiting each pair of their states that
// can occur. It looks only at the finished program, so it trusts nothing that
// made it.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urllex/urllex/internal/automaton"
)

// maxPairs bounds the time and memory of a proof.
const maxPairs = 50_000

// carries holds a bit for each instruction.
type carries [maxInstructions / 64]uint64

func (c *carries) has(instruction int) bool { return c[instruction/64]>>(instruction%64)&1 != 0 }
func (c *carries) add(instruction int)      { c[instruction/64] |= 1 << (instruction % 64) }

func (p *Program) firstCarries() (first carries) {
	for i, in := range p.Code {
		if in.Carry {
			first.add(i)
		}
	}
	return first
}

// model is a program as an automaton.
type model struct {
	program *Program
	sets    []set // what the groups put into their slots
}

func newModel(p *Program) model {
	m := model{program: p}
	for i := range p.Groups {
		for bit := range GroupSize {
			m.sets = append(m.sets, p.Groups[i].members(bit))
		}
	}
	return m
}

// moves is what a program does with the next byte, for all 256 at once: each
// set holds the bytes for which a bit is 1.
type moves struct {
	ends, accepted set
	carried        []carried
}

type carried struct {
	instruction int
	bytes       set
}

// movesFrom is the definition of the operations, which the kernels must match.
func (m model) movesFrom(from carries) (next moves) {
	var slots [maxSlots]set
	var current set
	copy(slots[:], m.sets)
	for i, in := range m.program.Code {
		var carryIn, carryOut set
		if from.has(i) {
			carryIn = everyByte
		}
		operand := slots[in.Slot]
		switch in.Op {
		case Step:
			carryOut = current
			current = carryIn.and(operand)
		case Star:
			current = current.or(carryIn.and(operand))
			carryOut = current
		case Or:
			current = current.or(operand)
		case Store:
			slots[in.Slot] = current
		case Load:
			current = operand
		case And:
			current = current.and(operand)
		case AndNot:
			current = current.minus(operand)
		case LoadNot:
			current = operand.not()
		}
		if !carryOut.empty() {
			next.carried = append(next.carried, carried{i, carryOut})
		}
	}
	next.ends, next.accepted = slots[m.program.Ends], current
	return next
}

func (m *moves) after(b byte) (to carries) {
	for i := range m.carried {
		if c := &m.carried[i]; c.bytes.has(b) {
			to.add(c.instruction)
		}
	}
	return to
}

// reading is how far the grammar's automaton has got in a line.
type reading struct {
	row   uint32
	phase phase
}

type phase uint8

const (
	atStart phase = iota
	inURL
	afterCR
	// A line with any other blank counts as hopeless, which errs on the safe side.
	hopeless
)

func (r reading) after(b byte, m *automaton.Machine) reading {
	step := m.Step(r.row, b)
	switch {
	case b == '\n':
		return reading{}
	case b == '\r' && r.phase == inURL:
		return reading{r.row, afterCR}
	case r.phase >= afterCR || step == 0 || !unblank.has(b):
		return reading{phase: hopeless}
	}
	return reading{step.Row(), inURL}
}

func (r reading) valid(m *automaton.Machine) bool {
	return (r.phase == inURL || r.phase == afterCR) && m.Outcome(r.row, true).Valid
}

// explorer numbers a program's states as they turn up, and works each out once.
type explorer struct {
	model   model
	bytes   []byte
	numbers map[carries]int32
	states  []programState
}

type programState struct {
	carries       carries
	findsEnds     bool // a line feed, and no other byte, would count as one
	acceptsAtFeed bool
	next          []int32 // for each of the explorer's bytes; nil until worked out
}

func (e *explorer) number(c carries) int32 {
	n, known := e.numbers[c]
	if !known {
		n = int32(len(e.states))
		e.numbers[c] = n
		e.states = append(e.states, programState{carries: c})
	}
	return n
}

func (e *explorer) state(n int32) programState {
	s := e.states[n]
	if s.next == nil {
		moves := e.model.movesFrom(s.carries)
		s.findsEnds = moves.ends == setOf("\n")
		s.acceptsAtFeed = moves.accepted.has('\n')
		for _, b := range e.bytes {
			s.next = append(s.next, e.number(moves.after(b)))
		}
		e.states[n] = s
	}
	return s
}

// pair is a state of the program and one of the grammar.
type pair struct {
	state   int32
	reading reading
}

// visit is a pair, and the byte that first led to it from an earlier visit.
type visit struct {
	pair
	from int
	by   byte
}

// Prove returns nil only if, in any text, p finds exactly the line feeds, and
// each line that it accepts is valid for m and not blank.
func Prove(p *Program, m *automaton.Machine) error {
	if err := p.checkForm(); err != nil {
		return err
	}
	program := explorer{model: newModel(p), numbers: map[carries]int32{}}
	program.bytes = distinctBytes(program.model.sets, m)
	visits := []visit{{pair: pair{state: program.number(p.firstCarries())}}}
	seen := map[pair]bool{visits[0].pair: true}
	for i := 0; i < len(visits); i++ {
		state, reading := program.state(visits[i].state), visits[i].reading
		if !state.findsEnds {
			return fmt.Errorf("the program mistakes the line ends after %q", textOf(visits, i))
		}
		if state.acceptsAtFeed && !reading.valid(m) {
			return fmt.Errorf("the program accepts the last line of %q", textOf(visits, i))
		}
		for j, b := range program.bytes {
			to := pair{state.next[j], reading.after(b, m)}
			if !seen[to] {
				seen[to] = true
				visits = append(visits, visit{to, i, b})
			}
		}
		if len(visits) > maxPairs {
			return errors.New("the program has too many states to prove")
		}
	}
	return nil
}

// checkForm holds p to the kernels' limits, and to reading only what it wrote.
func (p *Program) checkForm() error {
	filled := GroupSize * len(p.Groups)
	if len(p.Groups) == 0 || filled > maxSlots || len(p.Code) == 0 || len(p.Code) > maxInstructions {
		return errors.New("the program is empty or too large")
	}
	if slices.ContainsFunc(p.Groups, Group.malformed) {
		return errors.New("a group is malformed")
	}
	if p.Code[0].Op != Load && p.Code[0].Op != LoadNot {
		return errors.New("the program does not start with a load")
	}
	var written [256]bool
	for slot := range filled {
		written[slot] = true
	}
	for i, in := range p.Code {
		if in.Op > LoadNot || in.Slot >= maxSlots || in.Op != Store && !written[in.Slot] {
			return fmt.Errorf("instruction %d is malformed", i)
		}
		written[in.Slot] = true
	}
	if !written[p.Ends] {
		return errors.New("the line ends are never written")
	}
	return nil
}

func (g Group) malformed() bool {
	// The kernels' shuffles would disagree about such a byte.
	beyondASCII := func(l Layer) bool { return [8]uint8(l.High[8:]) != [8]uint8{} }
	return g.Depth < 1 || g.Depth > maxDepth || slices.ContainsFunc(g.Layers[:], beyondASCII)
}

// distinctBytes returns one of each sort of byte that the proof can tell apart.
func distinctBytes(sets []set, m *automaton.Machine) (bytes []byte) {
	for b := range everyByte.all {
		same := func(other byte) bool {
			return m.Class[b] == m.Class[other] && unblank.has(b) && unblank.has(other) &&
				!slices.ContainsFunc(sets, func(s set) bool { return s.has(b) != s.has(other) })
		}
		if !slices.ContainsFunc(bytes, same) {
			bytes = append(bytes, b)
		}
	}
	return bytes
}

// textOf returns the text that leads to a visit.
func textOf(visits []visit, i int) (text []byte) {
	for ; i > 0; i = visits[i].from {
		text = append(text, visits[i].by)
	}
	slices.Reverse(text)
	return text
}
