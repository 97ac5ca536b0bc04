package text

import "strings"

// IndexFrom returns the first b in s from a position on, or len(s).
func IndexFrom(s string, from int, b byte) int {
	if i := strings.IndexByte(s[from:], b); i >= 0 {
		return from + i
	}
	return len(s)
}
