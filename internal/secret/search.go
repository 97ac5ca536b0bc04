package secret

import (
	"cmp"
	"slices"
	"strings"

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

	views [1 + maxDepth]view
	word  []Secret // those of the word or pair in hand, from its start
	found []Secret // those of all the pairs of a word, from the text's start
}

// Reset makes s ready for a new text.
func (s *Search) Reset(rules *Rules) {
	s.rules, s.context, s.word = rules, markup.Surroundings{}, s.word[:0]
}

// Each visits the secrets of a text in order. None is empty, and no two touch.
func (s *Search) Each(text string, visit func(Secret)) {
	s.read = 0
	c := clues{rules: s.rules, src: text, inText: true}
	for next := c.next(); next.pos < len(text); {
		word := Range{next.pos, next.pos + WordEnd(text[next.pos:])}
		for word.Start > 0 && !IsBreak(text[word.Start-1]) {
			word.Start--
		}
		after, ok := s.searchPairs(&c, word, next)
		if ok {
			for _, secret := range s.found {
				s.report(text, secret, visit)
			}
			next = after
			continue
		}
		// Escaped breaks, such as \n, may part this into more words.
		for pos := word.Start; pos < word.End; {
			pos = s.searchWord(text, pos, visit)
		}
		c.start(word.End)
		next = c.next()
	}
}

// Continue lets the next call of Each go on from the text of the last, which
// must end with a word.
func (s *Search) Continue(text string) { s.context.Read(text, s.read, len(text)) }

// searchWord visits the secrets of the word at start, and returns where the next word starts.
func (s *Search) searchWord(text string, start int, visit func(Secret)) int {
	s.context.Read(text, s.read, start)
	s.read = start
	v := &s.views[0]
	v.isURL, v.before = false, s.context
	length, breakWidth := v.decode(text[start:])
	s.word = s.word[:0]
	s.settle()
	for _, secret := range s.word {
		s.report(text, secret.movedBy(start), visit)
	}
	return start + length + breakWidth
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
	if strings.Contains(url, "@") {
		start, end := outline.Password(url)
		if !hasQueryKey(url[:start]) {
			s.Know(url, Range{start, end})
		}
	}
	if len(url) > maxWord {
		return append(s.word[:0], Secret{Range: Range{0, len(url)}})
	}
	v := &s.views[0]
	v.isURL, v.before = true, markup.Surroundings{}
	v.decode(url)
	s.settle()
	return s.word
}

// Know notes a secret that only the caller can tell, for [Search.InURL].
func (s *Search) Know(url string, r Range) {
	r = Range{max(r.Start, 0), min(r.End, len(url))}
	if r.Start < r.End && maskWidth(url[r.Start:r.End]) != r.End-r.Start {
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
		s.applyRules(v)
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
// a mask. It reports whether it did.
func (s *Search) hide(v *view, start, end int, kind Kind) bool {
	if start >= end || end == start+1 && v.chars[start] == maskCode {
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
