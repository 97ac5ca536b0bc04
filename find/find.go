// Package find locates URLs in text such as logs, JSON and prose.
//
// A vector search first finds where a URL starts and ends, and a grammar then gives its
// verdict and tokens. So a URL is never cut short to fit the grammar, and invalid
// candidates are reported too. docs/text.md has the rules for brackets, quotes,
// punctuation, markup and escapes.
package find

import (
	"cmp"
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/internal/secret/markup"
)

// DefaultMaxLength is the length of the longest URL that a zero [Finder] judges.
const DefaultMaxLength = 1 << 20

// Finder finds URLs in text. Its zero value is ready to use, and a nil pointer acts as a
// new Finder. It reuses a buffer, so it can run only one search at a time, and it stops
// allocating once the buffer has grown.
type Finder struct {
	// Grammar judges the URLs. Nil means [urllex.Lenient].
	Grammar *urllex.Grammar
	// MaxLength limits the length of a URL as it stands in the text. A longer URL is rejected
	// without a scan. Zero or less means [DefaultMaxLength].
	MaxLength int
	// If DefaultScheme is set, such as to "https", the Finder also finds links that start with
	// "www.". Their Value starts with this scheme and "://", which the text does not hold.
	DefaultScheme string

	match    Match
	buf      []byte
	secrets  passageSecrets
	searches uint64 // how many it has begun
}

// Match is a candidate URL, valid or not. The search overwrites it with the next match.
type Match struct {
	// Start and End are the URL's position in the text.
	Start, End int64
	// Value is the URL with its escapes decoded, or empty if it is TooLong.
	Value []byte
	// Tokens has the verdict, and offsets into Value.
	Tokens urllex.Tokens
	// TooLong is set if the URL is longer than the Finder's MaxLength.
	TooLong bool
	// Embedded is set if the surrounding text could make part of the URL a secret. That is so
	// if the URL touches something other than white space or a '"', or if it holds an escape
	// or a mark such as a bracket. See [Match.AppendSecrets].
	Embedded bool

	place place // only if it is Embedded
}

// URL returns Value together with Tokens.
func (m *Match) URL() urllex.URL[[]byte] { return urllex.NewURL(m.Value, &m.Tokens) }

// All yields the URLs of src in order, in linear time.
func (f *Finder) All(src []byte) iter.Seq[*Match] {
	return func(yield func(*Match) bool) { f.each(text.View(src), src, yield) }
}

// AllString is like [Finder.All], but takes a string.
func (f *Finder) AllString(src string) iter.Seq[*Match] {
	return func(yield func(*Match) bool) { f.each(src, nil, yield) }
}

func (f *Finder) each(src string, asBytes []byte, yield func(*Match) bool) {
	if f == nil {
		f = new(Finder)
	}
	s := f.newCursor()
	for s.next(src, len(src), true) {
		m := f.judge(&s, src, asBytes)
		if !yield(m) {
			return
		}
	}
}

func (f *Finder) grammar() *urllex.Grammar { return cmp.Or(f.Grammar, urllex.Lenient) }

func (f *Finder) newCursor() cursor {
	maxLength := DefaultMaxLength
	if f.MaxLength > 0 {
		maxLength = min(f.MaxLength, urllex.MaxLength/4)
	}
	f.searches++
	return cursor{search: f.searches, maxLength: maxLength, vector: f.grammar().Kernel() != "generic", findsWWW: f.DefaultScheme != ""}
}

// judge fills in the match for the URL that s has found. The value is a slice of
// asBytes, if there are such and the URL has no escapes.
func (f *Finder) judge(s *cursor, src string, asBytes []byte) *Match {
	m := &f.match
	inHTML := false
	m.Start, m.End, m.TooLong = int64(s.start), int64(s.end), s.tooLong()
	f.buf = f.buf[:0]
	if s.lacksScheme {
		f.buf = append(append(f.buf, strings.TrimRight(f.DefaultScheme, ":/")...), "://"...)
	}
	added := len(f.buf)
	switch {
	case m.TooLong:
		m.Value, m.Tokens, m.Embedded = nil, urllex.Tokens{}, false
		return m
	case s.escaped:
		inHTML = s.hasAmpersand && s.isInHTML(src)
		f.buf = appendUnescaped(f.buf, src[s.start:s.end], inHTML)
		m.Value = f.buf
	case asBytes == nil || s.lacksScheme:
		f.buf = append(f.buf, src[s.start:s.end]...)
		m.Value = f.buf
	default:
		m.Value = asBytes[s.start:s.end:s.end]
	}
	f.grammar().Scan(&m.Tokens, m.Value)
	m.Embedded = s.escaped || s.marked || s.start > 0 && !secret.IsBreak(src[s.start-1]) || s.end < len(src) && !secret.IsBreak(src[s.end])
	m.Embedded = m.Embedded || mayFollowParse(src[:s.start])
	if m.Embedded {
		m.place = place{src: src, start: s.start, end: s.end, added: added, inHTML: inHTML, escaped: s.escaped, secrets: &f.secrets, search: s.search}
	}
	return m
}

// valueChar decodes the character at url[i] as it goes into a Value.
func valueChar(url string, i int, inHTML bool) markup.Char {
	c := markup.At(url, i)
	if c.Rune == '&' && !inHTML {
		return markup.AtOutsideHTML(url, i)
	}
	return c
}

func appendUnescaped(dst []byte, url string, inHTML bool) []byte {
	for pos := 0; pos < len(url); {
		if url[pos] != '\\' && url[pos] != '&' {
			dst = append(dst, url[pos])
			pos++
			continue
		}
		c := valueChar(url, pos, inHTML)
		dst = c.AppendTo(dst)
		pos += c.Width
	}
	return dst
}
