// Package stats sums up what a set of URLs holds, in bounded memory.
package stats

import (
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/suffix"
)

// Topic is a kind of name that is ranked.
type Topic uint8

// The topics.
const (
	Schemes Topic = iota
	Hosts
	Domains
	Routes
	Extensions
	QueryKeys
	// PlainHosts are hosts in lower-case ASCII, which also count for their domains.
	// They are counted first, so that each distinct one is split only once.
	PlainHosts
	topicCount
)

// LongestName is where a name is cut. It is that of the longest host in the DNS.
const LongestName = 253

// Stats counts the names and lengths of URLs.
type Stats struct {
	// ICANNOnly leaves the private rules of the Public Suffix List out of the domains of [PlainHosts].
	ICANNOnly bool

	counters [topicCount]Counter
	exact
}

// exact is what can be added up in any order.
type exact struct {
	// Most URLs have one of these schemes, which thus need no hash.
	http, https int64
	// Lengths are in buckets of up to 16 bytes, up to 32, and so on; the last is open.
	buckets            [9]int64
	count, totalLength int64
	shortest, longest  int
}

// Take counts a sample, and empties it.
func (s *Stats) Take(sample *Sample) {
	s.counters[PlainHosts].spill = s.addHost
	for topic := range sample.names {
		s.counters[topic].addAll(sample.names[topic], sample.text)
		sample.names[topic] = sample.names[topic][:0]
	}
	sample.text = sample.text[:0]
	s.add(&sample.exact)
	sample.exact = exact{}
}

func (s *Stats) addHost(host []byte, count int64) {
	s.counters[Hosts].addMany(host, count)
	if domain := suffix.Registered.Of(text.View(host), s.ICANNOnly); domain != "" {
		s.counters[Domains].addMany(text.As[[]byte](domain), count)
	}
}

func (e *exact) add(other *exact) {
	if e.count == 0 || other.count > 0 && other.shortest < e.shortest {
		e.shortest = other.shortest
	}
	e.longest = max(e.longest, other.longest)
	e.count += other.count
	e.totalLength += other.totalLength
	e.http += other.http
	e.https += other.https
	for i, count := range other.buckets {
		e.buckets[i] += count
	}
}

// top returns the n commonest names of a topic.
func (s *Stats) top(topic Topic, n int) []Count {
	top := s.counters[topic].Top(n)
	if topic != Schemes {
		return top
	}
	for _, apart := range []Count{{"http", s.http}, {"https", s.https}} {
		if apart.Count > 0 {
			top = append(top, apart)
		}
	}
	return Rank(top)[:min(n, len(top))]
}
