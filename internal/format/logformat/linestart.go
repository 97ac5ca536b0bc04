package logformat

// The quick way needs a few facts about the start of a line.

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// startBytes is how far into a line the marks are looked for, and nameLimit how far for a name.
const (
	startBytes = search.WordsBytes
	nameLimit  = 32
)

// lineStart describes the start of a line.
type lineStart struct {
	// first and second are its first two marks, or startBytes for one that was not seen.
	first, second int
	// blanks is how many stand before first.
	blanks int
	// nameEnd is its first byte that is not of nameBytes, or nameLimit.
	nameEnd int
}

func isMark(b byte) bool { return b == '"' || b == '\\' || b == '\n' }

var (
	marks    = search.NewSet(isMark)
	notMarks = search.NewSet(func(b byte) bool { return !isMark(b) })
	// nameBytes are those of a usual host.
	nameBytes = search.NewSet(func(b byte) bool { return text.IsAlphanumeric(b) || b == '.' || b == '-' })
)

// read takes a line of any length. Only a line that starts with a host needs blanks and nameEnd.
func (s *lineStart) read(line string, hasHost bool) {
	low, high := marks.Words(line, search.Vector)
	lowLessOne, borrow := bits.Sub64(low, 1, 0)
	s.first = lowestBit(low, high)
	s.second = lowestBit(low&lowLessOne, high&(high-borrow))
	if hasHost {
		s.blanks = strings.Count(line[:min(s.first, len(line))], " ")
		s.nameEnd = min(nameBytes.Skip(line, 0, search.Vector), nameLimit)
	}
}

// lowestBit counts the zeros at the start of two words. A branch would be a guess.
func lowestBit(low, high uint64) int {
	zeros := bits.TrailingZeros64(low)
	return zeros + zeros>>6*bits.TrailingZeros64(high)
}
