// Package find locates URLs in text such as logs, JSON and prose.
//
// A URL is delimited first and judged second: a vector search finds where it
// starts and ends, and a grammar then gives its verdict and tokens. So it is
// never cut short to fit the grammar, and invalid candidates are reported too.
// docs/text.md has the rules for brackets, quotes, punctuation and escapes.
package find

import (
	"cmp"
	"iter"
	"unicode/utf8"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/redact"
)

// DefaultMaxLength is the length of the longest URL that a zero [Finder] judges.
const DefaultMaxLength = 1 << 20

// Finder finds URLs. Its zero value is ready to use, and a nil pointer acts as a
// new one. It reuses a buffer, so it serves one search at a time and stops
// allocating once that has grown.
type Finder struct {
	// Grammar judges the URLs. Nil means [urllex.Lenient].
	Grammar *urllex.Grammar
	// MaxLength is the length in the text above which a URL is rejected unread.
	// Zero or less means [DefaultMaxLength].
	MaxLength int

	match Match
	buf   []byte
}

// Match is a candidate URL, valid or not. The next one overwrites it.
type Match struct {
	// Start and End are where it lies in the text.
	Start, End int64
	// Value is the URL with its JSON escapes decoded, or empty if it is TooLong.
	Value []byte
	// Tokens has the verdict, and offsets into Value.
	Tokens urllex.Tokens
	// TooLong is set if it is over the Finder's MaxLength.
	TooLong bool
	// Embedded is set if it touches text other than white space or a '"'. That
	// text can make part of it a secret: see [Match.AppendSecrets].
	Embedded bool

	before, after string // views of the text
	word          []byte
}

// contextSize is how much of the text on each side of a URL is searched for secrets.
const contextSize = 256

// AppendSecrets appends where the secrets of Value lie. It reads the text around
// the URL too: in "ftp://u:p)w@h", the URL ends in the middle of a password.
func (m *Match) AppendSecrets(dst []redact.Range, r *redact.Redactor) []redact.Range {
	if !m.Embedded {
		return r.AppendURLRanges(dst, text.View(m.Value))
	}
	m.word = append(append(append(m.word[:0], m.before...), m.Value...), m.after...)
	all := r.AppendRanges(dst, text.View(m.word))
	inside := all[:len(dst)]
	for _, secret := range all[len(dst):] {
		start := max(secret.Start-len(m.before), 0)
		end := min(secret.End-len(m.before), len(m.Value))
		if start < end {
			inside = append(inside, redact.Range{Start: start, End: end})
		}
	}
	return inside
}

// URL returns Value together with Tokens.
func (m *Match) URL() urllex.URL[[]byte] { return urllex.NewURL(m.Value, &m.Tokens) }

// All yields the URLs of src in order, in linear time.
func (f *Finder) All(src []byte) iter.Seq[*Match] {
	return func(yield func(*Match) bool) { f.each(text.View(src), src, yield) }
}

// AllString is [Finder.All] for a string.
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
	return cursor{maxLength: maxLength, vector: f.grammar().Kernel() != "generic"}
}

// judge fills in the match for the URL that s has found. The value is a slice of
// asBytes, if there are such and the URL has no escapes.
func (f *Finder) judge(s *cursor, src string, asBytes []byte) *Match {
	m := &f.match
	m.Start, m.End, m.TooLong = int64(s.start), int64(s.end), s.tooLong()
	switch {
	case m.TooLong:
		m.Value, m.Tokens, m.Embedded = nil, urllex.Tokens{}, false
		return m
	case s.escaped:
		f.buf = appendUnescaped(f.buf[:0], src[s.start:s.end])
		m.Value = f.buf
	case asBytes == nil:
		f.buf = append(f.buf[:0], src[s.start:s.end]...)
		m.Value = f.buf
	default:
		m.Value = asBytes[s.start:s.end:s.end]
	}
	f.grammar().Scan(&m.Tokens, m.Value)
	m.Embedded = s.start > 0 && !isBreak(src[s.start-1]) || s.end < len(src) && !isBreak(src[s.end])
	if m.Embedded {
		m.before = src[max(s.start-contextSize, 0):s.start]
		m.after = src[s.end:min(s.end+contextSize, len(src))]
	}
	return m
}

func isBreak(b byte) bool { return b == ' ' || b == '"' || '\t' <= b && b <= '\r' }

func appendUnescaped(dst []byte, s string) []byte {
	for s != "" {
		if s[0] != '\\' {
			dst = append(dst, s[0])
			s = s[1:]
			continue
		}
		char, width := charAt(s, 0)
		dst = utf8.AppendRune(dst, char)
		s = s[width:]
	}
	return dst
}
