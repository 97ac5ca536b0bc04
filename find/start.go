package find

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

// shortScheme is a length that few schemes exceed.
const shortScheme = 32

// findStart moves past the next "scheme://" or slashless "scheme:" before limit.
func (s *cursor) findStart(src string, limit int) {
	s.tryNextWord(src, limit)
	for !s.inURL && s.pos < limit {
		end := limit
		if s.findsWWW { // so that neither search runs far ahead of the other's match
			end = min(limit, s.pos+wwwStretch)
		}
		at := search.Anchor(src, s.pos, end, s.vector)
		if s.findsWWW {
			s.findWWW(src, at)
		}
		if s.inURL {
			break
		}
		s.pos = at
		if at == end {
			continue
		}
		if src[at] == ':' {
			s.pos++
			s.tryStart(src, at, at+1)
			continue
		}
		if isIdleEscape(src, at) {
			s.pos += 2 // the backslash and its letter or quote
			continue
		}
		// An escape can be the colon, or stand on either side of it.
		c := markup.At(inSight(src, at), at)
		s.pos += c.Width
		after := s.pos
		if at > s.floor && src[at-1] == ':' {
			s.tryStart(src, at-1, at)
		}
		if !s.inURL && c.Rune == ':' {
			s.tryStart(src, at, after)
		}
		if !s.inURL && strings.HasPrefix(src[after:], ":") {
			s.tryStart(src, after, after+1)
		}
	}
}

// isIdleEscape reports whether a position has \" or \n with no colon beside it. A log in JSON is full of those.
func isIdleEscape(src string, at int) bool {
	if at == 0 || at+2 >= len(src) {
		return false
	}
	return src[at] == '\\' && (src[at+1] == '"' || src[at+1] == 'n') && src[at-1] != ':' && src[at+2] != ':'
}

// tryNextWord takes up a web URL that follows the white space at pos, as each in a list does.
func (s *cursor) tryNextWord(src string, limit int) {
	start := s.pos + 1
	if limit-start < len("https://") || s.pos < s.floor || src[s.pos] > ' ' || src[start:start+len("http")] != "http" {
		return
	}
	colon := start + len("http")
	if src[colon] == 's' {
		colon++
	}
	if src[colon:colon+len("://")] == "://" {
		s.takeUp(start, colon+len("://"), false)
	}
}

// tryStart takes up the URL whose scheme ends at src[colon:after], if there is one.
func (s *cursor) tryStart(src string, colon, after int) {
	body, hasSlashes := after+2, strings.HasPrefix(src[after:], "//")
	if hasSlashes && after == colon+1 {
		// Most schemes are one of two, and no more of a scheme stands before them.
		start := colon - webSchemeLength(src[s.floor:colon])
		if start < colon && start > s.floor && partsWords[src[start-1]] {
			s.takeUp(start, body, false)
			return
		}
	}
	if !hasSlashes {
		near := inSight(src, after)
		first := markup.AtOutsideHTML(near, after)
		second := markup.Char{}
		if first.Rune == '/' {
			second = markup.AtOutsideHTML(near, after+first.Width)
		}
		body = after + first.Width + second.Width
		hasSlashes = second.Rune == '/'
	}
	// Looking back is bounded, so that a stream need not keep all of a long line.
	floor := max(s.floor, colon-s.maxLength-shortScheme)
	back := src[floor:colon]
	start := schemeStart(back)
	switch {
	case start == len(back):
		return
	case hasSlashes:
		start += gluedLetters(back[start:])
	case markup.IsSlashless(back[start:]):
		body = after
	default:
		return
	}
	s.takeUp(floor+start, body, strings.Contains(src[floor+start:body], `\`))
}

// partsWords has the bytes that are neither part of a scheme nor the start of an escape.
var partsWords = func() (table [256]bool) {
	for b := range table {
		table[b] = !markup.IsSchemeChar(rune(b)) && b != '\\'
	}
	return table
}()

func (s *cursor) takeUp(start, body int, escaped bool) {
	s.inURL = true
	s.pos = body
	s.extent = markup.Extent{}
	s.candidate = candidate{start: start, kept: body, body: body, escaped: escaped}
}

// webSchemeLength returns the length of the "http" or "https" that ends s, or 0.
func webSchemeLength(s string) int {
	switch {
	case strings.HasSuffix(s, "http"):
		return len("http")
	case strings.HasSuffix(s, "https"):
		return len("https")
	}
	return 0
}

// gluedLetters returns the length of the word that runs into "http" or "https",
// as in "seehttps". A '+' or '-' between them makes one scheme, as in "git+https".
func gluedLetters(scheme string) int {
	if text.EqualLower(scheme, "shttp") { // the one that is registered
		return 0
	}
	for _, web := range [...]string{"http", "https"} {
		start := len(scheme) - len(web)
		if start > 0 && text.EqualLower(scheme[start:], web) && text.IsAlphanumeric(byte(markup.Before(scheme, start).Rune)) {
			return start
		}
	}
	return 0
}

// schemeStart returns where the scheme that ends s starts, or len(s).
func schemeStart(s string) int {
	start := len(s)
	for start > 0 && markup.IsSchemeChar(rune(s[start-1])) {
		start--
	}
	if start > 0 && s[start-1] == '\\' { // the run holds the tail of an escape
		start = len(s)
		for c := markup.Before(s, start); markup.IsSchemeChar(c.Rune) && !c.IsEntity; c = markup.Before(s, start) {
			start -= c.Width
		}
	}
	start = skipColourCode(s, start)
	for start < len(s) {
		c := markup.At(s, start)
		if text.IsLetter(byte(c.Rune)) {
			break
		}
		start += c.Width
	}
	return start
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
	if markup.Before(s, len(opening)-1).Rune != '\x1b' {
		return start
	}
	return len(s) - len(rest) + 1
}
