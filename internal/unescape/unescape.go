// Package unescape decodes %HH escapes.
//
// Most text has none, and is one search and a copy. Text that has any tends to
// have one every few bytes, as JSON in a query does, and a search for each would
// cost more than a loop over the bytes. So on amd64 a kernel decodes 32 bytes at
// a time with no branch. Other CPUs take the portable loop.
package unescape

import (
	"strings"

	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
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
	first := strings.IndexByte(s, '%')
	if first < 0 {
		return appendLiteral(dst, s, plus)
	}
	return appendEscaped(appendLiteral(dst, s[:first], plus), s[first:], plus, search.Vector)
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
	for hasKernel && vector && len(s) >= shortestForKernel {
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
