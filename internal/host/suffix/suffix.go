// Package suffix splits a domain name by the Public Suffix List.
//
//	www.shop.example.co.uk
//	└──┬───┘ └──┬──┘ └─┬─┘
//	subdomain   │    public suffix
//	            └ with the suffix, the registered domain
//
// A name is read from its end, and each ending ("uk", "co.uk") is looked up in a
// hash table, until no longer one is listed. Most names need not even that: a
// filter shows that no rule has their last two labels, so the suffix is the last.
// The table is generated, and is read where it lies in the binary, so it costs no
// time at start-up. "make suffixes" renews it.
package suffix

import (
	_ "embed"
	"math/bits"

	"github.com/urllex/urllex/internal/bytes/text"
)

// rules is the list, one rule a line and in xn-- form. Its head has its date and licence.
//
//go:embed rules.txt
var rules string

// index is what [BuildIndex] makes of rules.
//
//go:embed index.bin
var index string

// split returns where the registered domain and the public suffix start in a name
// that is in lower-case ASCII, and starts with no dot. If no label stands before the
// suffix, registered is len(name). With icannOnly, the list's private rules do not count.
func split(name string, icannOnly bool) (registered, public int) {
	if len(name) < 8 {
		return walk(name, icannOnly)
	}
	word := text.Word(name[len(name)-8:])
	others := uint(bits.Len64(dotsIn(word)))
	if others == 0 || others == 64 { // the last label is long, or empty
		return walk(name, icannOnly)
	}
	public = len(name) - 8 + int(others/8)
	topHash := extendHash(0, word>>(others%64)<<(others%64))
	registered, tail := lastLabel(name, public-1)
	if registered == public-1 || mayBeListed(extendHash(topHash, tail)) || mayBeListed(extendHash(topHash, anyLabel)) {
		return walk(name, icannOnly)
	}
	return registered, public
}

// walk is split for any name. It looks up one ending after another.
func walk(name string, icannOnly bool) (registered, public int) {
	section := uint(0)
	if icannOnly {
		section = icannShift
	}
	registered, public = len(name), len(name)
	parent := wildcard | hasLonger // a top-level label is a suffix, listed or not
	hash := uint64(0)
	for end := len(name); end > 0; {
		start, tail := lastLabel(name, end)
		if start == end {
			break
		}
		if public == end+1 {
			registered = start
		}
		if parent&hasLonger == 0 {
			break
		}
		hash = extendHash(hash, tail)
		var own facts
		if mayBeListed(hash) {
			own = lookUp(name[start:], hash) >> section
		}
		if own&exception != 0 {
			return start, end + 1
		}
		if own&listed|parent&wildcard != 0 {
			registered, public = len(name), start
		} else if own&hasLonger == 0 {
			break
		}
		parent = own
		end = start - 1
	}
	return registered, public
}

// lastLabel returns where the last label of name[:end] starts, and up to eight of
// its last bytes. It tests those at once, as a loop would end unpredictably.
func lastLabel(name string, end int) (start int, tail uint64) {
	// Before the name's start, word has zeros.
	var word uint64
	if len(name) >= 8 {
		from := max(end-8, 0)
		word = text.Word(name[from:from+8]) << (uint(from+8-end) * 8 % 64)
	} else {
		for i := range end {
			word = word>>8 | uint64(name[i])<<56
		}
	}
	if dots := dotsIn(word); dots != 0 {
		others := uint(bits.Len64(dots)) // the bits up to the end of the last dot
		return end - 8 + int(others/8), word &^ (1<<others - 1)
	}
	for end -= 8; end > 0; end -= 8 {
		from := max(end-8, 0) // this may overlap bytes that have no dot
		if dots := dotsIn(text.Word(name[from : from+8])); dots != 0 {
			return from + bits.Len64(dots)/8, word
		}
	}
	return 0, word
}

// dotsIn sets the top bit of each byte that is a dot. All must be ASCII.
func dotsIn(word uint64) uint64 {
	const dots, low7 = 0x2e2e2e2e2e2e2e2e, 0x7f7f7f7f7f7f7f7f
	return ^((word ^ dots) + low7) &^ low7
}
