// Package unescape decodes %HH escapes.
//
// Most text has none, and is one search and a copy. Text that has any tends to
// have one every few bytes, as JSON in a query does, and a search for each would
// cost more than a loop over the bytes. So AVX2 and NEON decode a whole
// vector at a time, with no branch.
package unescape

import (
	"encoding/binary"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

const (
	// shortestForKernel is a window, and the two bytes that an escape at its end needs.
	shortestForKernel = 32 + 2
	// longestForKernel is the size of the buffer that it writes to. It stores whole
	// windows, which in the caller's buffer would reach past the result.
	longestForKernel = 256
)

// Append appends s with each %HH as its byte, and each '+' as plus.
func Append(dst []byte, s string, plus byte) []byte {
	if s == "" { // inlined, so that an absent query costs no call
		return dst
	}
	return appendText(dst, s, plus)
}

// longestByWords is the length up to which a loop beats the calls that a search and a copy take.
const longestByWords = 48

func appendText(dst []byte, s string, plus byte) []byte {
	if len(s) <= longestByWords && len(s) <= cap(dst)-len(dst) {
		whole := dst[:len(dst)+len(s)]
		if copyIfLiteral(whole[len(dst):], s) {
			return whole
		}
	}
	first := strings.IndexByte(s, '%')
	if first < 0 {
		return appendLiteral(dst, s, plus)
	}
	return appendEscaped(appendLiteral(dst, s[:first], plus), s[first:], plus, search.Vector)
}

// copyIfLiteral copies s to out, which is as long, and reports whether it has no
// '%' and no '+'. If it has, only bytes before the first of them are copied.
func copyIfLiteral(out []byte, s string) bool {
	const wordBytes = 8
	if len(s) < wordBytes {
		for i, b := range []byte(s) {
			if b == '%' || b == '+' {
				return false
			}
			out[i] = b
		}
		return true
	}
	last := len(s) - wordBytes
	for start := 0; ; start = min(start+wordBytes, last) {
		word := text.Word(s[start:])
		if text.HasByte(word, '%') || text.HasByte(word, '+') {
			return false
		}
		binary.LittleEndian.PutUint64(out[start:], word)
		if start == last {
			return true
		}
	}
}

// appendLiteral takes text with no escape.
func appendLiteral(dst []byte, s string, plus byte) []byte {
	dst = append(dst, s...)
	if plus != '+' {
		replacePlus(dst[len(dst)-len(s):], plus)
	}
	return dst
}

func replacePlus(buf []byte, plus byte) {
	first := strings.IndexByte(text.View(buf), '+')
	for i := first; first >= 0 && i < len(buf); i++ {
		if buf[i] == '+' {
			buf[i] = plus
		}
	}
}

func appendEscaped(dst []byte, s string, plus byte, vector bool) []byte {
	var room [longestForKernel]byte
	for vector && len(s) >= shortestForKernel {
		written, read := decodeWindows(&room[0], s[:min(len(s), longestForKernel)], plus)
		dst = append(dst, room[:written]...)
		s = s[read:]
	}
	for {
		percent := strings.IndexByte(s, '%')
		if percent < 0 {
			return appendLiteral(dst, s, plus)
		}
		dst = appendLiteral(dst, s[:percent], plus)
		s = s[percent:]
		for s != "" && s[0] == '%' {
			b, isEscape := text.Escaped(s)
			if isEscape {
				dst = append(dst, b)
				s = s[3:]
			} else {
				dst = append(dst, '%')
				s = s[1:]
			}
		}
	}
}
