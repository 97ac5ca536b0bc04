package streams

// A shift or an addition across a whole vector is slow, and one within each of
// its 64-bit words is fast. So each word gets a stretch of the text to itself:
//
//	text      | stretch 0 ........ | stretch 1 ........ | stretch 2 ...
//	vector 0    bytes 0 to 63        bytes 0 to 63        bytes 0 to 63
//	vector 1    bytes 64 to 127      bytes 64 to 127      bytes 64 to 127
//
// A carry then goes from a vector to the next, and never sideways. A stretch's
// last, unfinished line counts for nothing, and is the first line of the next
// stretch. Loads are faster if that starts on a cache line, so it starts a little
// earlier, and what it finds there counts for nothing either.
//
// A kernel runs one instruction over a tile, eight or 16 vectors, before it looks
// at the next. That pays for decoding the instruction, and still fits registers.

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/kernel"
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

	width     int // the words in a vector
	stretches int // how many of them are in use
	// Each stretch is read from its start, and its first line is at first.
	starts, first [maxStretches]int
	words         int // in all stretches together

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
// reports false if k has no streams, or too little is left, or that line is too long.
func (r *Round) Run(k kernel.Kernel, p *Program, buf []byte, start, limit int) bool {
	r.width = k.VectorBytes / 8
	bytes := min(limit, len(buf)-start, maxWords*wordBytes*r.width) / MinBytes * MinBytes
	if bytes <= 0 {
		return false
	}
	r.words = bytes / wordBytes
	r.cutStretches(buf, start, bytes/r.width)
	if r.stretches == 0 {
		return false
	}

	clear(r.lines[:])
	clear(r.flagged[:])
	r.flag = 1
	r.aligned = (wordBytes - pastCacheLine(&r.notes)) / 8
	run(k, p, r, buf)

	r.Lines = 0
	for stretch := range r.stretches {
		r.Lines += int(r.lines[stretch]) - r.earlyLines(stretch)
	}
	return true
}

// cutStretches lays out stretches of one length, until a line is too long for one.
func (r *Round) cutStretches(buf []byte, start, length int) {
	r.End = start
	r.stretches = 0
	for r.stretches < r.width {
		from := max(r.End-pastCacheLine(&buf[r.End]), 0)
		end := from + wholeLines(buf[from:from+length])
		if end <= r.End {
			break
		}
		r.starts[r.stretches] = from
		r.first[r.stretches] = r.End
		r.stretches++
		r.End = end
	}
	for i := r.stretches; i < r.width; i++ {
		r.starts[i] = start // the kernel must read something
	}
}

// earlyLines returns the number of line feeds before a stretch's first line.
func (r *Round) earlyLines(stretch int) int {
	early := r.first[stretch] - r.starts[stretch]
	return bits.OnesCount64(r.notes[r.aligned+stretch] & (1<<uint(early) - 1))
}

// wholeLines returns the length of text up to its last line feed, inclusive.
// The length of text is a multiple of 8.
func wholeLines(text []byte) int {
	const ones, lowBits = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	for end := len(text); end >= 8; end -= 8 {
		differences := binary.LittleEndian.Uint64(text[end-8:end]) ^ ones*'\n'
		feeds := ^((differences&lowBits + lowBits) | differences | lowBits)
		if feeds != 0 {
			return end - bits.LeadingZeros64(feeds)/8
		}
	}
	return 0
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
		earlier -= r.earlyLines(stretch)
		for flagged := r.flagged[stretch]; flagged != 0; flagged &= flagged - 1 {
			word := bits.TrailingZeros64(flagged)
			n := r.note(stretch, word)
			for left := n.left; left != 0; left &= left - 1 {
				bit := bits.TrailingZeros64(left)
				end := r.starts[stretch] + word*wordBytes + bit
				if end < r.first[stretch] {
					continue
				}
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
