package find

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// slashless names the schemes that start a URL without "//", such as mailto.
var slashless = func() (names []string) {
	for _, row := range schemes.All {
		if row.FoundInText {
			names = append(names, row.Name)
		}
	}
	return names
}()

// findStart moves past the next "scheme://" or slashless "scheme:" before limit.
func (s *cursor) findStart(src string, limit int) {
	for !s.inURL && s.pos < limit {
		at := search.Anchor(src, s.pos, limit, s.vector)
		s.pos = at
		if at == limit {
			break
		}
		if src[at] == ':' {
			s.pos++
			s.tryStart(src, at, at+1)
			continue
		}
		// An escape can be the colon, or stand on either side of it.
		char, width := charAt(src, at)
		s.pos += width
		if at > s.floor && src[at-1] == ':' {
			s.tryStart(src, at-1, at)
		}
		if !s.inURL && char == ':' {
			s.tryStart(src, at, at+width)
		}
		if !s.inURL && strings.HasPrefix(src[at+width:], ":") {
			s.tryStart(src, at+width, at+width+1)
		}
	}
}

// tryStart takes up the URL whose scheme ends at src[colon:after], if there is one.
func (s *cursor) tryStart(src string, colon, after int) {
	body, hasSlashes := after+2, strings.HasPrefix(src[after:], "//")
	if hasSlashes && after == colon+1 {
		// Most schemes are a few letters after a space or a quote.
		start, floor := colon, max(s.floor, colon-lookahead)
		for start > floor && text.IsLetter(src[start-1]) {
			start--
		}
		if start < colon && start > floor && (src[start-1] == ' ' || src[start-1] == '"') {
			s.takeUp(start, body, false, false)
			return
		}
	}
	if !hasSlashes {
		first, firstWidth := charAt(src, after)
		second, secondWidth := charAt(src, after+firstWidth)
		body = after + firstWidth + secondWidth
		hasSlashes = first == '/' && second == '/'
	}
	// Looking back is bounded, so that a stream need not keep all of a long line.
	floor := max(s.floor, colon-s.maxLength-lookahead)
	back := src[floor:colon]
	start := schemeStart(back)
	switch {
	case start == len(back):
		return
	case hasSlashes:
	case isSlashless(back[start:]):
		body = after
	default:
		return
	}
	before, _ := charBefore(back, start)
	s.takeUp(floor+start, body, before == '\'', strings.Contains(src[floor+start:body], `\`))
}

func (s *cursor) takeUp(start, body int, quoted, escaped bool) {
	s.inURL = true
	s.start = start
	s.body, s.end, s.pos = body, body, body
	s.open = [3]int{}
	s.quoted, s.escaped = quoted, escaped
	s.overLimit = false
}

// schemeStart returns where the scheme that ends s starts, or len(s).
func schemeStart(s string) int {
	start := len(s)
	for start > 0 && isSchemeChar(rune(s[start-1])) {
		start--
	}
	if start > 0 && s[start-1] == '\\' { // the run holds the tail of an escape
		start = len(s)
		for {
			char, width := charBefore(s, start)
			if !isSchemeChar(char) {
				break
			}
			start -= width
		}
	}
	start = skipColourCode(s, start)
	for start < len(s) {
		char, width := charAt(s, start)
		if text.IsLetter(byte(char)) {
			break
		}
		start += width
	}
	return start
}

// isSchemeChar leaves out '.': in text it more often ends a sentence.
func isSchemeChar(char rune) bool {
	return char < utf8.RuneSelf && text.IsAlphanumeric(byte(char)) || char == '+' || char == '-'
}

// skipColourCode returns the end of the terminal code, such as ESC[1;34m, that
// has its last digits and its letter at start; or else start.
func skipColourCode(s string, start int) int {
	if start == 0 || s[start-1] != '[' && s[start-1] != ';' {
		return start
	}
	opening := strings.TrimRight(s[:start], "0123456789;")
	rest := strings.TrimLeft(s[start:], "0123456789")
	if !strings.HasSuffix(opening, "[") || rest == "" || rest[0] != 'm' && rest[0] != 'K' {
		return start
	}
	if char, _ := charBefore(s, len(opening)-1); char != '\x1b' {
		return start
	}
	return len(s) - len(rest) + 1
}

// charBefore returns the JSON escape or byte that ends at end, or 0 at the start.
func charBefore(s string, end int) (char rune, width int) {
	if end == 0 {
		return 0, 0
	}
	for _, width := range [...]int{2, 6} {
		if at := end - width; at >= 0 && s[at] == '\\' && (at-len(strings.TrimRight(s[:at], `\`)))%2 == 0 {
			if char, decoded := text.JSONEscape(s[at:end]); decoded == width {
				return char, width
			}
		}
	}
	return rune(s[end-1]), 1
}

func isSlashless(written string) bool {
	for _, name := range slashless {
		if spells(written, name) {
			return true
		}
	}
	return false
}

func spells(s, lower string) bool {
	for i := range len(lower) {
		char, width := charAt(s, 0)
		if char|0x20 != rune(lower[i]) {
			return false
		}
		s = s[width:]
	}
	return s == ""
}
