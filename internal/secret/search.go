package secret

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/outline"
	"github.com/urllex/urllex/internal/secret/markup"
)

const (
	// maxDepth is how many levels of percent-encoding are looked through.
	maxDepth = 2
	// maxRounds bounds settle. Only a word that is built for it needs as many.
	maxRounds = 8
)

// Search finds the secrets of one text or URL. It keeps its buffers, and
// so stops allocating once they have grown.
type Search struct {
	rules *Rules
	// context is what surrounds the text at read, as it will be once it is redacted.
	context markup.Surroundings
	read    int
	// hasMore is set if the text's line goes on. Settled is then where a phrase that is cut starts.
	hasMore bool
	settled int

	views [1 + maxDepth]view
	word  []Secret // those of the word or pair in hand, from its start
	found []Secret // those of all the pairs of a word, from the text's start
	// blanked is the buffer of blankedOut.
	blanked []byte
	// quoted searches the URL that a phrase quotes.
	quoted *Search
}

// Reset makes s ready for a new text.
func (s *Search) Reset(rules *Rules) {
	s.rules, s.context, s.word = rules, markup.Surroundings{}, s.word[:0]
}

// Each visits the secrets of a text in order. None is empty, and no two touch.
func (s *Search) Each(text string, visit func(Secret)) {
	s.hasMore = false
	s.each(text, visit)
}

// EachSettled is [Search.Each] for a text that ends with a break, and whose line goes on.
// It stops before a phrase that the text may not have all of, and returns where.
func (s *Search) EachSettled(text string, visit func(Secret)) int {
	s.hasMore, s.settled = true, len(text)
	s.each(text, visit)
	return s.settled
}

func (s *Search) each(text string, visit func(Secret)) {
	s.read = 0
	c := clues{rules: s.rules, src: text, inText: true}
	last := len(text)
	if s.hasMore { // the clue of a phrase may be cut too, so the last word is read in any case
		last--
	}
	for next, done := c.next(), 0; done < len(text) && min(next.pos, last) < len(text); {
		pos := min(next.pos, last)
		word := Range{pos, pos + WordEnd(text[pos:])}
		for word.Start > done && !IsBreak(text[word.Start-1]) {
			word.Start--
		}
		if !s.hasMore || word.End < last {
			if after, ok := s.searchByClues(&c, word, next); ok {
				for _, secret := range s.found {
					s.report(text, secret, visit)
				}
				next = after
				continue
			}
		}
		// Escaped breaks, such as \n, may part this into more words.
		for done = s.searchWord(text, word.Start, visit); done < word.End; {
			done = s.searchWord(text, done, visit)
		}
		c.start(done)
		next = c.next()
	}
}

// searchByClues tries the two shortcuts on a word of a text, as [Search.searchPairs] does one.
func (s *Search) searchByClues(c *clues, word Range, first clue) (after clue, ok bool) {
	atFirst := *c
	s.found, after, ok = c.appendDirect(s.found[:0], word, first)
	if ok {
		return after, true
	}
	*c = atFirst
	return s.searchPairs(c, word, first)
}

// Continue lets the next call of Each go on from the text of the last, which
// must end with a word.
func (s *Search) Continue(text string) { s.context.Read(text, s.read, len(text)) }

// searchWord visits the secrets of the word at start and of a phrase that it opens, and
// returns where to go on.
func (s *Search) searchWord(text string, start int, visit func(Secret)) int {
	s.context.Read(text, s.read, start)
	s.read = start
	v := &s.views[0]
	v.isURL, v.before = false, s.context
	length, breakWidth := v.decode(text[start:])
	s.word = s.word[:0]
	isCut := s.knowUnquotedPort(text, Range{start, start + length})
	s.settle()
	// Only what follows the word's secrets may open a phrase, so that a second run sees the same.
	p := phraseReader{src: text, pos: start + length}
	first := Range{start, p.pos}
	if mask := bytes.LastIndexByte(v.chars, maskCode); mask >= 0 {
		first.Start += int(v.offsets[mask+1])
	}
	opensPhrase := s.readPhrase(&p, first)
	if (isCut || p.isCut) && s.hasMore {
		s.settled = start
		return len(text)
	}
	for _, secret := range s.word {
		s.report(text, secret.movedBy(start), visit)
	}
	if !opensPhrase {
		return start + length + breakWidth
	}
	for _, secret := range s.found {
		s.report(text, secret, visit)
	}
	return p.pos
}

func (s *Search) report(text string, secret Secret, visit func(Secret)) {
	visit(secret)
	// What a secret holds must not count as open, or a second run would read on differently.
	s.context.Read(text, s.read, secret.Start)
	s.context.Read(Mask, 0, len(Mask))
	s.read = secret.End
}

func (s Secret) movedBy(n int) Secret {
	s.Start, s.End = s.Start+n, s.End+n
	s.Key.Start, s.Key.End = s.Key.Start+n, s.Key.End+n
	return s
}

// EachInURL visits the secrets of text that is one URL, as [Search.InURL] gives them
// after [Search.Know] of a password, which may be empty.
func (r *Rules) EachInURL(url string, password Range, visit func(Secret)) {
	knowsPassword := password.Start < password.End
	block, candidates := r.blockKeys.Next(r.quads, url, 0, search.Vector)
	if candidates == 0 && !knowsPassword && !r.tailHasCandidate(url) { // most URLs end here
		return
	}
	c := clues{rules: r, src: url}
	c.take(block, candidates)
	first := c.next()
	if first.pos == len(url) && !knowsPassword {
		return
	}
	var room [directRoom]Secret
	found, ok := room[:0], false
	if first.pos < len(url) && len(url) <= maxWord {
		found, _, ok = c.appendDirect(found, Range{0, len(url)}, first)
	}
	if !ok || knowsPassword && !slices.Contains(found, Secret{Range: password, Kind: Password}) {
		s := r.Borrow()
		defer s.Release()
		s.Know(url, password)
		found = s.InURL(url, first.pos)
	}
	for _, secret := range found {
		visit(secret)
	}
}

