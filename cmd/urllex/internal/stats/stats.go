// Package stats sums up what a set of URLs holds, in bounded memory.
package stats

import "math/bits"

// Stats counts the schemes, hosts, domains and lengths of valid URLs.
type Stats struct {
	Schemes, Hosts, Domains Counter

	// Lengths are in buckets of up to 16 bytes, up to 32, and so on; the last is open.
	buckets            [9]int64
	count, totalLength int64
	shortest, longest  int
}

// AddLength counts the length of a URL.
func (s *Stats) AddLength(length int) {
	if s.count == 0 || length < s.shortest {
		s.shortest = length
	}
	s.longest = max(s.longest, length)
	s.count++
	s.totalLength += int64(length)
	bucket := bits.Len(uint(max(length-1, 0)) / 16)
	s.buckets[min(bucket, len(s.buckets)-1)]++
}
