package tablerow

// Whether a line starts a row depends on all the quotes above it, but the nearest
// nearly always settles that. A run is some quotes with nothing between them. In a
// quoted cell quotes are doubled, so the last run of odd length above a line of the
// cell is the one that opened it. If that run starts no cell, the line is in none:
//
//	1,"a ""b""",x    the last odd run is """, which follows a b
//	2,"",y           so this line starts a row, and so does the next

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
)

// LastKnownStart returns the last start of a line, or the end of the text, that no
// quoted cell can reach. The text must start at a row and end in a line feed.
func LastKnownStart(text string, delimiter byte) int {
	if strings.IndexByte(text, '"') < 0 {
		return len(text)
	}
	start := len(text)
	for run := range oddRunsBackward(text) {
		if run >= start {
			continue
		}
		if !mayStartCell(text, run, delimiter) {
			break
		}
		start = strings.LastIndexByte(text[:run], '\n') + 1
	}
	return start
}

// mayStartCell allows for readers that skip the spaces before a quote.
func mayStartCell(text string, pos int, delimiter byte) bool {
	for pos > 0 && text[pos-1] == ' ' && delimiter != ' ' {
		pos--
	}
	return pos == 0 || text[pos-1] == delimiter || text[pos-1] == '\n'
}

// oddRunsBackward yields the start of each run of odd length, from the last to the first.
func oddRunsBackward(text string) iter.Seq[int] {
	const pieceWords = 32
	return func(yield func(int) bool) {
		var room [pieceWords]uint64
		isOdd := false
		for end := len(text); end > 0; end -= pieceWords * wordBytes {
			start := max(end-pieceWords*wordBytes, 0)
			words := quoteSet.Bits(room[:0], text[start:end], search.Vector)
			for i := len(words) - 1; i >= 0; i-- {
				for word := words[i]; word != 0; {
					last := bits.Len64(word) - 1
					word &^= 1 << last
					pos := start + i*wordBytes + last
					isOdd = !isOdd
					if pos > 0 && text[pos-1] == '"' {
						continue
					}
					if isOdd && !yield(pos) {
						return
					}
					isOdd = false
				}
			}
		}
	}
}
