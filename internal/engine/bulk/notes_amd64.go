//go:build !purego

package bulk

import "unsafe"

// stepState is what a batch holds for its steps.
type stepState struct {
	// pause is how many batches are still to be scanned one URL at a time.
	pause int
	// room holds the notes, from its first cache line on.
	room [unsafe.Sizeof(notes{}) + blockBytes]byte
}

// notes returns the batch's notes. A vector that spans two cache lines takes twice as long to load or store.
func (b *stepState) notes() *notes {
	return (*notes)(unsafe.Pointer(&b.room[-uintptr(unsafe.Pointer(&b.room))%blockBytes]))
}

// notes holds what the steps pass on to each other. It must hold no pointer.
type notes struct {
	// A URL that the steps must not read has the start 0 and the length -1.
	safeStarts, lengths [Size]int32
	// lanes has the offset of each URL's lane among the machine's lanes, in bytes.
	lanes [Size]uint32
	// nameStarts has where in the buffer each URL's name starts, unless it has a login.
	nameStarts [Size]uint32
	// earlyPlaces has the places up to the name's start, and places has all.
	earlyPlaces [Size]uint32
	places      [Size]uint64
	// These masks have a bit for each byte, from the name's start on, that is in a set.
	names  [Size]uint32
	signs  [2][Size]uint32
	firsts [3][Size]uint32
	// openers marks SecondOpener in the same way, for the wide steps.
	openers [3][Size]uint32
	// tails describes each URL's tail to the sweep, which explains the form.
	tails [Size]uint64
	// entries has where in the lanes the entry of Endings for each URL's shape lies, in bytes.
	entries [Size]uint32
	// stops has where in a URL the table must go on, if its tail has a stop.
	stops [Size]uint32

	count int // of the URLs
}
