package jsondoc

// Python writes NaN, Infinity and -Infinity, which the tokenizer refuses. So it is
// given a copy of the text that has a 0 between spaces in their place. Inside a string
// that keeps what is valid valid, and strings are taken from the text itself.

import (
	"bytes"
	"strings"
)

var pythonWords = []string{"NaN", "Infinity", "-Infinity"}

// appendMasked extends the copy of a text that has grown.
func appendMasked(masked, src []byte) []byte {
	const zero = " 0       "
	known := len(masked)
	masked = append(masked, src[known:]...)
	for _, word := range pythonWords[:2] {
		for pos := max(known-len(word)+1, 0); ; {
			distance := bytes.Index(src[pos:], []byte(word))
			if distance < 0 {
				break
			}
			start := pos + distance
			pos = start + len(word)
			if bytes.HasSuffix(src[:pos], []byte("-Infinity")) {
				start--
			}
			copy(masked[start:pos], zero)
		}
	}
	return masked
}

// settledLength leaves out the end of a text if that may be the start of such a word.
func settledLength(src []byte) int {
	for pos := max(len(src)-len("-Infinity"), 0); pos < len(src); pos++ {
		for _, word := range pythonWords {
			if len(src)-pos < len(word) && strings.HasPrefix(word, string(src[pos:])) {
				return pos
			}
		}
	}
	return len(src)
}

// isAtNaN reports whether the text that has not been passed starts with one.
func (w *window) isAtNaN() bool { return bytes.HasPrefix(w.buf[w.passed:], []byte("NaN")) }