// InURL returns the secrets of text that is one URL, valid or not, as Each would
// give them. They last until s is reset. No clue may lie before firstClue.
func (s *Search) InURL(url string, firstClue int) []Secret {
	if len(s.word) == 0 && len(url) <= maxWord {
		c := clues{rules: s.rules, src: url, searched: firstClue}
		if _, ok := s.searchPairs(&c, Range{0, len(url)}, c.next()); ok {
			return s.found
		}
		s.word = s.word[:0]
	}
	return s.inWholeURL(url)
}

func (s *Search) inWholeURL(url string) []Secret {
	hasAt := strings.Contains(url, "@")
	if hasAt {
		s.Know(url, outlinedPassword(url))
	}
	if len(url) > maxWord {
		return append(s.word[:0], Secret{Range: Range{0, len(url)}})
	}
	v := &s.views[0]
	v.isURL, v.before = true, markup.Surroundings{}
	v.decode(url)
	s.settle()
	// A secret may have held the '/' that ended the authority, and a second run would not see that.
	holdsSlash := func(secret Secret) bool { return strings.Contains(url[secret.Start:secret.End], "/") }
	if hasAt && slices.ContainsFunc(s.word, holdsSlash) {
		s.Know(url, outlinedPassword(s.blankedOut(url)))
		s.settle()
	}
	return s.word
}

// outlinedPassword returns where a lenient reader of one URL sees its password.
func outlinedPassword(url string) Range {
	start, end := outline.Password(url)
	if start >= end || hasQueryKey(url[:start]) || startsHostList(url[start:]) {
		return Range{}
	}
	if literal := literalEndAround(url, start-1); literal >= 0 {
		start = text.IndexFrom(url[:end], min(literal, end), ':') + 1
		if start >= end || hasQueryKey(url[:start]) || isPort(url[start:]) {
			return Range{}
		}
	}
	if isHostPortAndQuery(url, start) {
		return Range{}
	}
	return Range{start, end}
}

// isHostPortAndQuery reports whether a position is that of the port in "//a.example:80?to=".
// After a name that may be a user's, the same text may be a password.
func isHostPortAndQuery(url string, port int) bool {
	name := url[strings.LastIndexAny(url[:port], `/\@`)+1 : port-1]
	rest := url[port:]
	return !mayBeUser(name) && isPortAndKey(rest) && rest[portLength(rest)] == '?'
}

// blankedOut returns the word in hand with a letter for each byte of its secrets.
func (s *Search) blankedOut(word string) string {
	s.blanked = append(s.blanked[:0], word...)
	for _, secret := range s.word {
		for i := secret.Start; i < secret.End; i++ {
			s.blanked[i] = Mask[0]
		}
	}
	return text.View(s.blanked)
}

// Know notes a secret that only the caller can tell, for [Search.InURL].
func (s *Search) Know(url string, r Range) {
	r = Range{max(r.Start, 0), min(r.End, len(url))}
	if r.Start < r.End && !IsStandIn(url[r.Start:r.End]) {
		s.word = append(s.word, Secret{Range: r, Kind: Password})
	}
}

// settle finds the secrets of the word in views[0], and leaves a mask there for
// each. Hiding a '/' or '&' can change how the rest reads, so it applies the
// rules until they find nothing new. That is why redacting twice equals once.
func (s *Search) settle() {
	v := &s.views[0]
	settled := 0
	for round := range maxRounds + 1 {
		v.keepEnclosedStops()
		s.applyRules(v)
		s.findPythonItems(v)
		for depth := 1; depth <= maxDepth && s.views[depth].deepen(&s.views[depth-1]); depth++ {
			s.applyRules(&s.views[depth])
		}
		if len(s.word) == settled {
			return
		}
		if round == maxRounds {
			s.word[0].End = int(v.offsets[len(v.chars)])
		}
		s.merge()
		settled = len(s.word)
		v.collapse(s.word)
	}
}

func (s *Search) applyRules(v *view) {
	s.findLogins(v)
	s.findValues(v)
	s.findPathParts(v)
	s.findJWTs(v)
	s.findTokens(v)
}

// hide notes chars[start:end] of a view as a secret, unless it is empty or only
// a mask or a placeholder. It reports whether it did.
func (s *Search) hide(v *view, start, end int, kind Kind) bool {
	if start >= end || end == start+1 && v.chars[start] == maskCode {
		return false
	}
	if (kind == Password || kind == Value) && isPlaceholder(v.text()[start:end]) {
		return false
	}
	s.word = append(s.word, Secret{Range: v.inWord(start, end), Kind: kind})
	return true
}

// merge puts the word's secrets in order, and joins those that overlap or touch.
func (s *Search) merge() {
	slices.SortFunc(s.word, func(a, b Secret) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Kind, b.Kind))
	})
	merged := s.word[:1]
	for _, secret := range s.word[1:] {
		last := &merged[len(merged)-1]
		if secret.Start <= last.End {
			last.End = max(last.End, secret.End)
			continue
		}
		if secret.Key.Start < last.End {
			secret.Key = Range{} // a report of the key would show a secret
		}
		merged = append(merged, secret)
	}
	s.word = merged
}
