package logformat

import (
	"strings"
	"unicode/utf8"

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
)

// index returns the first byte of s that may start an escape, or -1.
func (e escapes) index(s string) int {
	switch e {
	case backslashes:
		return strings.IndexByte(s, '\\')
	case doubledPercents:
		return strings.Index(s, "%25")
	}
	return -1
}

// appendDecoded decodes the escape at the start of s, and returns its width.
func (e escapes) appendDecoded(dst []byte, s string) (_ []byte, width int) {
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

// pathDelimiters would end a path, so in a decoded one they were escapes.
const pathDelimiters = " ?#"

func (b *builder) addDecodedPath(line string, s Span, e escapes) {
	for {
		n := strings.IndexAny(s.in(line), pathDelimiters)
		if n < 0 {
			b.addDecoded(line, s, e)
			return
		}
		delimiter := s.Start + n
		b.addDecoded(line, Span{s.Start, delimiter}, e)
		b.text = text.AppendEscape(b.text, line[delimiter])
		s.Start = delimiter + 1
		b.trace(Span{delimiter, s.Start})
	}
}
