package urllex

// One scan waits for each of its steps in turn, and guesses wrongly wherever a
// URL differs from the last. A batch takes 64 URLs through one step at a time, so
// the CPU always has other URLs to work on, and no shape costs a branch:
//
//	bound    check the offsets
//	mask     match each URL's prefix, and turn the 96 bytes after it into bit masks
//	logins   move on past a login, and mask again
//	shape    find the name, the port and the stop from the masks, eight URLs at once
//	labels   tell what kind of name it is, if the grammar asks
//	end      look the tokens up by the shape
//	runs     go on from a stop, such as a '?', with the table's own steps and runs
//
// The steps are written for AVX2. Mask, end and runs, which take most of the time,
// also have a wide form for AVX-512.
//
// Package automaton explains lanes, shapes and stops. A step that only some URLs
// need is given those as the bits of a word. What the steps cannot settle, such as
// an IP literal or a name of over 31 bytes, is left to a single scan. So is
// every URL where the kernel has no steps.

import "unsafe"

const (
	batchSize = 64
	// batchSlack is how far past a URL's start or end the kernels may read.
	batchSlack = 160
)

// offsets has the starts or the ends of a batch's URLs in its buffer.
type offsets [batchSize]int32

// batch holds what the steps pass on to each other, for up to batchSize URLs.
//
//nolint:unused // only the assembly uses the arrays
type batch struct {
	// A URL that the steps must not read has the start 0 and the length -1.
	safeStarts, lengths [batchSize]int32
	// lanes has the low half of each URL's lane's address.
	lanes [batchSize]uint32
	// earlyPlaces has the places up to the name's start, and places has all.
	earlyPlaces [batchSize]uint32
	places      [batchSize]uint64
	// These masks have a bit for each byte, from the name's start on, that is in a set.
	names  [batchSize]uint32
	signs  [2][batchSize]uint32
	firsts [3][batchSize]uint32
	// entries has where in the lanes the entry of Endings for each URL's shape lies, in bytes.
	entries [batchSize]uint32

	buf   string
	count int
	// The results go to tokens, and on from there in steps of stride bytes.
	tokens *Tokens
	stride uintptr
	// wide is set if the steps may use 64-byte vectors.
	wide bool
	// pause is how many batches are still to be scanned one URL at a time.
	pause int
}

func (b *batch) tokensOf(i int) *Tokens {
	return (*Tokens)(unsafe.Add(unsafe.Pointer(b.tokens), uintptr(i)*b.stride))
}

// firstBits returns a word with its lowest n bits set, for n up to 64.
func firstBits(n int) uint64 { return 1<<n - 1 }

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
