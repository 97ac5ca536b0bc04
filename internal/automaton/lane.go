package automaton

// Lane is a common way through the machine that a kernel follows with no step
// and almost no branch:
//
//	https://   www.example.com   /a/b.html   ?x=1
//	prefix     name              first run   second run
//	         Rows[0]           Rows[1]     Rows[2]      Rows[3]
//
// The input may end after any of the last three stages. If it leaves the lane,
// the table walk takes over in the state that the last good stage led to.
//
// A login or a port changes which cuts hold the tokens, and so needs other
// outcomes. Each is therefore a turn into another lane, one with no prefix:
//
//	rtsp://   admin:pw@   example.com   :554   /live
//	lane 1    turn        lane 2        turn   lane 3, which has no name
type Lane struct {
	// The first eight bytes, little-endian and masked, must equal Prefix.
	Prefix, PrefixMask uint64
	// Cuts are the first cuts as the prefix leaves them.
	Cuts [4]uint32
	// Rows are the states after each stage. Names may lead to several states that
	// differ only on more of the name; Rows[1] stands for them all.
	Rows [4]uint32
	// Outcomes are those of input that ends in Rows[1], Rows[2] and Rows[3].
	Outcomes [3]Outcome
	// NameStart is the length of the prefix.
	NameStart uint32

	// Each run opens with one byte, whose position goes to a cut. FirstByte is
	// in the first run's set, or NoByte if the lane has no runs. With no second
	// run, SecondByte is in that set too, so that it never ends the first.
	FirstByte           uint32
	FirstCut            uint8
	SecondByte          uint8
	SecondCut           uint8
	FirstRun, SecondRun uint8 // as in [Step.Run]

	Name NameKind
	// NeedsName is clear if the name may be empty, as in "file:///a". Only the
	// end or the first run may then follow.
	NeedsName bool
	// NumberLabels is how many labels of only Number bytes also make a
	// DottedName, as in 192.0.2.1. Zero means that none do.
	NumberLabels uint8

	// SameKey is the lane to try next if the prefix differs.
	SameKey uint8

	// Port follows the name: Colon, and from 1 to PortLength Number bytes.
	Port       Turn
	PortLength uint8

	// A login comes before the name: a user, perhaps Colon and a password, and At.
	// Logins has the turn without a password, and then the one with.
	Logins    [2]Login
	NeedsUser bool // the user may not be empty

	// Places has the first four of a batch's places, as the prefix leaves them.
	Places [4]uint8
	// LoginShifts has, for each of Logins, the shifts that move the positions of
	// its UserEnd and its At into those places.
	LoginShifts [2]LoginShifts
	// Endings has, for each [Shape], the index of an [Ending] in the
	// machine's, or 0 if a batch must leave such input to a single scan.
	Endings [NumShapes]uint8

	_ [10]byte // kernels index lanes by a shift
}

// Turn leads to another lane. Its Colon, for a port, or its At, for a login,
// stores its position in Cut.
type Turn struct{ Lane, Cut uint8 }

// Login is a turn whose user ends at the byte UserEnd, which stores its position in UserCut.
type Login struct {
	Turn             Turn
	UserEnd, UserCut uint8
}

const (
	// NoLane is the index of a lane whose prefix matches no input. A turn that
	// leads to it does not exist.
	NoLane = 0
	// NoByte equals no byte.
	NoByte = 256

	// MaxLanes is the most lanes that a machine has.
	MaxLanes = 128
	// MaxName is the length of the longest name on a lane.
	MaxName = 63
	// MaxLogin is the length of the longest user or password on a lane.
	MaxLogin = 31
	// MaxPort is the greatest PortLength.
	MaxPort = 16
)

// LaneKey is a hash of the input's first and fifth bytes that takes one
// instruction. A clash costs time only, as the lane's prefix is still compared.
func LaneKey(first, fifth byte) int { return 2*int(first) + int(fifth) }

// NameKind says what a lane asks of its name.
type NameKind uint8

const (
	// NoName lanes go straight to the first run. Their Prefix, if they have one,
	// covers one byte more than NameStart: the one that opens it.
	NoName NameKind = iota
	// PlainName is one or more bytes of the Name set.
	PlainName
	// DottedName is a PlainName with no Dot or Dash at an end or next to another.
	// Its labels are the parts between Dots. The last starts with no Number byte.
	DottedName
)

// Word is the way into a lane for input with none of the prefixes, such as
// "s3://": a word of two or more bytes, and then the lane's own prefix, "://".
type Word struct {
	// High and Low are the word's bytes.
	High, Low Nibbles
	// Step is the second step of each word that has no meaning of its own.
	// It leads to a state that loops on the word's bytes.
	Step Step
	// The byte after the word stores its position in the turn's cut.
	Turn Turn
	// Shift moves that position into its place in a batch.
	Shift uint8
}

// LaneSets are the byte sets of all lanes. Sharing them lets a kernel test the
// input while it is still choosing the lane, and many lines at once. No set has
// a space or a byte below it, so a line with blanks around it is on no lane.
type LaneSets struct {
	// High is the high half of the other four. Login is for users and passwords.
	High, Name, First, Digits, Login Nibbles
	// Number is for ports and numeric names.
	Number SmallSet
	// The second run's set is First less NotInSecond, which is 0 if none is left out.
	NotInSecond, Dot, Dash, At Splat
	// NameWindow is the least NameStart of a lane with a name.
	NameWindow uint32
	// Escape and two Digits are as in a [Run], for both runs of every lane.
	Escape uint8
	Colon  uint8
	// Opener is the FirstByte of most lanes: the '/' of a path.
	Opener uint8
	// SecondOpener is the SecondByte of most lanes: the '?' of a query.
	SecondOpener uint8
	// Tails are the sets for the rest of a first and of a second run. If there are escapes, Owing
	// is Escape and is in both sets, and the two bytes after it must be Digits. Otherwise Owing is NUL.
	Tails [2]Nibbles
	Owing uint8
	Signs Signs
}

// Splat is one byte, repeated to fill a vector.
type Splat [32]uint8

// NewSplat repeats b.
func NewSplat(b byte) (s Splat) {
	for i := range s {
		s[i] = b
	}
	return s
}

// SmallSet is a set of ASCII bytes that all differ in their low four bits, so
// that one shuffle tests it. Each stands at the index that those bits give.
// Unused entries are 0xff.
type SmallSet [16]uint8

// Has reports whether b is in the set, just as the vector kernels decide it.
func (s *SmallSet) Has(b byte) bool { return b < 0x80 && s[b&15] == b }

// NameByte says what a byte may be in a DottedName. Zero ends the name.
type NameByte uint8

// The bits of a NameByte.
const (
	InName      NameByte = 1 << iota
	IsSeparator          // Dot or Dash
	IsDot
	IsNumber
)
