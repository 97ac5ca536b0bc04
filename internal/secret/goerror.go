package secret

// Go's url.Parse quotes the URL that it refuses, and often the part at fault. It first
// cuts the URL at a '#', so the '@' that shows a password may be gone:
//
//	parse "postgres://ann:hunter2": invalid port ":hunter2" after host
//	parse "postgres://ann:50%off@h": invalid URL escape "%of"
//
// Before Go 1.14, the URL had no quotes.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

// quotingCauses are the causes that go on to quote a few bytes of the URL.
var quotingCauses = []string{"invalid url escape ", "invalid character "}

// ParseErrorStart returns where Go's error starts, if a text ends with all that stands before its URL, or else -1.
func ParseErrorStart(before string) int {
	for range len(`""`) {
		if quote := markup.Before(before, len(before)); quote.Rune == '"' {
			before = before[:len(before)-quote.Width]
		}
	}
	before, found := strings.CutSuffix(before, parseWord+" ")
	if !found {
		return -1
	}
	return len(before)
}

// portErrorClue starts at the last byte of the word with a URL that has no quotes.
// It is short, so that a stream that is cut after "invalid " has it too.
var portErrorClue = fixedClue{text: ": invalid ", anyCase: true}

// knowUnquotedPort notes the false port of a word that such an error follows. It reports
// whether the text is cut too soon to tell.
func (s *Search) knowUnquotedPort(src string, word Range) (isCut bool) {
	url, found := strings.CutSuffix(src[word.Start:word.End], ":")
	p := phraseReader{src: src, pos: word.Start + len(url)}
	if found && p.skip(portErrorClue.text+portWord+" ") {
		s.Know(url, falsePort(url))
	}
	return p.isCut
}

// readParseError reads what follows "parse". The quotes hold exactly one URL.
func (s *Search) readParseError(p *phraseReader) bool {
	if !p.skip(" ") {
		return false
	}
	at, ok := p.quoted()
	end := p.pos
	if !ok || !p.skip(": ") {
		return false
	}
	url := p.src[at.Start:at.End]
	if s.quoted == nil {
		s.quoted = new(Search)
	}
	s.quoted.Reset(s.rules)
	s.quoted.Know(url, falsePort(url))
	s.quoted.Know(url, barePassword(url))
	s.quoted.inWholeURL(url)
	for _, secret := range s.quoted.word {
		s.found = append(s.found, secret.movedBy(at.Start))
	}
	if slices.ContainsFunc(quotingCauses, p.skip) {
		if part, ok := p.quoted(); ok && s.showsSecret(p.src, at, part) {
			s.found = append(s.found, Secret{Range: part, Kind: Password})
			return true
		}
	}
	p.pos = end
	return true
}

// showsSecret reports whether the part of a URL that an error quotes starts in one of its secrets.
func (s *Search) showsSecret(src string, url, part Range) bool {
	quoted := src[part.Start:part.End]
	return !IsStandIn(quoted) && slices.ContainsFunc(s.found, func(secret Secret) bool {
		return len(quoted) <= maxKey && strings.Contains(src[secret.Start:min(secret.End+len(quoted)-1, url.End)], quoted)
	})
}

// falsePort returns where a URL has a port that is not only digits, and so may be a password.
func falsePort(url string) Range {
	start := 0
	for slashes := 0; slashes < len("//"); {
		c := markup.At(url, start)
		if c.Rune == '/' {
			slashes++
		} else if slashes > 0 || c.Rune != ':' && c.Rune != '.' && !markup.IsSchemeChar(c.Rune) {
			return Range{}
		}
		start += c.Width
	}
	end := start
	for c := markup.At(url, end); c.Width > 0 && !strings.ContainsRune("/?#", c.Rune); c = markup.At(url, end) {
		end += c.Width
	}
	host := start + strings.LastIndexByte(url[start:end], '@') + 1
	colon := host
	if strings.HasPrefix(url[host:], "[") {
		colon = text.IndexFrom(url[:end], host, ']')
	}
	colon = text.IndexFrom(url[:end], colon, ':')
	port := url[min(colon+1, end):end]
	if portLength(port) == len(port) || IsStandIn(port) {
		return Range{}
	}
	// After what looks like a user, the password may go on through a '/' or '?'.
	if host == start && mayBeUser(url[host:colon]) {
		end = len(url)
		if at := strings.IndexByte(url[colon:], '@'); at >= 0 {
			end = colon + at
		}
	}
	return Range{colon + 1, end}
}

// mayBeBetweenStrings reports whether s may be what JSON has between a name and the next string.
func mayBeBetweenStrings(s string) bool {
	s = strings.TrimRight(s, " ")
	return s == "" || strings.IndexByte(",[{", s[len(s)-1]) >= 0 && strings.Trim(s, "0123456789+-.E ,[]{}truefalsn") == ""
}

// readPortError reads what follows "port". Programs also log this cause without the URL.
func (s *Search) readPortError(p *phraseReader) bool {
	if !p.skip(" ") {
		return false
	}
	port, ok := p.quoted()
	end := p.pos
	if !ok || !strings.HasPrefix(p.src[port.Start:], ":") || !p.skip(" after host") {
		return false
	}
	p.pos = end
	port.Start += len(":")
	if written := p.src[port.Start:port.End]; !text.AllDigits(written) && !IsStandIn(written) && !mayBeBetweenStrings(written) {
		s.found = append(s.found, Secret{Range: port, Kind: Password})
	}
	return true
}
