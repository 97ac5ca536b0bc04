package sink

import (
	"math/bits"

	"github.com/urllex/urllex/internal/bytes/text"
)

// fileType returns a path's extension if it is like that of a kind of file, and
// unlike a version or the signature of a token.
func fileType(path string) string {
	const longest = 11 // webmanifest
	hasLetter := false
	for i := len(path) - 1; i > 0 && len(path)-i <= longest+1; i-- {
		switch b := path[i]; {
		case b == '.' && hasLetter && path[i-1] != '/':
			return path[i+1:]
		case !text.IsAlphanumeric(b):
			return ""
		case text.IsLetter(b):
			hasLetter = true
		}
	}
	return ""
}

// mayEndInExtension spares most paths the loop of fileType. It finds the last
// punctuation in 16 bytes, and reports whether that is a dot.
func mayEndInExtension(s string) bool {
	if len(s) < 16 {
		return true
	}
	tail := s[len(s)-16:]
	after := bits.Len64(punctuationIn(text.Word(tail))) / 8
	if back := bits.Len64(punctuationIn(text.Word(tail[8:]))) / 8; back > 0 {
		after = 8 + back
	}
	return after > 0 && tail[after-1] == '.'
}

// punctuationIn sets the top bit of each byte that has neither bit 0x40, as letters
// have, nor 0x10, as digits have.
func punctuationIn(word uint64) uint64 { return ^(word<<1 | word<<3) & 0x8080808080808080 }
