package fsm

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/automaton"
)

type byteSet [4]uint64

func setOf(member func(b byte) bool) (s byteSet) {
	for b := range 256 {
		if member(byte(b)) {
			s.add(byte(b))
		}
	}
	return s
}

func byteRange(first, last byte) (s byteSet) {
	for b := int(first); b <= int(last); b++ {
		s.add(byte(b))
	}
	return s
}

func (s *byteSet) add(b byte)      { s[b>>6] |= 1 << (b & 63) }
func (s *byteSet) has(b byte) bool { return s[b>>6]&(1<<(b&63)) != 0 }
func (s *byteSet) empty() bool     { return *s == byteSet{} }

func (s *byteSet) union(t byteSet) byteSet {
	return byteSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s *byteSet) minus(t byteSet) byteSet {
	return byteSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

func (s *byteSet) intersect(t byteSet) byteSet { return s.minus(s.minus(t)) }

func (s *byteSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s *byteSet) all() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(byte(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s *byteSet) first() byte {
	for b := range s.all() {
		return b
	}
	return 0
}

// hasAllHigh reports whether every byte from 0x80 up is a member.
func (s *byteSet) hasAllHigh() bool { return s[2]&s[3] == ^uint64(0) }

// lowNibbles returns the low half of the set's ASCII members, less NUL, CR
// and LF.
func (s *byteSet) lowNibbles() (low automaton.Nibbles) {
	for b := range s.all() {
		if !endsInput(b) && b < 0x80 {
			low[b&15] |= 1 << (b >> 4)
		}
	}
	return low
}

// smallSet returns as many of the set's ASCII members as a SmallSet can hold.
func (s *byteSet) smallSet() (small automaton.SmallSet) {
	for i := range small {
		small[i] = 0xff
	}
	for b := range s.all() {
		if b < 0x80 {
			small[b&15] = b
		}
	}
	return small
}

func endsInput(b byte) bool { return b == 0 || b == '\r' || b == '\n' }

func highNibbles(admitHigh bool) (high automaton.Nibbles) {
	for i := range 8 {
		high[i] = 1 << i
		if !admitHigh {
			high[8+i] = 0xff
		}
	}
	return high
}

// vectorSet returns the bytes that a kernel takes as members.
func vectorSet(low, high *automaton.Nibbles) byteSet {
	return setOf(func(b byte) bool { return automaton.Member(low, high, b) })
}

// describe lists the members as ranges, such as "0-9 a-f %x80-%xFF".
func (s *byteSet) describe() string {
	show := func(b int) string {
		if b > ' ' && b < 0x7f {
			return string(rune(b))
		}
		return fmt.Sprintf("%%x%02X", b)
	}
	var ranges []string
	for b := 0; b < 256; b++ {
		if !s.has(byte(b)) {
			continue
		}
		first := b
		for b < 255 && s.has(byte(b+1)) {
			b++
		}
		if first == b {
			ranges = append(ranges, show(b))
		} else {
			ranges = append(ranges, show(first)+"-"+show(b))
		}
	}
	return strings.Join(ranges, " ")
}
