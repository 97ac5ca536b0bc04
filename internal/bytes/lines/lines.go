// Package lines says where the lines of lists, tables, JSON Lines and logs end: at
// an LF with any CRs before it, or at a lone CR. A file may mix those.
//
// Most text has only LF or CRLF. So a reader may have a fast way that looks for LF
// alone, and take it unless [MayHaveLoneCR] says otherwise.
package lines

import (
	"bytes"
	"iter"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// MostCRs is how many CRs may belong to the LF after them. It bounds the look ahead.
const MostCRs = 64

var (
	inLine = search.NewSet(func(b byte) bool { return b != '\r' && b != '\n' })
	crs    = search.NewSet(func(b byte) bool { return b == '\r' })
	lfs    = search.NewSet(func(b byte) bool { return b == '\n' })
)

// End returns the length of the first line with its end, and whether it has an end.
// A CR at the end of the text is one; see [Settled] for text that may go on.
func End(src []byte) (length int, ended bool) {
	end := inLine.Skip(text.View(src), 0, search.Vector)
	if end == len(src) {
		return end, false
	}
	after := end
	for after < min(end+MostCRs, len(src)-1) && src[after] == '\r' {
		after++
	}
	if src[after] == '\n' {
		return after + 1, true
	}
	return end + 1, true
}

// Settled returns the length of a text less the CRs at its end that an LF may yet follow.
func Settled(src []byte) int {
	end := len(src)
	for end > max(len(src)-MostCRs, 0) && src[end-1] == '\r' {
		end--
	}
	return end
}

// WholeLength returns the length of the lines that have surely ended, in a text that may go on.
func WholeLength(src []byte) int {
	end := Settled(src)
	for end > 0 && inLine.Has(src[end-1]) {
		end--
	}
	return end
}

// All yields each line with its end.
func All(src []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(src) > 0 {
			length, _ := End(src)
			if !yield(src[:length]) {
				return
			}
			src = src[length:]
		}
	}
}

// Count returns the number of line ends.
func Count(src []byte) (count int) {
	if !MayHaveLoneCR(src) && !bytes.HasSuffix(src, []byte("\r")) {
		return bytes.Count(src, []byte("\n"))
	}
	for line := range All(src) {
		if IsEnded(line) {
			count++
		}
	}
	return count
}

// MayHaveLoneCR reports whether the [Settled] part of a text has a CR with no LF right after it.
func MayHaveLoneCR(src []byte) bool {
	const words, wordBytes = 64, 64
	first := bytes.IndexByte(src, '\r')
	if first < 0 {
		return false
	}
	var crRoom, lfRoom [words]uint64
	rest := text.View(src[first:max(Settled(src), first)])
	for len(rest) > 1 {
		length := min(len(rest)-1, words*wordBytes)
		lfAfter := lfs.Bits(lfRoom[:0], rest[1:length+1], search.Vector)
		for i, word := range crs.Bits(crRoom[:0], rest[:length], search.Vector) {
			if word&^lfAfter[i] != 0 {
				return true
			}
		}
		rest = rest[length:]
	}
	return rest == "\r"
}

// IsEnded reports whether a text ends in a line end.
func IsEnded(src []byte) bool { return len(src) > 0 && !inLine.Has(src[len(src)-1]) }

// Length returns the length of a line less its end.
func Length(line []byte) int { return Settled(bytes.TrimSuffix(line, []byte("\n"))) }

// IsBlank reports whether a text has nothing but spaces, tabs and line ends.
func IsBlank(src []byte) bool { return len(bytes.TrimLeft(src, " \t\r\n")) == 0 }

// AppendWithLF appends a text so that it ends in LF, which takes the place of a lone CR.
// It appends nothing for no text.
func AppendWithLF(dst, src []byte) []byte {
	if len(src) == 0 || src[len(src)-1] == '\n' {
		return append(dst, src...)
	}
	dst = append(dst, bytes.TrimSuffix(src, []byte("\r"))...)
	return append(dst, '\n')
}
