package secret

// In free text, a mark that closes what is around a URL ends its secret too. But what
// the URL itself has opened is not around it, and a '|' that it holds is its own:
//
//	(see https://a.example/b?token=c)       the secret is c
//	https://a.example/b|1(?token=c|d)       the secret is c|d)

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

// enclosure follows a view from its start, to say what is open at each secret.
type enclosure struct {
	taken int // how much of the view it has read
	here  markup.Surroundings

	// The rest is about the last URL that has started.
	start    urlStart
	url      markup.Extent
	hasQuery bool // or a fragment, or parameters
	// closedAt is the position of the mark that has closed it. It is 0 if there is none,
	// or if a query has followed and so shown that the URL went on.
	closedAt int
}

// urlStart says how certain it is that a URL has started.
type urlStart uint8

const (
	noURL     urlStart = iota
	afterName          // at a slash as in "a.example/b", or in "and/or"
	certainURL
)

// keepEnclosedStops makes the punctuation of each URL that fills its enclosure a part of it.
func (v *view) keepEnclosedStops() {
	if len(v.stops) == 0 {
		return
	}
	chars := v.text()
	for start := 0; start < len(chars); start++ {
		end := start
		switch {
		case start == 0 && v.before.FollowsQuote() && v.endsAtQuote && startsURL(chars):
			end = len(chars)
		case start > 0 && markup.IsMark(chars[start-1]) && startsURL(chars[start:]):
			end += markup.FilledLength(v.runeAt(start-2), markup.Char{Rune: v.runeAt(start - 1)}, chars[start:])
		}
		for ; start < end; start++ {
			if chars[start] != stopCode {
				continue
			}
			if _, isProse := slices.BinarySearch(v.stops, v.offsets[start]); isProse {
				v.chars[start] = blankCode
			}
		}
	}
}

// startsURL reports whether s starts with a path or a query, perhaps after a scheme or a host.
func startsURL(s string) bool {
	rest := strings.TrimLeft(s, alphanumerics+"+-.:")
	return strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "?")
}

// rewind lets a rule ask for what is open, from the word's start on.
func (v *view) rewind() { v.enclosure = enclosure{here: v.before} }

// openAt returns what is open around a secret at a position. It never goes back, so
// that a rule that asks at each of many secrets still takes linear time.
func (v *view) openAt(pos int) markup.Marks {
	v.needsSurroundings = true
	e := &v.enclosure
	for ; e.taken < pos; e.taken++ {
		v.followURL(e.taken)
		e.here.Take(markup.Char{Rune: v.runeAt(e.taken), IsByte: v.chars[e.taken] >= utf8.RuneSelf}, v.runeAt(e.taken+1))
	}
	// Any other key, as in "|/a|200|token=b|", more likely stands after the URL.
	if e.start != noURL && (e.hasQuery || v.runeAt(pos-1) == '/') {
		return e.here.Open() & e.url.Around
	}
	return e.here.Open()
}

// followURL takes in chars[i], for what it says of the URL in hand.
func (v *view) followURL(i int) {
	e, b := &v.enclosure, v.chars[i]
	if start := v.urlStartAt(i); start != noURL {
		e.start, e.url = start, markup.Extent{Around: e.here.Open()}
		e.hasQuery, e.closedAt = false, 0
	}
	e.hasQuery = e.hasQuery || b == '?' || b == '#' || b == ';'
	if b == '?' {
		e.closedAt = 0
	}
	if e.start == noURL || !markup.IsMark(b) {
		return
	}
	if e.closedAt == 0 && e.url.Closes(v.runeAt(i-1), v.runeAt(i), v.runeAt(i+1)) {
		e.closedAt = i
	}
	if b == '|' {
		e.url.Around &^= markup.Bar | markup.Link
	}
}

// urlStartAt reports whether chars[i] starts a URL that is not part of the one in hand.
func (v *view) urlStartAt(i int) urlStart {
	e, chars := &v.enclosure, v.text()
	isClosed := e.closedAt > 0
	isFree := e.start == noURL || isClosed
	switch {
	case strings.HasPrefix(chars[i:], "://"):
		scheme := i
		for scheme > 0 && markup.IsSchemeChar(rune(chars[scheme-1])) {
			scheme--
		}
		if isFree || !e.hasQuery && v.runeAt(scheme-1) != '/' {
			return certainURL
		}
	case chars[i] != '/' && chars[i] != '?':
	case i == 0 || !text.IsAlphanumeric(chars[i-1]):
		opens := strings.ContainsRune("='`([{>", v.runeAt(i-1)) && e.closedAt != i-1
		if e.start == noURL || opens && (isClosed || e.start == afterName && !e.hasQuery) {
			return certainURL
		}
	case e.start == noURL:
		return afterName
	}
	return noURL
}
