// Package stats sums up what a set of URLs holds, in bounded memory.
package stats

import (
	"encoding/binary"
	"math/bits"

	"github.com/urllex/urllex/internal/render"
	"github.com/urllex/urllex/internal/text"
)

// maxName is the length of the longest name in the DNS. Longer ones are cut.
const maxName = 253

// Stats counts the schemes, hosts, domains and lengths of valid URLs.
type Stats struct {
	Schemes, Hosts, Domains Counter

	// Lengths are in buckets of up to 16 bytes, up to 32, and so on; the last is open.
	buckets            [9]int64
	count, totalLength int64
	shortest, longest  int
}

// AppendSample appends what Stats needs of a valid URL. Samples are made in
// parallel and counted in order, so that approximate counts do not depend on
// the number of jobs.
func AppendSample(dst []byte, v *render.View) []byte {
	u := v.URL()
	dst = binary.AppendUvarint(dst, uint64(len(u.Source())))
	dst = appendName(dst, v.Show(u.Scheme()))
	dst = appendName(dst, v.Show(u.Host()))
	return appendName(dst, v.RegisteredDomain())
}

func appendName(dst, name []byte) []byte {
	name = name[:min(len(name), maxName)]
	return text.AppendLower(append(dst, byte(len(name))), text.View(name))
}

// Write counts whole samples. It never fails.
func (s *Stats) Write(samples []byte) (int, error) {
	for rest := samples; len(rest) > 0; {
		length, n := binary.Uvarint(rest)
		s.addLength(int(length))
		rest = rest[n:]
		for _, counter := range [...]*Counter{&s.Schemes, &s.Hosts, &s.Domains} {
			end := 1 + int(rest[0])
			if end > 1 {
				counter.Add(rest[1:end])
			}
			rest = rest[end:]
		}
	}
	return len(samples), nil
}

func (s *Stats) addLength(length int) {
	if s.count == 0 || length < s.shortest {
		s.shortest = length
	}
	s.count, s.totalLength, s.longest = s.count+1, s.totalLength+int64(length), max(s.longest, length)
	s.buckets[min(bits.Len(uint(max(length-1, 0))>>4), len(s.buckets)-1)]++
}
