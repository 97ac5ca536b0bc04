// Package streams tells, for all lines of a buffer at once, which are valid.
//
// The problem is that a scan of one line waits on branches: where its host ends,
// whether it has a query. Here no line costs a branch. A stream holds one bit for
// each byte of the text. Some streams say which bytes are in a set. Others hold
// markers: the places up to which a line has matched so far.
//
//	text                      ab://cd/e LF x:y LF
//	letters                   11...11.1 .  1.1 .
//	line starts               1........ .  1.. .
//	Star over letters         111...... .  11. .
//	Step over ':'             ...1..... .  ..1 .
//	Step over '/', twice      .....1... .  ... .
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
// runs one, and a [Chooser] picks the one that suits the text.
package streams

import "slices"

// Slot names one of the streams that a kernel holds.
type Slot uint8

// Op is what an instruction does.
type Op uint8

// The operations. Step and Star carry one bit from each byte to the next.
const (
	// Step moves each marker of A that is on a byte of B to the next byte.
	Step Op = iota
	// Star keeps the markers of A, and adds each place that one of them reaches
	// by way of bytes of B.
	Star
	// Or is A | B.
	Or
	// And is A & B.
	And
	// AndNot is A &^ B.
	AndNot
)

// Instruction makes one stream from two.
type Instruction struct {
	Op        Op
	Out, A, B Slot
}

// Layer holds eight sets of bytes, one in each bit. Byte b is in those of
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
	// Groups fill eight slots each, from FirstSetSlot on.
	Groups []Group
	// Code runs after that. Its first instruction alone starts with its carry
	// set, as if a line had just ended.
	Code []Instruction
	// Ends holds the line feeds at the end, and Accepted a marker on those of
	// the accepted lines.
	Ends, Accepted Slot
	// Work estimates the vector instructions for one vector of each stream.
	Work int
}

// The limits of a program, which size the kernels' stack frames.
const (
	maxDepth        = 4
	maxSlots        = 80
	maxInstructions = 192
)

const (
	// GroupSize is the number of streams that a group makes.
	GroupSize = 8
	// FirstSetSlot is that of the first group's first stream. The slots below it
	// hold the text until the groups have read it.
	FirstSetSlot = 16
)

// String returns the name of the operation's constant.
func (op Op) String() string { return [...]string{"Step", "Star", "Or", "And", "AndNot"}[op] }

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
		perGroup = 56
		perLayer = 26
		perCarry = 7
		perLogic = 3
	)
	work := fixed
	for i := range p.Groups {
		work += perGroup + perLayer*p.Groups[i].Depth
	}
	for _, in := range p.Code {
		if in.Op == Step || in.Op == Star {
			work += perCarry
		} else {
			work += perLogic
		}
	}
	return work
}
