package search

// A path or a name is so short that a loop over it spends its time on guessing
// where it ends. Here one step turns it into a word for each of a few sets, and
// arithmetic on those words takes the place of the loop:
//
//	text     /v2/17
//	digits   001011
//	slashes  100100

import "github.com/urllex/urllex/internal/automaton"

const (
	// MaskBytes is how many bytes [Classes.Mask] tests.
	MaskBytes = 64
	// quarter is the length of each of the kernel's four loads.
	quarter    = 16
	classCount = 5
)

// Masks has a word for each set of a [Classes], with a text's first byte in the lowest bit.
type Masks [classCount]uint64

// Classes is a few sets that are tested together.
type Classes struct {
	halves [classCount]struct{ low, high automaton.Nibbles } // first, for the assembly
	// spread has a set's bit at the start of its own 8 bits, for the portable code.
	spread [256]uint64
}

// NewClasses joins sets, none of which may have NUL.
func NewClasses(sets [classCount]*Set) *Classes {
	c := &Classes{}
	for i, set := range sets {
		if set.Has(0) {
			panic("search: NUL stands for what lies past the end")
		}
		c.halves[i].low = set.low
		c.halves[i].high = set.high
		for b, isMember := range set.members {
			c.spread[b] |= uint64(isMember) << (8 * i)
		}
	}
	return c
}

// Mask tests up to [MaskBytes] of src, from a position on. Vectors need a src of
// 16 bytes, so it pays to pass the text before that position too.
func (c *Classes) Mask(masks *Masks, src string, from int, vector bool) {
	if vector && len(src) >= quarter {
		classMasks(masks, src, from, c)
		return
	}
	c.maskByBytes(masks, src[from:min(len(src), from+MaskBytes)])
}

func (c *Classes) maskByBytes(masks *Masks, src string) {
	*masks = Masks{}
	for start := 0; start < len(src); start += 8 {
		var eight uint64
		for i := min(start+8, len(src)) - 1; i >= start; i-- {
			eight = eight<<1 | c.spread[src[i]]
		}
		for i := range masks {
			masks[i] |= eight >> (8 * i) & 0xff << start
		}
	}
}
