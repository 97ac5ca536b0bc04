package logformat

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// escapes is how a log writes the bytes that it cannot hold as they are.
type escapes uint8

const (
	noEscapes escapes = iota
	// backslashes covers \xHH and those of C and JSON. Each server that uses some of
	// them escapes the backslash too, so they cannot be confused.
	backslashes
	// doubledPercents is CloudFront's %2520 for %20. Its other escapes are those of
	// URLs, and stay: it cannot be told whether the client had sent them.
	doubledPercents
	// hashes is HAProxy's #22 for a quote. It escapes the # too.
	hashes
)

// index returns the first byte of s that may start an escape, or -1.
func (e escapes) index(s string) int {
	switch e {
	case backslashes:
		return strings.IndexByte(s, '\\')
	case doubledPercents:
		return strings.Index(s, "%25")
	case hashes:
		return strings.IndexByte(s, '#')
	}
	return -1
}

// appendDecoded decodes the escape at the start of s, and returns its width.
func (e escapes) appendDecoded(dst []byte, s string) (_ []byte, width int) {
	if e == hashes {
		if b, ok := hexByte(s[len("#"):]); ok {
			return append(dst, b), len("#HH")
		}
		return append(dst, '#'), 1
	}
	if e == doubledPercents {
		if _, ok := hexByte(s[len("%25"):]); ok {
			return append(dst, '%'), len("%25")
		}
		return append(dst, '%'), 1
	}
	if char, width := text.JSONEscape(s); width > 0 {
		return utf8.AppendRune(dst, char), width
	}
	if digits, ok := strings.CutPrefix(s, `\x`); ok {
		if b, ok := hexByte(digits); ok {
			return append(dst, b), len(`\xHH`)
		}
	}
	if strings.HasPrefix(s, `\v`) {
		return append(dst, '\v'), len(`\v`)
	}
	return append(dst, '\\'), 1
}

func hexByte(s string) (b byte, ok bool) {
	if len(s) < 2 {
		return 0, false
	}
	high, highOK := text.Unhex(s[0])
	low, lowOK := text.Unhex(s[1])
	return high<<4 | low, highOK && lowOK
}

// builder makes a value that is not one stretch of its line.
type builder struct {
	text []byte
	// origins says where each byte of text is written, if traces is set. It is
	// empty for a byte that is not from the line.
	origins []Span
	traces  bool
	// These hold the end of the value while it is encoded.
	spareText    []byte
	spareOrigins []Span
}

// trace gives an origin to the bytes that have none yet.
func (b *builder) trace(origin Span) {
	for b.traces && len(b.origins) < len(b.text) {
		b.origins = append(b.origins, origin)
	}
}

func (b *builder) addFixed(s string) {
	b.text = append(b.text, s...)
	b.trace(Span{})
}

func (b *builder) addPlain(line string, s Span) {
	b.text = append(b.text, s.in(line)...)
	for pos := s.Start; b.traces && pos < s.End; pos++ {
		b.origins = append(b.origins, Span{pos, pos + 1})
	}
}

func (b *builder) addDecoded(line string, s Span, e escapes) {
	for {
		n := e.index(s.in(line))
		if n < 0 {
			b.addPlain(line, s)
			return
		}
		escape := s.Start + n
		b.addPlain(line, Span{s.Start, escape})
		var width int
		b.text, width = e.appendDecoded(b.text, line[escape:s.End])
		s.Start = escape + width
		b.trace(Span{escape, s.Start})
	}
}

// The other bytes would end a value, break its request, or start an escape. So where a
// server has decoded it, the client had sent them as %HH.
var (
	keptInTarget = search.NewSet(isKeptInTarget)
	keptInPath   = search.NewSet(func(b byte) bool { return isKeptInTarget(b) && b != '?' })
	keptInStem   = search.NewSet(func(b byte) bool { return b != '#' })
)

func isKeptInTarget(b byte) bool { return b > ' ' && b != 0x7f && b != '%' && b != '#' }

// keptBytes returns those that are not encoded again in a value, or nil for all.
func (r role) keptBytes() *search.Set {
	switch r {
	case decodedTarget:
		return keptInTarget
	case decodedPath:
		return keptInPath
	case stem:
		return keptInStem
	}
	return nil
}

func (r role) needsEncoding(value string) bool {
	kept := r.keptBytes()
	return kept != nil && kept.Skip(value, 0, search.Vector) < len(value)
}

// addEncoded is addDecoded, but writes the bytes that are not kept as %HH.
func (b *builder) addEncoded(line string, s Span, e escapes, kept *search.Set) {
	start := len(b.text)
	b.addDecoded(line, s, e)
	first := kept.Skip(text.View(b.text), start, search.Vector)
	b.spareText = append(b.spareText[:0], b.text[first:]...)
	b.text = b.text[:first]
	if b.traces {
		b.spareOrigins = append(b.spareOrigins[:0], b.origins[first:]...)
		b.origins = b.origins[:first]
	}
	for i, char := range b.spareText {
		if kept.Has(char) {
			b.text = append(b.text, char)
		} else {
			b.text = text.AppendEscape(b.text, char)
		}
		if b.traces {
			b.trace(b.spareOrigins[i])
		}
	}
}
