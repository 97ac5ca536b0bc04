package envelope

// Few lines are split, so most need no parsing to show that they are no pieces.

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
)

// FirstPiece returns the start of the first line of a text whose inner line goes on, or else the text's length.
func (r *Reader) FirstPiece(kind Kind, src string) int {
	whole := 0
	switch kind {
	case CRI:
		whole = wholeCRILines(src)
	case Docker:
		whole = wholeDockerLines(src)
	}
	for r.Reset(kind, src[whole:]); r.Next(); {
		if r.IsEnvelope && r.GoesOn {
			return whole + r.LineStart
		}
	}
	return len(src)
}

// tagsOfPieces finds the last four bytes of "stdout P" and of "stderr P".
var tagsOfPieces = lazy.Table[search.Quads]{Build: func() *search.Quads {
	return search.NewQuads("", []search.Quad{{"u", "t", " ", "P"}, {"r", "r", " ", "P"}})
}}

// wholeCRILines returns the length of the first lines of CRI that surely are no pieces.
func wholeCRILines(src string) int {
	near, candidates := tagsOfPieces.Get().Next(src, 0, search.Vector)
	if candidates == 0 {
		return len(src)
	}
	return strings.LastIndexByte(src[:near], '\n') + 1
}

// valueEnds finds the byte before each quote that may close a string value of JSON.
var valueEnds = lazy.Table[search.Quads]{Build: func() *search.Quads {
	const quote, afterValue = `"`, ",} \t\r"
	// A pattern admits all mixtures of its bytes' halves, so "no backslash" takes two.
	var otherHigh, otherLow []byte
	for b := range 256 {
		switch {
		case b>>4 != '\\'>>4:
			otherHigh = append(otherHigh, byte(b))
		case b != '\\':
			otherLow = append(otherLow, byte(b))
		}
	}
	return search.NewQuads("", []search.Quad{
		{string(otherHigh), quote, afterValue}, {string(otherLow), quote, afterValue}, {`\`, `\`, quote, afterValue},
	})
}}

// wholeDockerLines returns the length of the first lines of Docker that surely are no pieces.
// In each, the first string value ends in an escaped line end, and no key "log" comes later.
func wholeDockerLines(src string) (length int) {
	for ends := valueEnds.Get(); length < len(src); {
		near, candidates := ends.Next(src, length, search.Vector)
		last := near + bits.TrailingZeros64(candidates)
		if candidates == 0 || last < len(`"\`) || src[last-2] == '\\' || !strings.HasPrefix(src[last-1:], `\n"`) {
			return length
		}
		end := text.IndexFrom(src, last, '\n')
		if rest := src[last:end]; strings.Contains(rest, `"log"`) || strings.Contains(rest, `\`) {
			return length
		}
		length = end + 1
	}
	return len(src)
}
