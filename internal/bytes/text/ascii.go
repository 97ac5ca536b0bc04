package text

// IsLetter reports whether b is an ASCII letter.
func IsLetter(b byte) bool { return b|0x20-'a' < 26 }

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b-'0' < 10 }

// IsAlphanumeric reports whether b is an ASCII letter or digit.
func IsAlphanumeric(b byte) bool { return IsLetter(b) || IsDigit(b) }

// AllDigits reports whether s is one or more ASCII digits.
func AllDigits(s string) bool {
	for i := range len(s) {
		if !IsDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

// Lower returns b in lower case, if it is an ASCII letter.
func Lower(b byte) byte {
	if b-'A' < 26 {
		return b | 0x20
	}
	return b
}

// EqualLower reports whether s, in ASCII lower case, is lower. Unlike
// strings.EqualFold it does not take "ſ" for "s".
func EqualLower(s, lower string) bool {
	if len(s) != len(lower) {
		return false
	}
	for i := range len(s) {
		if Lower(s[i]) != lower[i] {
			return false
		}
	}
	return true
}

// AppendLower appends s in ASCII lower case.
func AppendLower(dst []byte, s string) []byte {
	for i := range len(s) {
		dst = append(dst, Lower(s[i]))
	}
	return dst
}

// Unhex returns the value of a hex digit.
func Unhex(b byte) (value byte, ok bool) {
	if IsDigit(b) {
		return b - '0', true
	}
	return b | 0x20 - 'a' + 10, b|0x20-'a' < 6
}

// Escaped returns the byte that the %HH at the start of s stands for.
func Escaped(s string) (b byte, ok bool) {
	if len(s) < 3 || s[0] != '%' {
		return 0, false
	}
	high, highOK := Unhex(s[1])
	low, lowOK := Unhex(s[2])
	return high<<4 | low, highOK && lowOK
}

// FirstDecoded returns the first byte that s stands for, and its width in s: 3
// for %HH, and otherwise 1. s must not be empty.
func FirstDecoded(s string) (b byte, width int) {
	if b, ok := Escaped(s); ok {
		return b, 3
	}
	return s[0], 1
}

// DecodesToLower is [EqualLower] for an s that may hold %HH escapes.
func DecodesToLower(s, lower string) bool {
	if len(s) <= len(lower) {
		return EqualLower(s, lower)
	}
	for s != "" && lower != "" {
		b, width := FirstDecoded(s)
		if Lower(b) != lower[0] {
			return false
		}
		s, lower = s[width:], lower[1:]
	}
	return s == lower
}

// AppendEscape appends b as %HH.
func AppendEscape(dst []byte, b byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(dst, '%', digits[b>>4], digits[b&15])
}

// TrimBlanks narrows s[start:end] to leave out spaces, tabs and CRs at its ends.
func TrimBlanks(s string, start, end int) (int, int) {
	blank := func(b byte) bool { return b == ' ' || b == '\t' || b == '\r' }
	for start < end && blank(s[end-1]) {
		end--
	}
	for start < end && blank(s[start]) {
		start++
	}
	return start, end
}
