package secret

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
)

// rareBytes are those that make a built-in pattern rare, with their places.
var rareBytes = []struct {
	place int
	bytes string
}{{3, "_"}, {2, "Jz"}, {2, "_-"}, {2, ` "`}, {1, "mO"}}

// joinAlike makes one pattern of all that share such a byte. Their mixtures are rare
// too, which the vector search cannot tell when it groups patterns by itself.
func joinAlike(quads []search.Quad) []search.Quad {
	const mostChoices = 4
	for _, rare := range rareBytes {
		var joined search.Quad
		var others []search.Quad
		for _, q := range quads {
			if slices.Contains(q[:], "") || len(q[rare.place]) > mostChoices || !strings.ContainsAny(q[rare.place], rare.bytes) {
				others = append(others, q)
				continue
			}
			for place := range joined {
				joined[place] += q[place]
			}
		}
		if len(others) < len(quads) {
			quads = slices.Concat(others, []search.Quad{joined})
		}
	}
	return quads
}

// sieve drops the candidates that are only mixtures of the vector search's patterns.
// For each place and byte, it has a bit for each pattern that admits that byte there.
type sieve [len(search.Quad{})][256]uint64

func (s *sieve) fill(patterns []search.Quad) {
	for i, pattern := range patterns {
		bit := uint64(1) << (i % 64) // patterns that share one only admit more
		for place, admitted := range pattern {
			for _, b := range []byte(admitted) {
				s[place][b] |= bit
			}
			for b := 0; admitted == "" && b < len(s[place]); b++ {
				s[place][b] |= bit
			}
		}
	}
}

// admits reports whether some pattern may start a text.
func (s *sieve) admits(text string) bool {
	return len(text) < len(s) || s[0][text[0]]&s[1][text[1]]&s[2][text[2]]&s[3][text[3]] != 0
}
