// Package hostset is the hash table behind package hostlist. It takes only keys:
// hosts in the one spelling that [AppendKey] gives.
//
// A host matches if it is a key, or if a key is what follows one of its dots. An
// address thus matches only itself, as no name ends in a number. Ranges of
// addresses are kept apart (ranges.go).
//
// A large table outgrows a core's cache, and a lookup would then mostly wait for
// memory. Two things spare that. A small filter turns most hosts away before the
// table is read (tail.go), and [Table.MatchAll] looks many hosts up at once, so
// that their waits overlap.
package hostset

import (
	"hash/maphash"
	"math"
	"math/bits"
	"net/netip"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
)

const (
	// MaxKey is the length of the longest name in the DNS.
	MaxKey = 253
	// maxBytes keeps a position in the keys within a slot, and within an int.
	maxBytes = math.MaxInt32
)

// AppendKey appends a host as a browser writes it, but with no final dot, and with
// an IPv4-mapped address as the IPv4 address that it reaches. It fails if a
// browser would refuse the host.
func AppendKey(dst []byte, host string) (key []byte, ok bool) {
	start := len(dst)
	dst, result := hosts.Append(dst, host)
	written := text.View(dst[start:])
	switch {
	case result.Kind.IsFault():
		return dst, false
	case strings.HasSuffix(written, "."):
		return dst[:len(dst)-1], true
	case strings.HasPrefix(written, "[::ffff:"):
		address, _ := netip.ParseAddr(written[1 : len(written)-1]) // it was written by netip
		if address.Is4In6() {
			return address.Unmap().AppendTo(dst[:start]), true
		}
	}
	return dst, true
}

// IsPlainName reports whether a host is a key as it stands, and a sound name:
// labels of small letters, digits, '-' and '_', of which the last is no number.
func IsPlainName(host string) bool {
	previous := byte('.')
	for _, b := range []byte(host) {
		if !isInName[b] || b == '.' && previous == '.' {
			return false
		}
		previous = b
	}
	return previous != '.' && !hosts.EndsInNumber(host)
}

var isInName = func() (table [256]bool) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyz0123456789-_.") {
		table[b] = true
	}
	return table
}()

// Table is a set of keys. Its zero value is empty.
type Table struct {
	// keys holds each key after a byte that gives its length.
	keys []byte
	// queued is how many keys are not yet in the slots. They start at queueStart.
	queued, queueStart int

	// slots is probed linearly, and is at most half full.
	slots []slot
	count int
	tails tailFilter
	// longest bounds the work on a host of very many labels.
	longest int

	ranges ranges
}

// slot holds a key's hash, and where its text starts. That is 0 in an empty slot.
type slot struct{ hash, start uint32 }

// seed differs in each run, so that no list can be made to collide.
var seed = maphash.MakeSeed()

func hashOf(key string) uint32 { return uint32(maphash.String(seed, key)) }

// Len returns the number of distinct keys and ranges.
func (t *Table) Len() int { return t.count + len(t.ranges.all) }

// Queue adds a key of 1 to [MaxKey] bytes, which counts from the next
// [Table.Index] on. It fails if the table is full.
func (t *Table) Queue(key string) (ok bool) {
	if len(t.keys) > maxBytes-1-len(key) {
		return false
	}
	if len(t.keys)+1+len(key) > cap(t.keys) { // append grows by less, and so leaves more garbage
		t.keys = append(make([]byte, 0, min(2*uint(len(t.keys))+1+MaxKey, maxBytes)), t.keys...)
	}
	t.keys = append(t.keys, byte(len(key)))
	t.keys = append(t.keys, key...)
	t.queued++
	t.longest = max(t.longest, len(key))
	return true
}

// Index takes in the queued keys. For many at once, the table grows only once.
func (t *Table) Index() {
	next := t.queueStart
	if most := t.count + t.queued; 2*most > len(t.slots) {
		size := 1 << bits.Len(uint(2*most-1))
		t.slots = make([]slot, size)
		t.tails = newTailFilter(size / 2)
		t.count = 0
		next = 0
	}
	var group [groupSize]probe
	for next < len(t.keys) {
		probes := group[:0]
		for len(probes) < groupSize && next < len(t.keys) {
			start := next + 1
			next = start + int(t.keys[next])
			probes = append(probes, probe{start: start, end: next})
			t.tails.add(text.View(t.keys), start, next)
		}
		t.fetch(text.View(t.keys), probes)
		for _, p := range probes {
			t.insert(p)
		}
	}
	t.queued = 0
	t.queueStart = len(t.keys)
}

func (t *Table) insert(p probe) {
	if s := t.find(text.View(t.keys[p.start:p.end]), p.hash); s.start == 0 {
		*s = slot{p.hash, uint32(p.start)}
		t.count++
	}
}

// find returns the slot of a key, or the empty one in which it belongs.
func (t *Table) find(key string, hash uint32) *slot {
	mask := uint32(len(t.slots) - 1)
	for i := hash; ; i++ {
		s := &t.slots[i&mask]
		if s.start == 0 || s.hash == hash && t.keyAt(s.start) == key {
			return s
		}
	}
}

func (t *Table) keyAt(start uint32) string {
	return text.View(t.keys[start:][:t.keys[start-1]])
}
