package streams

// A shift or an addition across a whole vector is slow, and one within each of
// its 64-bit words is fast. So each word gets a stretch of the text to itself:
//
//	text      | stretch 0 ........ | stretch 1 ........ | stretch 2 ...
//	vector 0    bytes 0 to 63        bytes 0 to 63        bytes 0 to 63
//	vector 1    bytes 64 to 127      bytes 64 to 127      bytes 64 to 127
//
// A carry then goes from a vector to the next, and never sideways. Stretches
// overlap a little: each starts with the last 64 bytes of the one before that
// hold a line feed. So every line lies whole in some stretch, and every load is
// of one cache line. Line feeds in the overlap belong to the earlier stretch.
//
// A kernel runs one instruction over a tile, eight vectors, before it looks
// at the next. That pays for decoding the instruction, and still fits registers.

import (
	"bytes"
	"math"
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/engine/kernel"
)

const (
	// MinBytes is the least text that a round takes: whole tiles of any kernel.
	MinBytes = 4096

	wordBytes    = 64 // the text that one word of a stream stands for
	maxStretches = 8
	maxWords     = 64 // in a stretch, so that one word has a bit for each
)

// Round runs a program on some KiB of a buffer, and lists the lines that it left
// unaccepted. The zero value is ready for [Round.Run].
type Round struct {
	// Lines is the number of lines in the round, and End is where they end.
	Lines, End int

	start int // of the first line
	// unusualCost is what the scanner would pay for each line's shape, by the rounds so far.
	unusualCost int
	// wideBatches is set if the scanner has them, and so is harder to beat.
	wideBatches bool

	width     int // the words in a vector
	stretches int // how many of them are in use
	// Each stretch is read from its start. Its last line feed is in the word that
	// the next one starts with.
	starts [maxStretches + 1]int
	// early is the number of line feeds in each that are not its own.
	early [maxStretches]int
	words int // in all stretches together

	// The kernel fills these.
	lines   [maxStretches]uint64 // the line feeds in each stretch
	flagged [maxStretches]uint64 // a bit for each word in which a line was left
	flag    uint64               // the bit for the next word
	// From aligned on, notes has three vectors for each word of the stretches.
	notes   [3*maxWords*maxStretches + wordBytes/8]uint64
	aligned int
}

// note is what the kernel found in one word of a stretch.
type note struct {
	ends   uint64 // line feeds
	left   uint64 // those of the unaccepted lines
	before int    // the line feeds in earlier words
}

func (r *Round) note(stretch, word int) note {
	at := r.aligned + 3*word*r.width + stretch
	return note{r.notes[at], r.notes[at+r.width], int(r.notes[at+2*r.width])}
}

// pastCacheLine returns how far p is from the start of its cache line.
func pastCacheLine[T any](p *T) int { return int(uintptr(unsafe.Pointer(p)) % wordBytes) }

// Run runs p on about limit bytes of buf or fewer, from the line at start. It
// reports false if too little is left, or that line is too long. [RunsOn] must hold for k.
func (r *Round) Run(k kernel.Kernel, p *Program, buf []byte, start, limit int) bool {
	r.width = k.VectorBytes / 8
	r.wideBatches = k.HasVBMI
	size := min(limit, len(buf)-start, maxWords*wordBytes*r.width) / MinBytes * MinBytes
	if size <= 0 {
		return false
	}
	r.start = start
	r.words = size / wordBytes
	r.cutStretches(buf, size/r.width)
	if r.stretches == 0 {
		return false
	}

	clear(r.lines[:])
	clear(r.flagged[:])
	r.flag = 1
	r.aligned = (wordBytes - pastCacheLine(&r.notes)) / 8
	run(k, p, r, buf)
	r.dropOverlaps()
	return true
}

// cutStretches lays out stretches of one length, until a line is too long for one.
func (r *Round) cutStretches(buf []byte, length int) {
	from := max(r.start-pastCacheLine(&buf[r.start]), 0)
	r.starts[0] = from
	r.stretches = 0
	for r.stretches < r.width {
		last := from + length - wordBytes
		for last > from && bytes.IndexByte(buf[last:last+wordBytes], '\n') < 0 {
			last -= wordBytes
		}
		if last == from {
			break
		}
		from = last
		r.stretches++
		r.starts[r.stretches] = from
	}
	// The kernel reads a stretch that is not in use all the same. The first of
	// those fits, as it was tried.
	for i := r.stretches + 1; i < r.width; i++ {
		r.starts[i] = from
	}
	r.End = from // near enough for the kernel, which only prefetches from here
}

// dropOverlaps makes the kernel's notes say nothing of a line twice, or of a
// line before the first, and sets Lines and End.
func (r *Round) dropOverlaps() {
	r.Lines = 0
	overlap := uint64(1)<<uint(r.start-r.starts[0]) - 1
	for stretch := range r.stretches {
		first := r.note(stretch, 0)
		r.early[stretch] = bits.OnesCount64(first.ends & overlap)
		r.Lines += int(r.lines[stretch]) - r.early[stretch]
		left := first.left &^ overlap
		r.notes[r.aligned+r.width+stretch] = left
		if left == 0 {
			r.flagged[stretch] &^= 1
		}
		overlap = math.MaxUint64
	}

	last := r.stretches - 1
	word := (r.starts[last+1] - r.starts[last]) / wordBytes
	r.End = r.startAfter(last, word, r.note(last, word).ends)
}

// Leftover is a line that a program did not accept.
type Leftover struct {
	// Start and End are where it lies in the buffer; its line feed is at End.
	Start, End int
	// Index is the number of lines before it in the round.
	Index int
}

// Leftovers yields the unaccepted lines in order.
func (r *Round) Leftovers(yield func(Leftover) bool) {
	earlier := 0
	for stretch := range r.stretches {
		earlier -= r.early[stretch]
		for flagged := r.flagged[stretch]; flagged != 0; flagged &= flagged - 1 {
			word := bits.TrailingZeros64(flagged)
			n := r.note(stretch, word)
			for left := n.left; left != 0; left &= left - 1 {
				bit := bits.TrailingZeros64(left)
				end := r.starts[stretch] + word*wordBytes + bit
				endsBefore := n.ends & (1<<bit - 1)
				index := earlier + n.before + bits.OnesCount64(endsBefore)
				if !yield(Leftover{r.startAfter(stretch, word, endsBefore), end, index}) {
					return
				}
			}
		}
		earlier += int(r.lines[stretch])
	}
}

// startAfter returns the position after the last of the ends, which are in the
// given word, or else after the last line feed of the words before it.
func (r *Round) startAfter(stretch, word int, ends uint64) int {
	for ends == 0 && word > 0 {
		word--
		ends = r.notes[r.aligned+3*word*r.width+stretch]
	}
	return r.starts[stretch] + word*wordBytes + bits.Len64(ends)
}
