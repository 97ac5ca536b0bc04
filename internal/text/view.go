// Package text holds the byte-level helpers that several packages share.
package text

import "unsafe"

// Bytes is a string or a byte slice.
type Bytes interface{ ~string | ~[]byte }

// View reads src as a string without copying it. The result changes if src
// does, so it must never be kept or handed to a caller.
func View[T Bytes](src T) string {
	// A slice starts with the same two words as a string.
	return *(*string)(unsafe.Pointer(&src))
}
