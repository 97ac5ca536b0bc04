// Package secret finds the secrets of URLs in text. Package redact hides them.
// The rules stand apart from it so that the root package can keep secrets out of
// its messages without linking log/slog.
//
// Most text has no secret, so the work is done in steps of rising cost:
//
//	clue.go      a vector pass lists the '=' and '@', and each is judged where it lies
//	             (keyclue.go, keyfilter.go, loginclue.go and fixedclue.go)
//	direct.go    a plain login or value is read where it is written; or else
//	view.go      the key=value pair (pairs.go) or the word around one is decoded
//	the others   the rules for logins, values, paths and tokens read that view
//
// A view is a text with its escapes decoded to some depth: the first has undone
// JSON's and HTML's, and each deeper one a level of %HH too.
//
// A word is what lies between white space and '"'. Outside the few phrases of
// phrase.go no secret reaches across those, which is why valid JSON stays valid, and
// why a stream can be cut there.
package secret

import (
	"strings"
	"sync"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
)

// Range is the bytes from Start up to, but not including, End.
type Range struct{ Start, End int }

// Secret is where a secret lies, and why it is one.
type Secret struct {
	Range

	Kind Kind
	// Key is where its key lies, for a Value.
	Key Range
}

// Kind is the rule that found a secret.
type Kind uint8

// The kinds. Of two secrets that start together, the earlier kind names them.
const (
	Password Kind = iota
	User
	Value
	PathPart
	JWT
	Token
)

// Mask stands in for a secret. It may be followed by '-' and HashDigits hex digits.
const (
	Mask       = "REDACTED"
	HashDigits = 12
)

// maskWidth returns the length of the mask at the start of s, or 0.
func maskWidth(s string) int {
	const hashed = len(Mask) + 1 + HashDigits
	if !strings.HasPrefix(s, Mask) {
		return 0
	}
	if len(s) < hashed || s[len(Mask)] != '-' {
		return len(Mask)
	}
	for _, b := range []byte(s[len(Mask)+1 : hashed]) {
		if !text.IsDigit(b) && (b < 'a' || b > 'f') {
			return len(Mask)
		}
	}
	return hashed
}

// IsBreak reports whether b ends a word, whatever stands before it.
func IsBreak(b byte) bool { return b == ' ' || b == '"' || '\t' <= b && b <= '\r' }

// WordEnd returns the index of the first byte that ends a word, or len(s).
func WordEnd(s string) int { return inWord.Get().Skip(s, 0, search.Vector) }

var inWord = lazy.Table[search.Set]{Build: func() *search.Set {
	return search.NewSet(func(b byte) bool { return !IsBreak(b) })
}}

var searches = sync.Pool{New: func() any { return new(Search) }}

// maxPooledWord keeps one huge word from holding its memory for ever.
const maxPooledWord = 4 << 20

// Borrow returns a Search from a pool. Call [Search.Release] when done with it.
func (r *Rules) Borrow() *Search {
	s := searches.Get().(*Search)
	s.Reset(r)
	return s
}

// Release gives a borrowed Search back.
func (s *Search) Release() {
	if cap(s.views[0].chars) <= maxPooledWord {
		searches.Put(s)
	}
}

// Covers reports whether byte i of a URL, valid or not, is part of a secret by
// the default rules.
func Covers(url string, i int) (covers bool) {
	Default().EachInURL(url, Range{}, func(found Secret) { covers = covers || found.Start <= i && i < found.End })
	return covers
}
