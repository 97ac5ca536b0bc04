// Package tablerow finds the rows and cells of CSV or TSV, 64 bytes at a time.
//
// It takes only simple rows, on which all readers of tables agree. A row is simple
// if it is one line, and each of its quotes starts a cell, ends one, or is doubled
// in between. The caller reads any other row by its own rules.
//
// A mask has a bit for each byte. A byte is inside a quoted cell if the quotes up
// to it are odd in number, and a delimiter outside ends a cell:
//
//	text        a,"b,""c",d LF
//	quotes      00100110100 0
//	inside      00111011000 0
//	cell ends   01000000010 1
package tablerow

import (
	"math/bits"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
)

const (
	// wordBytes is how many bytes have their bits in one word of a mask.
	wordBytes = 64
	// skimWords is how far one call of [Skimmer.Skim] looks, so that its lists stay in the cache.
	skimWords = 256
)

func setOf(a, b byte) *search.Set {
	return search.NewSet(func(c byte) bool { return c == a || c == b })
}

var (
	quoteSet    = setOf('"', '"')
	lineFeedSet = setOf('\n', '\n')
	returnSet   = setOf('\r', '\r')
)

// Skimmer finds the simple rows of one text after another. Its zero value is ready for [Skimmer.Reset].
type Skimmer struct {
	delimiter    byte
	separatorSet *search.Set

	// The masks of the text. A separator is a delimiter or a line feed.
	quotes, separators, lineFeeds, returns []uint64

	cellEndMask, rowEndMask [skimWords]uint64
	cellEnds, rowEnds       []int32
}

// Reset starts on a text. A table of one column has a line feed as its delimiter.
// Unless it has quoting, a quote is text like any other.
func (s *Skimmer) Reset(text string, delimiter byte, hasQuoting bool) {
	if delimiter == '"' || delimiter == '\r' || delimiter >= utf8.RuneSelf {
		text = "" // no row is simple
	}
	if s.separatorSet == nil || delimiter != s.delimiter {
		s.delimiter = delimiter
		s.separatorSet = setOf(delimiter, '\n')
	}
	s.quotes, s.separators, s.lineFeeds, s.returns = s.quotes[:0], s.separators[:0], s.lineFeeds[:0], s.returns[:0]
	for text != "" {
		piece := text[:min(len(text), skimWords*wordBytes)] // it stays in the first cache for all four
		s.quotes = quoteSet.Bits(s.quotes, piece, search.Vector)
		s.separators = s.separatorSet.Bits(s.separators, piece, search.Vector)
		s.lineFeeds = lineFeedSet.Bits(s.lineFeeds, piece, search.Vector)
		s.returns = returnSet.Bits(s.returns, piece, search.Vector)
		text = text[len(piece):]
	}
	if !hasQuoting {
		clear(s.quotes)
	}
}

// Skim lists some of the simple rows that follow each other from the start of a row
// on. It may list none: if that row is not simple, is very long, or has no line feed.
//
// The lists hold offsets from start, and are good until the next call. A row ends
// at its line feed, and so does its last cell. More cell ends may follow the last row's.
func (s *Skimmer) Skim(start int) (rowEnds, cellEnds []int32) {
	first, skipped := start/wordBytes, start%wordBytes
	if first >= len(s.quotes) {
		return nil, nil
	}
	count := s.maskEnds(first, ^uint64(0)<<skipped)
	s.rowEnds = search.List(s.rowEnds[:0], s.rowEndMask[:count], -skipped, search.Vector)
	if len(s.rowEnds) == 0 {
		return nil, nil
	}
	s.cellEnds = search.List(s.cellEnds[:0], s.cellEndMask[:count], -skipped, search.Vector)
	return s.rowEnds, s.cellEnds
}

// maskEnds fills the masks of ends from the wanted bits of a word on, up to the first
// byte that keeps a row from being simple. It returns how many words it has filled.
func (s *Skimmer) maskEnds(first int, wanted uint64) (count int) {
	const lastBit = wordBytes - 1
	count = min(skimWords, len(s.quotes)-first)
	allQuotes, allSeparators := s.quotes[first:][:count], s.separators[first:][:count]
	allLineFeeds, allReturns := s.lineFeeds[first:][:count], s.returns[first:][:count]

	// These carry the last bit of a word over to the next. A row starts after an edge.
	var wasInside, wasClosing, wasReturn uint64
	wasEdge := uint64(1)
	for i := range count {
		quotes, lineFeeds, returns := allQuotes[i]&wanted, allLineFeeds[i]&wanted, allReturns[i]
		inside := runningParity(quotes) ^ -wasInside
		edges := allSeparators[i] | quotes
		closing := quotes &^ inside
		afterClosing := closing<<1 | wasClosing
		closingReturns := afterClosing & returns

		odd := quotes & inside &^ (edges<<1 | wasEdge)      // a quote opens in the middle of a cell
		odd |= afterClosing &^ (edges | returns)            // text follows a closing quote
		odd |= (closingReturns<<1 | wasReturn) &^ lineFeeds // or a CR does that ends no line
		odd |= lineFeeds & inside                           // a cell goes on to the next line

		s.cellEndMask[i] = allSeparators[i] & wanted &^ inside
		s.rowEndMask[i] = lineFeeds
		if odd != 0 {
			s.rowEndMask[i] &= 1<<bits.TrailingZeros64(odd) - 1
			return i + 1
		}
		wasInside, wasEdge = inside>>lastBit, edges>>lastBit
		wasClosing, wasReturn = closing>>lastBit, closingReturns>>lastBit
		wanted = ^uint64(0)
	}
	return count
}

// runningParity sets each bit to the XOR of the word's bits up to it.
func runningParity(word uint64) uint64 {
	word ^= word << 1
	word ^= word << 2
	word ^= word << 4
	word ^= word << 8
	word ^= word << 16
	return word ^ word<<32
}
