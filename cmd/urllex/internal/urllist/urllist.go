// Package urllist matches URLs against a list of single URLs and of prefixes, such as
// a list of pages that must be taken down.
//
// Both sides are compared by a key. That is the URL as a browser writes it, less its
// scheme, login, fragment and default port:
//
//	HTTP://me@A.example.:80/a/../b c?id=1#top    a.example/b%20c?id=1
//
// Ten million URLs are a gigabyte of text, so a single URL is held only as 96 bits of
// a hash that is seeded at random. No listed URL is ever missed. Another URL matches
// one of n entries with odds of n in 2⁹⁶. Prefixes are held as text.
package urllist

import (
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Builder collects the entries of a [Set].
type Builder struct {
	exact *seen.Set
	// pending are added to exact together, so that they wait for memory together.
	pending  []seen.Hash
	prefixes []string
}

// NewBuilder returns a builder with no entries.
func NewBuilder() *Builder { return &Builder{exact: seen.NewSet()} }

func (b *Builder) addExact(key string) {
	const mostPending = 128
	b.pending = append(b.pending, seen.HashOf(text.As[[]byte](key)))
	if len(b.pending) == mostPending {
		b.flush()
	}
}

func (b *Builder) flush() {
	b.exact.Prefetch(b.pending)
	for _, h := range b.pending {
		b.exact.Add(h)
	}
	b.pending = b.pending[:0]
}

// Build returns the set of all entries. The builder must not be used afterwards.
func (b *Builder) Build() *Set {
	b.flush()
	return &Set{exact: b.exact.Index(), prefixes: newPrefixIndex(b.prefixes)}
}

// Set is a set of URLs and prefixes. Any number of goroutines may use it.
type Set struct {
	exact    *seen.Index
	prefixes *prefixIndex // nil if there are none
}

// MatchAll sets matched[i] to whether an entry matches keys[i], which is from a [Keyer].
func (s *Set) MatchAll(matched []bool, keys []string) {
	s.exact.HasAll(matched, keys)
	if s.prefixes == nil {
		return
	}
	for i, key := range keys {
		matched[i] = matched[i] || s.prefixes.match(key)
	}
}
