package text

import (
	"encoding/binary"
	"unsafe"
)

// Word returns the first eight bytes of s, with the first in the lowest bits. The
// compiler makes one load of it.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// HasByte reports whether one of a word's eight bytes is b.
func HasByte(word uint64, b byte) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	differences := word ^ ones*uint64(b)
	return (differences-ones)&^differences&tops != 0
}

// WebPrefix returns the length of the "http://" or "https://" that a URL starts with and
// goes on after, or 0. Lists mix the two, so it takes no branch on which it is.
func WebPrefix(url string) (length int) {
	// These are the words of the two.
	const http, https = 0x2f2f3a70747468, 0x2f2f3a7370747468
	if len(url) <= len("https://") {
		return 0
	}
	word := binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(url), len("https://")))
	if word<<8 == http<<8 {
		length = len("http://")
	}
	if word == https {
		length = len("https://")
	}
	return length
}
