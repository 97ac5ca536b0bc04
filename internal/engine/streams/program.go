// Package streams tells, for all lines of a buffer at once, which are valid.
//
// The problem is that a scan of one line waits on branches: where its host ends,
// whether it has a query. Here no line costs a branch. A stream holds one bit for
// each byte of the text. Some streams say which bytes are in a set. Others hold
// markers, on the last byte that a line has matched so far. With $ for a line feed:
//
//	text                    $ab://cd/e$x:y$
//	letters                 .11...11.1.1.1.
//	line feeds              1.........1...1
//	Step to a letter        .1.........1...
//	Star over letters       .11........1...
//	Step to ':'             ...1........1..
//	Step to '/', twice      .....1.........
//
// A line is accepted if a marker reaches its line feed. Step is a shift and Star
// an addition, so one vector instruction serves hundreds of bytes. The method is
// that of Cameron and others, "Bitwise Data Parallelism in Regular Expression
// Matching", 2014.
//
// The trade-off is that every line pays for every instruction, whether it needs
// it or not. So a program accepts only common kinds of valid line, and leaves the
// others to the scanner; and a grammar has a few programs, from narrow to wide.
//
// [Derive] makes the programs, [Prove] holds one against the automaton, a [Round]
// runs one, and [Round.Next] picks the one to go on with.
package streams

import "slices"

// Slot names one of the streams that a kernel holds.
type Slot uint8

// Op is what an instruction does.
type Op uint8

// The operations. Each works on the current stream, which a kernel keeps in
// registers, and on the stream in a slot. Step and Star carry one bit from each
// byte to the next.
const (
	// Step moves each marker to the next byte, or drops it if that is not in the slot.
	Step Op = iota
	// Star keeps the markers, and adds all that any number of Steps would give.
	Star
	// Or is current | slot.
	Or
	// Store copies the current stream to the slot.
	Store
	// Load makes the slot the current stream.
	Load
	// And is current & slot.
	And
	// AndNot is current &^ slot.
	AndNot
	// LoadNot makes the slot's opposite the current stream.
	LoadNot
)

// String returns the name of the operation's constant.
func (op Op) String() string {
	return [...]string{"Step", "Star", "Or", "Store", "Load", "And", "AndNot", "LoadNot"}[op]
}

// Instruction is one operation, for a whole stream.
type Instruction struct {
	Op   Op
	Slot Slot
	// Carry is the carry into the first byte of the first line.
	Carry bool
}

// Layer holds eight sets of ASCII bytes, one in each bit. Byte b is in those of
// Low[b&15] & High[b>>4], which a vector finds with two shuffles.
type Layer struct{ Low, High [16]uint8 }

// Group makes eight streams from the text. Each is the union of one bit's sets
// in the first Depth layers.
type Group struct {
	Layers [maxDepth]Layer
	Depth  int
}

// Program accepts some of a grammar's valid lines, and no other line.
type Program struct {
	// Groups fill the first slots, GroupSize each.
	Groups []Group
	// Code runs after that. It leaves a marker on each accepted line's line feed.
	Code []Instruction
	// Ends then holds all line feeds.
	Ends Slot
	// Work estimates the CPU's instructions for one vector of each stream.
	Work int
}

// GroupSize is the number of streams that a group makes.
const GroupSize = 8

// The limits of a program, which size the kernels' stack frames.
const (
	maxDepth        = 3
	maxSlots        = 64
	maxInstructions = 320
)

// Has reports whether a byte is in one of the group's streams.
func (g *Group) Has(bit int, b byte) bool {
	return slices.ContainsFunc(g.Layers[:g.Depth], func(l Layer) bool {
		return (l.Low[b&15]&l.High[b>>4])>>bit&1 != 0
	})
}

func (g *Group) members(bit int) (members set) {
	for b := range everyByte.all {
		if g.Has(bit, b) {
			members.add(b)
		}
	}
	return members
}

func (p *Program) estimateWork() int {
	const (
		fixed    = 80 // to arrange the text and report the lines
		perGroup = 60
		perLayer = 26
	)
	work := fixed
	for i := range p.Groups {
		work += perGroup + perLayer*p.Groups[i].Depth
	}
	for _, in := range p.Code {
		switch in.Op {
		case Step:
			work += 4
		case Star:
			work += 6
		default:
			work += 2
		}
	}
	return work
}
