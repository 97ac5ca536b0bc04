// Package pathguess guesses the route of a path: it puts {id} for each segment that looks like an identifier.
//
// Most segments are words that stay as they are. Masks of a path's digits, letters
// and slashes show which are worth a closer look, so most paths are copied whole.
package pathguess

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

const placeholder = "{id}"

// These are the places of the masks.
const (
	digitMask = iota
	letterMask
	dotMask
	rareMask
	slashMask
)

var pathClasses = search.NewClasses([...]*search.Set{
	digitMask:  setOf(digit),
	letterMask: setOf(letter),
	dotMask:    setOf(dot),
	rareMask:   setOf(rare),
	slashMask:  search.NewSet(func(b byte) bool { return b == '/' }),
})

func setOf(c class) *search.Set {
	return search.NewSet(func(b byte) bool { return classOf(b)&c != 0 })
}

// StartsAtRoot reports whether a path starts with one slash, as nearly all do. Such a path is its URL's route, once it is guessed.
func StartsAtRoot(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//")
}

// Append appends the route of the path src[from:]. It is faster if src has at least 16 bytes.
func Append(dst []byte, src string, from int) []byte {
	var masks search.Masks
	copied := from
	for from < len(src) {
		pathClasses.Mask(&masks, src, from, search.Vector)
		slashes := masks[slashMask]
		length := len(src) - from
		if length > search.MaskBytes {
			length = bits.Len64(slashes) // whole segments
		}
		if length == 0 {
			end := text.IndexFrom(src, from, '/')
			dst = append(dst, src[copied:from]...)
			dst = appendSegment(dst, src[from:end], classOfText(src[from:end]))
			copied = end
			from = end
			continue
		}
		for clues := cluesIn(&masks) & below(length); clues != 0; {
			before := (clues - 1) &^ clues
			start := bits.Len64(slashes & before)
			end := min(bits.TrailingZeros64(slashes&^before), length)
			seen := classIn(&masks, below(end)&^below(start))
			dst = append(dst, src[copied:from+start]...)
			dst = appendSegment(dst, src[from+start:from+end], seen)
			copied = from + end
			clues &^= below(end)
		}
		from += length
	}
	return append(dst, src[copied:]...)
}

// below has the lowest n bits.
func below(n int) uint64 { return 1<<uint(n) - 1 }

// cluesIn has a bit in each segment that may hold an identifier: a rare byte, a
// digit before any letter, or a digit in a word of shortestSerial bytes.
func cluesIn(masks *search.Masks) uint64 {
	digits, slashes := masks[digitMask], masks[slashMask]
	words := digits | masks[letterMask]
	punctuation := ^(words | slashes)
	// The addition carries the start of each segment through the punctuation there.
	firsts := (slashes<<1 | 1) + punctuation
	longStarts := words & (words >> 1) & (words >> 2) & (words >> 3) & (words >> 4)
	longWords := longStarts | longStarts<<1 | longStarts<<2 | longStarts<<3 | longStarts<<4
	return masks[rareMask] | digits&(firsts|longWords)
}

// classIn returns as much of a segment's class as appendSegment needs.
func classIn(masks *search.Masks, segment uint64) class {
	return classIf(masks[digitMask]&segment, digit) | classIf(masks[letterMask]&segment, letter) |
		classIf(masks[dotMask]&segment, dot) | classIf(masks[rareMask]&segment, rare)
}

func classIf(found uint64, c class) class {
	if found == 0 {
		return 0
	}
	return c
}

func appendSegment(dst []byte, segment string, seen class) []byte {
	if seen&(digit|rare) == 0 {
		return append(dst, segment...)
	}
	if seen&(letter|rare) == 0 {
		return append(dst, placeholder...)
	}
	if seen&rare != 0 {
		segment, _, _ = strings.Cut(segment, ";") // parameters, such as a session's id
	}
	if resource, verb := cutVerb(segment); verb != "" {
		dst = appendResource(dst, resource, classOfText(resource))
		return append(dst, verb...)
	}
	return appendResource(dst, segment, seen)
}

// appendResource takes a segment with no parameters and no verb.
func appendResource(dst []byte, segment string, seen class) []byte {
	if seen&rare != 0 {
		if set, hasKey := cutKey(segment); hasKey {
			return append(append(dst, set...), "("+placeholder+")"...)
		}
	}
	if isNumber(segment) || seen&rare != 0 && isAddress(segment) {
		return append(dst, placeholder...)
	}
	if seen&dot == 0 {
		if hasGeneratedWord(segment) {
			segment = placeholder
		}
		return append(dst, segment...)
	}
	if stem := withoutExtensions(segment); isNumber(stem) {
		dst = append(dst, placeholder...)
		return append(dst, segment[len(stem):]...)
	}
	return appendPieces(dst, segment)
}

// appendPieces judges what lies between dots, as in main.3f2504e0.js. Neighbours
// that are both identifiers become one.
func appendPieces(dst []byte, segment string) []byte {
	afterID := false
	for start := 0; start <= len(segment); {
		end := text.IndexFrom(segment, start, '.')
		piece := segment[start:end]
		isID := hasGeneratedWord(piece)
		if start > 0 && (!isID || !afterID) {
			dst = append(dst, '.')
		}
		switch {
		case !isID:
			dst = append(dst, piece...)
		case !afterID:
			dst = append(dst, placeholder...)
		}
		afterID = isID
		start = end + 1
	}
	return dst
}
