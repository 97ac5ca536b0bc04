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

// MaxLanes is the most lanes that a machine has, the closing one included.
const MaxLanes = 16

// LaneKey is a hash of the input's first and fifth bytes that takes one
// instruction. A clash costs time only, as the lane's prefix is still compared.
func LaneKey(first, fifth byte) int { return 2*int(first) + int(fifth) }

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
	// Rows are the states after each stage.
	Rows [4]uint32
	// Outcomes are those of input that ends in Rows[1], Rows[2] and Rows[3].
	Outcomes [3]Outcome
	// NameStart is the length of the prefix.
	NameStart uint32
	Name      NameKind
	// Each run opens with one byte, whose position goes to a cut. FirstByte is
	// in the first run's set. With no second run, SecondByte is too, so that it
	// never ends the first.
	FirstByte, FirstCut   uint8
	SecondByte, SecondCut uint8
	_                     [103]byte // kernels index lanes by a shift
}

// NameKind says what a lane asks of its name.
type NameKind uint8

const (
	// NoName lanes go straight to the first run. Their Prefix covers one byte
	// more than NameStart: the one that opens it.
	NoName NameKind = iota
	// PlainName is one or more bytes of the Name set.
	PlainName
	// DottedName is a PlainName with no Dot or Dash at an end or next to another.
	// What follows its last Dot, or all of it if it has none, starts with a Top byte.
	DottedName
)

// LaneSets are the byte sets of all lanes. Sharing them lets a kernel test the
// input while it is still choosing the lane, and many lines at once. No set has
// a space or a byte below it, so a line with blanks around it is on no lane.
type LaneSets struct {
	// High is the high half of the other four.
	High, Name, First, Digits, Top Nibbles
	// Escape and two Digits are as in a [Run], for both runs of every lane.
	Escape uint8
	// NameWindow is the least NameStart of a lane with a name.
	NameWindow uint32
	// The second run's set is First less this byte, which is 0 if none is left out.
	NotInSecond uint8
	Dot, Dash   uint8
}

// NameByte says what a byte may be in a DottedName. Zero ends the name.
type NameByte uint8

// The bits of a NameByte.
const (
	InName      NameByte = 1 << iota
	IsSeparator          // Dot or Dash
	IsDot
	IsTop
)
