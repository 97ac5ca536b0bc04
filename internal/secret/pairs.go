package secret

// A long URL with a secret has it in one of many pairs. Only a login, or a value in
// a list of properties, reaches across a '&'. So where a word has neither, it is
// enough to decode the pairs that have a clue:
//
//	https://a.example/b?next=%2Fc%3Fd&sig=3f9a&size=2
//	                                 ^^^^^^^^^^
//
// This is a shortcut, which gives up on all that could make the pair read otherwise
// in its word. A test holds it to searching the whole word.

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/secret/markup"
)

// searchPairs adds the secrets of a word to s.found, given its first clue. It returns
// the first clue after the word, and false if it gave up.
func (s *Search) searchPairs(c *clues, word Range, first clue) (after clue, ok bool) {
	s.found = s.found[:0]
	if s.rules.keepsOnly { // that depends on whether the word has had a '?'
		return after, false
	}
	searched := word.Start
	for after = first; after.pos < word.End; after = c.next() {
		if after.needsWord {
			return after, false
		}
		if after.pos < searched {
			continue
		}
		start := searched + max(strings.LastIndexByte(c.src[searched:after.pos], '&'), 0)
		searched = word.End
		if n := strings.IndexByte(c.src[after.pos:word.End], '&'); n >= 0 {
			searched = after.pos + n
		}
		if !s.searchPair(c.src[:word.End], Range{start, searched}, c.inText) {
			return after, false
		}
	}
	return after, true
}

// searchPair takes the pair with the '&' on each side of it.
func (s *Search) searchPair(src string, pair Range, inText bool) (ok bool) {
	if !standsAlone(src[pair.Start:pair.End]) || markup.At(src, pair.End).IsEntity {
		return false
	}
	v := &s.views[0]
	v.isURL, v.before = !inText, markup.Surroundings{}
	v.decode(src[pair.Start:min(pair.End+len("&"), len(src))])
	s.word = s.word[:0]
	for i := range s.views {
		s.views[i].needsSurroundings = false
	}
	s.settle()
	for _, secret := range s.word {
		s.found = append(s.found, secret.movedBy(pair.Start))
	}
	return !s.views[0].needsSurroundings && !s.views[1].needsSurroundings && !s.views[2].needsSurroundings
}

var plainInPair = lazy.Table[search.Set]{Build: func() *search.Set {
	return search.NewSet(func(b byte) bool { return b > ' ' && b <= '~' && b != ';' && b != '\\' })
}}

// standsAlone reports whether a pair has no escape but in percent, and no ';' in any spelling.
func standsAlone(pair string) bool {
	if plainInPair.Get().Skip(pair, 0, search.Vector) < len(pair) {
		return false
	}
	return !escapesAny(pair, func(b byte) bool { return b == ';' })
}
