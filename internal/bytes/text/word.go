package text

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
