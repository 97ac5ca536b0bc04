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
	_      [15]byte

	// A batch tests the same in another way: a byte must be one of Digits if either
	// of the two before it is Owing, and else in LowOrEscape. Owing is Escape, or
	// NUL if there are no escapes.
	Owing       Splat
	LowOrEscape Nibbles
	_           [16]byte // kernels index runs by a shift
}

// Weights is a Run for the portable kernel, which tests eight bytes with one
// branch. It adds each byte's weight to a sum that it shifts by WeightBits, so
// each byte has a field of that many bits. The field reaches StopWeight if the
// byte ends the run:
//
//	a byte outside the run          4
//	a member that is no digit       3
//	either byte after Escape       +1
//
// A weight has three fields: its byte's, and those of the two bytes after it.
type Weights [256]uint16

// The fields of a weight.
const (
	WeightBits     = 3
	StopWeight     = 4 << (2 * WeightBits)
	NonDigitWeight = 3 << (2 * WeightBits)
	EscapeWeight   = NonDigitWeight | 1<<WeightBits | 1
)

// Has reports whether the state loops on b.
func (w *Weights) Has(b byte) bool { return w[b] <= NonDigitWeight }
