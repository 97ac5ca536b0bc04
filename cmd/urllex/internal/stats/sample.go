package stats

import (
	"math/bits"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
)

// Sample is what a worker gathers from one block. Its names are hashed, but not
// yet counted: approximate counts depend on the order, which must not depend on
// the number of workers.
type Sample struct {
	text  []byte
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

// Add notes some names that lie in a text, which needs [namehash.Padding] of capacity after it.
func (s *Sample) Add(topic Topic, src []byte, names []urllex.Span) {
	for _, span := range names {
		name := src[span.Start:min(span.End, span.Start+LongestName)]
		s.AddHashed(topic, name, namehash.Of(name))
	}
}

// AddHashed is [Sample.Add] for one name of up to [LongestName] bytes, whose hash is known.
func (s *Sample) AddHashed(topic Topic, name []byte, hash uint64) {
	type half = [namehash.Padding / 2]byte
	start := len(s.text)
	if len(name) <= namehash.Padding && cap(s.text)-start >= namehash.Padding { // a copy of one length takes no branch
		from, to := name[:namehash.Padding], s.text[start:start+namehash.Padding]
		*(*half)(to) = half(from)
		*(*half)(to[len(half{}):]) = half(from[len(half{}):])
		s.text = s.text[:start+len(name)]
	} else {
		s.text = append(s.text, name...)
	}
	s.names[topic] = append(s.names[topic], hashedName{hash, uint32(start), uint32(len(s.text))})
}

// Size returns how many bytes the sample has gathered, and how many it holds for that.
func (s *Sample) Size() (used, held int) {
	const perName = 16
	used, held = len(s.text), cap(s.text)
	for _, names := range s.names {
		used += perName * len(names)
		held += perName * cap(names)
	}
	return used, held
}
