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

// As undoes [View], for the view or any part of it. Bytes get no spare capacity,
// so that appending to a part of an input cannot overwrite the rest.
func As[T Bytes](view string) T {
	// A string is the first two of these words.
	words := struct {
		view     string
		capacity int
	}{view, len(view)}
	return *(*T)(unsafe.Pointer(&words))
}

// Clip returns src with no spare capacity.
func Clip[T Bytes](src T) T { return As[T](View(src)) }

// OffsetIn returns where a part of a string starts in it. The part must not be empty.
func OffsetIn(whole, part string) int {
	return int(uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(whole))))
}
