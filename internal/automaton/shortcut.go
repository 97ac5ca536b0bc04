package automaton

// Nibbles is half of a byte set, in the form that a vector shuffle looks up.
// A byte b is a member if low[b&15] has every bit of high[b>>4]. For bytes from
// 0x80 up the low half counts as zero, so the high half admits all or none.
//
// NUL, CR and LF are never members, so that they can stand for the end of the
// input: kernels pad short input with NUL, and scan lines where they lie.
type Nibbles [16]uint8

// Member reports whether b is in the set, just as the vector kernels decide it.
func Member(low, high *Nibbles, b byte) bool {
	var have uint8
	if b < 0x80 {
		have = low[b&15]
	}
	return have&high[b>>4] == high[b>>4]
}

// Run is a set of bytes on which a state loops without marking anything.
type Run struct {
	High, Low Nibbles
	// Escape followed by two members of Digits also leads back to the state.
	// Digits is a subset of the run's bytes, and empty if there are no escapes.
	Digits Nibbles
	Escape uint8
	_      [15]byte // kernels index runs by a shift
}

// MaxLanes is the number of lanes, the closing one included, that fit the
// bit sets which select them.
const MaxLanes = 16

// Lane is a common way through the machine that a kernel follows with no step
// and almost no branch:
//
//	https://   www.example.com   /a/b.html   ?x=1
//	prefix     name              first run   second run
//	         Rows[0]           Rows[1]     Rows[2]      Rows[3]
//
// The input may end after any of the last three stages. If it leaves the lane,
// the table walk takes over in the state that the last good stage led to.
type Lane struct {
	// The first eight bytes, little-endian and masked, must equal Prefix.
	Prefix, PrefixMask uint64
	// Cuts are the first cuts as the prefix leaves them.
	Cuts [4]uint32
	// High is the high half of the Name, First and Second sets.
	High, Name, First, Second Nibbles
	// Rows are the states after each stage.
	Rows [4]uint32
	// Outcomes are those of input that ends in Rows[1], Rows[2] and Rows[3].
	Outcomes [3]Outcome
	// NameStart is the length of the prefix. MinName is 1, or 0 in a lane whose
	// Name is empty; there Prefix also covers the byte that opens the first run.
	NameStart, MinName uint32
	// In a Dotted lane the name is labels with a Dot between them. No label is
	// empty or has a Dash at an end, and the last starts with a byte whose step
	// from Rows[0] is TopStep.
	TopStep   Step
	Dotted    bool
	Dot, Dash uint8
	// Each run opens with one byte, whose position goes to a cut. FirstByte is
	// a member of First. With no second run, SecondByte is a member too, so
	// that it never ends the first.
	FirstByte, FirstCut   uint8
	SecondByte, SecondCut uint8
	_                     [29]byte // kernels index lanes by a shift
}
