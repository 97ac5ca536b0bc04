// Package automaton is the table format that fsm writes and the kernels read.
//
// The problem is to find a URL's tokens in one pass, though a byte's meaning can
// depend on later ones: the ':' of "//a:1" may end a host or a user.
//
// A scan walks Steps, one byte a step. Each step stores the position of its
// byte in one of a few slots, called cuts. A store is a guess. The state in
// which the scan stops settles it, by naming the cuts at which each token starts
// and ends:
//
//	https://a.example:81/b?c
//	|    |           |  | | |
//	0    1           2  3 4 EndCut      host = cut 1 + 3 ... cut 2
//
// Steps alone define the answer, but each must wait for the load of the one
// before. Two shortcuts, both derived from Steps, let vector code skip most:
//
//   - A run is a state that loops on a set of bytes, such as a path. A kernel
//     searches for the first byte outside the set.
//   - A lane is a whole common shape: a prefix such as "https://", a name and two
//     runs. A kernel matches it with no step at all. A login or a port turns
//     from one lane into another.
//
// A state is known by its row: the index in Steps at which its entries start.
package automaton

const (
	// MaxTokens is the number of tokens that a machine can mark.
	MaxTokens = 8
	// ZeroCut is never written, and so holds the start of the input.
	ZeroCut = 0
	// EndCut holds where the scan stopped. Steps with nothing to mark store
	// there too, which spares the walk a branch.
	EndCut = 10
	// NumCuts is the number of cuts.
	NumCuts = EndCut + 1
)

// Machine is a compiled grammar.
type Machine struct {
	// Class maps a byte to its column in Steps.
	Class [256]uint8
	// Sets stands here so that none of its vectors straddles two cache lines.
	Sets LaneSets
	// Steps holds a row of Stride entries for each state, the start state first.
	// The last entry of a row is no step: see [Machine.Outcome].
	Steps  []Step
	Stride uint32
	// Outcomes holds each distinct result of a scan.
	Outcomes []Outcome
	// Runs is indexed by [Step.Run]; entry 0 is unused.
	Runs []Run
	// RunWeights is Runs for the portable kernel.
	RunWeights []Weights
	// Lanes starts with [NoLane].
	Lanes []Lane
	Word  Word
	// LaneByKey is the index of the first lane to try on input with a [LaneKey].
	LaneByKey [3 * 256]uint8
	// Endings is what the lanes' shapes lead to. Entry 0 stands for none.
	Endings []Ending
	// NameBytes is the Sets of a DottedName for the portable kernel.
	NameBytes [256]NameByte
}

// Step returns the transition on byte b from the state whose row starts at row.
func (m *Machine) Step(row uint32, b byte) Step {
	return m.Steps[row+uint32(m.Class[b])]
}

// Takes reports whether some state has a step for byte b.
func (m *Machine) Takes(b byte) bool {
	for row := uint32(0); int(row) < len(m.Steps); row += m.Stride {
		if m.Step(row, b) != 0 {
			return true
		}
	}
	return false
}

// Outcome returns the result of a scan that stops in a state, either at the end
// of the input or before a byte that has no step.
func (m *Machine) Outcome(row uint32, atEnd bool) *Outcome {
	indexes := m.Steps[row+m.Stride-1]
	if atEnd {
		return &m.Outcomes[indexes&0xffff]
	}
	return &m.Outcomes[indexes>>16]
}

// Step is a transition: in hex, RRRRRNNC for the next row, its run and the cut
// to store. Zero means that no valid input goes on with this byte.
type Step uint32

// The fields of a Step.
const (
	CutMask  = 0xf
	RunShift = 4
	RunMask  = 0xff << RunShift
	RowShift = 12
)

// NewStep packs a transition.
func NewStep(row uint32, run, cut uint8) Step {
	return Step(row<<RowShift | uint32(run)<<RunShift | uint32(cut))
}

// Row returns where the next state's row starts in Steps.
func (s Step) Row() uint32 { return uint32(s >> RowShift) }

// Run returns the index of the next state's run, or 0 if it has none.
func (s Step) Run() uint8 { return uint8(s >> RunShift) }

// Cut returns the cut in which the step stores its position.
func (s Step) Cut() uint8 { return uint8(s & CutMask) }

// Mark locates one end of a token, a few bytes after a cut. Zero is no mark.
type Mark uint8

// A Mark lies at most MaxDelta bytes after its cut. An end mark lies on it.
const (
	MaxDelta   = 3
	DeltaShift = 4
)

// NewMark returns the mark that lies delta bytes after a cut.
func NewMark(cut, delta uint8) Mark { return Mark(0x80 | delta<<DeltaShift | cut) }

// Cut returns the cut that the mark counts from.
func (m Mark) Cut() uint8 { return uint8(m & CutMask) }

// Delta returns the distance from the cut.
func (m Mark) Delta() uint8 { return uint8(m >> DeltaShift & MaxDelta) }

// Layout holds the start and end marks of each token.
type Layout [MaxTokens][2]Mark

// Outcome is a verdict, and the tokens that come with it.
type Outcome struct {
	Layout Layout
	Valid  bool
	_      [15]byte // kernels index outcomes by a shift
}
