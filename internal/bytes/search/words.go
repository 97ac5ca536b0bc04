package search

// WordsBytes is how many bytes [Set.Words] looks at.
const WordsBytes = 2 * wordBytes

// Words is [Set.Bits] for the start of one record, whose first two words it returns.
func (s *Set) Words(src string, vector bool) (low, high uint64) {
	if vector && len(src) >= window {
		return memberWords(src, s)
	}
	var room [2]uint64
	s.Bits(room[:0], src[:min(len(src), WordsBytes)], vector)
	return room[0], room[1]
}
