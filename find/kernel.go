package find

import "strings"

const (
	window = 32
	// maxVectorBytes bounds one call into assembly, which cannot be preempted.
	maxVectorBytes = 128 << 10
)

// plain holds the bytes that never end a URL and need no count. plainNibbles is
// the same as a table for the vector kernels: bit b>>4 of entry b&15.
var plain, plainNibbles = func() (set [256]bool, nibbles [16]uint8) {
	for b := '!'; b <= '~'; b++ {
		if !strings.ContainsRune("\"<>`\\'()[]{}", b) {
			set[b] = true
			nibbles[b&15] |= 1 << (b >> 4)
		}
	}
	return set, nibbles
}()

// isAnchor reports whether a URL could have its colon at i: before a slash, or
// after the last letter of mailto or news. Every backslash is an anchor too.
func isAnchor(src string, i int) bool {
	return src[i] == '\\' || src[i] == ':' &&
		(i+1 < len(src) && src[i+1] == '/' || i > 0 && (src[i-1]|0x20 == 'o' || src[i-1]|0x20 == 's'))
}

// nextAnchor returns the first anchor in src[from:to], or to.
func (s *search) nextAnchor(src string, from, to int) int {
	for from < to {
		// The vector kernel reads a byte on each side of what it tests.
		end := min(to, from+maxVectorBytes, len(src)-1)
		if s.vector && from > 0 && from < end && end > window {
			if from = indexAnchor(src, from, end); from < end {
				return from
			}
			continue
		}
		if isAnchor(src, from) {
			return from
		}
		if from++; !s.vector {
			from = nextColonOrBackslash(src, from, to)
		}
	}
	return to
}

// nextColonOrBackslash gives up after a short way, so that many of one byte do
// not each cause a long search for the other.
func nextColonOrBackslash(src string, from, to int) int {
	near := src[from:min(to, from+256)]
	if i := strings.IndexByte(near, ':'); i >= 0 {
		near = near[:i]
	}
	if i := strings.IndexByte(near, '\\'); i >= 0 {
		near = near[:i]
	}
	return from + len(near)
}

// skipPlain returns the first byte of src[from:to] that is not plain, or to.
func (s *search) skipPlain(src string, from, to int) int {
	for s.vector && from < to && to >= window {
		end := min(to, from+maxVectorBytes)
		if from = indexNotIn(src, from, end, &plainNibbles); from < end {
			return from
		}
	}
	for from < to && plain[src[from]] {
		from++
	}
	return from
}
