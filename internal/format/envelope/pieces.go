package envelope

// Few lines are split, so most need no parsing to show that they are whole.

import (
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

// tagsOfPieces finds the ends of "stdout P" and "stderr P".
var tagsOfPieces = lazy.Table[search.Quads]{Build: func() *search.Quads {
	return search.NewQuads("", []search.Quad{{"u", "t", " ", "P"}, {"r", "r", " ", "P"}})
}}

// wholeCRILines returns the length of the first lines that surely are no pieces.
func wholeCRILines(src string) int {
	block, candidates := tagsOfPieces.Get().Next(src, 0, search.Vector)
	if candidates == 0 {
		return len(src)
	}
	return strings.LastIndexByte(src[:block], '\n') + 1
}

// wholeDockerLines does the same by the escaped line end that Docker writes just before the stream.
func wholeDockerLines(src string) (length int) {
	const shortestRest = len(`n","stream":"stdout","time":"2026-06-14T15:58:13Z"}`)
	for length < len(src) {
		line := src[length:text.IndexFrom(src, length, '\n')]
		last := strings.LastIndexByte(line[:max(len(line)-shortestRest, 0)], '\\')
		if last < 1 || line[last-1] == '\\' || !strings.HasPrefix(line[last:], `\n","stream":`) {
			return length
		}
		length += len(line) + 1
	}
	return len(src)
}
