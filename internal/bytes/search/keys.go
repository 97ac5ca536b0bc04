package search

// A query has many keys, and few hold one of some names. Here one step clears those of a
// whole block. It drops the separators, and looks for the names as [Quads] would. An
// addition then carries each hit to the end of its key:
//
//	text      &utm_id=7&api_k-ey=8&q=9
//	in a key  .111111.1.11111111.1.1.1
//	hits      .............1..........      the name "key"
//	cleared   .......1..............1.

import (
	"math"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// The symbols of a key's bytes. Those of the letters come first.
const (
	keyDigit = 26 + iota
	keyStop
	keySeparator

	// keyPlaces is how many letters of a name are looked for.
	keyPlaces = 4
)

// Keys tells the keys that cannot hold any of some names.
type Keys struct {
	symbols [128]uint8 // of ASCII; any other byte is a separator
	// buckets has for each place and symbol a bit for each bucket of names that admits it.
	buckets [keyPlaces][QuadBlock]uint8
	// ahead has the shuffles that move a vector down by one, two and three bytes.
	ahead [keyPlaces - 1][QuadBlock]uint8
}

// NewKeys returns a search for ASCII names, in any case and without their dashes. A key
// is made of letters, digits, separators and bytes from 0x80 up. No separator is '%' or '\'.
func NewKeys(names []string, separators string) *Keys {
	k := &Keys{}
	for i := range k.symbols {
		switch b := byte(i); {
		case text.IsLetter(b):
			k.symbols[b] = text.Lower(b) - 'a'
		case text.IsDigit(b):
			k.symbols[b] = keyDigit
		case strings.IndexByte(separators, b) >= 0:
			k.symbols[b] = keySeparator
		default:
			k.symbols[b] = keyStop
		}
	}
	for distance := range k.ahead {
		for i := range QuadBlock {
			k.ahead[distance][i] = uint8(i + distance + 1)
		}
	}
	for i, parts := range groupParts(nameParts(names)) {
		for _, part := range parts {
			for place := range k.buckets {
				for symbol := range uint8(keySeparator) {
					if place >= len(part) || k.symbols[part[place]] == symbol {
						k.buckets[place][symbol] |= 1 << i
					}
				}
			}
		}
	}
	return k
}

// groupParts joins the two groups whose mixtures add least, until each has a bucket.
func groupParts(parts []string) [][]string {
	const buckets = 8
	groups := slices.Collect(slices.Chunk(parts, 1))
	for len(groups) > buckets {
		first, second, leastGrowth := 0, 0, math.MaxInt
		alone := make([]int, len(groups))
		for i, a := range groups {
			alone[i] = commonness(a, nil)
			for j, b := range groups[:i] {
				if growth := commonness(a, b) - alone[i] - alone[j]; growth < leastGrowth {
					first, second, leastGrowth = j, i, growth
				}
			}
		}
		groups[first] = slices.Concat(groups[first], groups[second])
		groups = slices.Delete(groups, second, second+1)
	}
	return groups
}

// commonness is in proportion to how often a bucket with two groups of parts admits a key's letters.
func commonness(a, b []string) int {
	const anyLetter = 600 // about the sum of their frequencies
	product := 1
	for place := range keyPlaces {
		var seen uint32
		sum := 0
		for _, group := range [...][]string{a, b} {
			for _, part := range group {
				if place >= len(part) {
					sum = anyLetter
				} else if bit := uint32(1) << (part[place] % 32); seen&bit == 0 {
					seen |= bit
					sum += frequency[part[place]]
				}
			}
		}
		product *= min(sum, anyLetter) / 4
	}
	return product
}

// nameParts returns a few short strings, of which each name holds one.
func nameParts(names []string) (parts []string) {
	for _, name := range slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return len(a) - len(b) }) {
		letters := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", ""), "-", "")
		if !slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(letters, part) }) {
			parts = append(parts, letters[:min(len(letters), keyPlaces)])
		}
	}
	return parts
}

// Next is [Quads.Next], but may leave out a '=' or %3D whose key holds no name. Such a key
// follows neither a backslash nor a '%', but that of a %3D may follow %26 or %3A to %3F.
// Without AVX-512, or if k is nil, it leaves out nothing.
func (k *Keys) Next(q *Quads, src string, from int, vector bool) (block int, candidates uint64) {
	if !vector || !wide || k == nil {
		return q.Next(src, from, vector)
	}
	for len(src)-QuadTail-from > maxVectorBytes {
		from, candidates = skipClearedKeys(src[:from+maxVectorBytes+QuadTail], from, q, k)
		if candidates != 0 {
			return from, candidates
		}
	}
	if from >= len(src)-QuadTail {
		return from, 0
	}
	return skipClearedKeys(src, from, q, k)
}
