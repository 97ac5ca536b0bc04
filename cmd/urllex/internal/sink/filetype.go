package sink

import (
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

// endsNearADot is true for each text that ends in a path with a [fileType], and false for most others.
func endsNearADot(src string) bool {
	const near = 16
	return len(src) < near || text.HasByte(text.Word(src[len(src)-near/2:]), '.') || text.HasByte(text.Word(src[len(src)-near:]), '.')
}
