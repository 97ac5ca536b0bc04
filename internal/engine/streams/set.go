package streams

import "math/bits"

// set is a set of bytes.
type set [4]uint64

var (
	everyByte = set{}.not()
	ascii     = set{everyByte[0], everyByte[1]}
)

func setOf(members string) (s set) {
	for _, b := range []byte(members) {
		s.add(b)
	}
	return s
}

func (s *set) add(b byte)      { s[b>>6] |= 1 << (b & 63) }
func (s *set) has(b byte) bool { return s[b>>6]>>(b&63)&1 != 0 }
func (s set) empty() bool      { return s == set{} }

func (s set) not() set          { return set{^s[0], ^s[1], ^s[2], ^s[3]} }
func (s set) or(t set) set      { return set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }
func (s set) and(t set) set     { return set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }
func (s set) minus(t set) set   { return s.and(t.not()) }
func (s set) within(t set) bool { return s.minus(t).empty() }

func (s set) size() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields the members in ascending order.
func (s set) all(yield func(byte) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(byte(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// row returns the low nibbles of the members with one high nibble, a bit for each.
func (s set) row(high int) uint16 { return uint16(s[high/4] >> (high % 4 * 16)) }

// addRow adds members in the form that row returns.
func (s *set) addRow(high int, lows uint16) { s[high/4] |= uint64(lows) << (high % 4 * 16) }
