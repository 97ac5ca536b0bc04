package find

// A '[' may be a URL's own, or start the label or the tag that follows it:
//
//	https://a.example/wiki/[id]?b[0]=1      its own
//	https://a.example[site]                 AsciiDoc, straight after the host
//	https://a.example/3[the docs]           AsciiDoc, not closed before white space
//	[url]https://a.example/b[/url]          a forum's end tag

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

const (
	// longestAuthority bounds the look back at a host.
	longestAuthority = 512
	// longestLabelWord bounds the look ahead. What goes on for longer is no label.
	longestLabelWord = 2 << 10
)

// endsAtSquareBracket reports whether the '[' at src[s.pos:after] ends the URL.
func (s *cursor) endsAtSquareBracket(src string, after int) bool {
	if markup.At(src, after).Rune == '/' {
		return true
	}
	if s.body >= 0 && s.pos-s.body <= longestAuthority && !strings.ContainsAny(src[s.body:s.pos], `/?#\`) {
		authority := src[s.body:s.pos]
		host := authority[strings.LastIndexByte(authority, '@')+1:]
		if host == "" { // it starts an IP address, even one that is cut short
			return false
		}
		if isHost(host) && !endsLogin(src[after:min(after+longestAuthority, len(src))]) {
			return true
		}
	}
	if s.pos < s.pairEnd {
		return false
	}
	s.readSurroundings(src)
	var quote rune
	if s.isQuoted() {
		quote = s.opener.Rune
	}
	length, isClosed := pairLength(src[after:min(after+longestLabelWord, len(src))], quote)
	s.pairEnd = after + length
	return !isClosed && length < longestLabelWord
}

// isHost reports whether s is a host, with perhaps a port.
func isHost(s string) bool {
	name, port, hasPort := strings.Cut(s[strings.LastIndexByte(s, ']')+1:], ":")
	return (name != "" || s[0] == '[') && (!hasPort || text.AllDigits(port))
}

// endsLogin reports whether s is like "1]:pw@", and unlike the label "ann@a.example]".
func endsLogin(s string) bool {
	login, _, hasAt := strings.Cut(s, "@")
	return hasAt && strings.Contains(login, "]") && !strings.ContainsAny(login, "/?#,; \t\r\n\"'<")
}

// pairLength returns how far into s the '[' before it is closed, or else white space
// comes. The quote that opened the URL, if one did, closes all that is in it.
func pairLength(s string, quote rune) (length int, isClosed bool) {
	for open := 1; length < len(s); {
		c := markup.At(s, length)
		switch {
		case quote != 0 && c.Rune == quote:
			return length, true
		case c.IsBreak() && c.Rune != '"':
			return length, false
		case c.Rune == '[':
			open++
		case c.Rune == ']':
			open--
		}
		length += c.Width
		if open == 0 {
			return length, true
		}
	}
	return length, false
}
