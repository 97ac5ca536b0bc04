package stats

import (
	"math/bits"
	"slices"
)

// Sample is what a worker gathers from one block. Its names are hashed, but not
// yet counted: approximate counts depend on the order, which must not depend on
// the number of workers.
type Sample struct {
	// Text holds the names. One may be the end of another, as a domain is of its host.
	Text  []byte
	names [topicCount][]hashedName
	exact
}

type hashedName struct {
	hash       uint64
	start, end uint32
}

// AddLength notes the length of a URL.
func (s *Sample) AddLength(length int) {
	if s.count == 0 || length < s.shortest {
		s.shortest = length
	}
	s.longest = max(s.longest, length)
	s.count++
	s.totalLength += int64(length)
	bucket := bits.Len(uint(max(length-1, 0)) / 16)
	s.buckets[min(bucket, len(s.buckets)-1)]++
}

// AddWebScheme notes a scheme if it is http or https, and reports whether it is.
func (s *Sample) AddWebScheme(name string) bool {
	// Lists mix the two, so there is no branch on which it is.
	isSecure := len(name) - len("http")
	if uint(isSecure) > 1 || name[:len("http")] != "http" || name[len(name)-1] != "ps"[isSecure] {
		return false
	}
	s.https += int64(isSecure)
	s.http += int64(1 - isSecure)
	return true
}

// Copy appends a name to Text, and returns where it starts. It may read the name's
// spare capacity, as a copy of one length takes no branch.
func (s *Sample) Copy(name []byte) (start int) {
	start = len(s.Text)
	if len(name) > pieceBytes || cap(name) < pieceBytes || cap(s.Text)-start < pieceBytes {
		s.Text = append(s.Text, name...)
		return start
	}
	content := piece(name[:pieceBytes])
	*(*piece)(s.Text[start : start+pieceBytes]) = content
	s.Text = s.Text[:start+len(name)]
	return start
}

// Hash returns what stands for the name that is the end of Text, from a position on.
func (s *Sample) Hash(start int) uint64 {
	if cap(s.Text)-len(s.Text) < pieceBytes {
		s.Text = slices.Grow(s.Text, pieceBytes)
	}
	return hashOf(s.Text[start:])
}

// Add notes the name that is the end of Text, from a position on, unless that is empty.
func (s *Sample) Add(topic Topic, start int) {
	if start < len(s.Text) {
		s.AddHashed(topic, start, s.Hash(start))
	}
}

// AddHashed is [Sample.Add] for a name that is not empty, and whose [Sample.Hash] is known.
func (s *Sample) AddHashed(topic Topic, start int, hash uint64) {
	s.names[topic] = append(s.names[topic], hashedName{hash, uint32(start), uint32(len(s.Text))})
}

// Size returns how many bytes the sample has gathered, and how many it holds for that.
func (s *Sample) Size() (used, held int) {
	const perName = 16
	used, held = len(s.Text), cap(s.Text)
	for _, names := range s.names {
		used += perName * len(names)
		held += perName * cap(names)
	}
	return used, held
}
