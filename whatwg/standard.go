package whatwg

// The standard's basic URL parser is a state machine that fills a record, which
// a serializer then writes out. Here each part is instead cut off the input and
// written at once, so nothing is stored but the result. The comments name the
// states that each function stands for.

import (
	"math"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
	"github.com/urllex/urllex/internal/schemes"
)

// parse writes the URL to p.out, or sets p.fault.
func (p *Parser) parse(src string) bool {
	end := len(trimEnd(src))
	start := 0
	for start < end && src[start] <= ' ' {
		start++
	}
	if p.parseTrimmed(p.withoutLineEnds(src[start:end])) {
		return true
	}
	// So far the fault's offset counts back from the end of what was kept.
	for left := p.fault.Offset; left > 0; end-- {
		if !isLineEndOrTab(src[end-1]) {
			left--
		}
	}
	p.fault.Offset = end
	return false
}

func trimEnd(s string) string {
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

func isLineEndOrTab(b byte) bool { return b == '\t' || b == '\n' || b == '\r' }

func (p *Parser) withoutLineEnds(s string) string {
	if notLineEndOrTab.Skip(s, 0, search.Vector) == len(s) {
		return s
	}
	p.cleaned = p.cleaned[:0]
	for _, b := range []byte(s) {
		if !isLineEndOrTab(b) {
			p.cleaned = append(p.cleaned, b)
		}
	}
	return text.View(p.cleaned)
}

// fail notes a fault at the start of rest, which is all the input from there on.
func (p *Parser) fail(rest string, reason urllex.Reason, message string) bool {
	p.fault = Fault{Offset: len(rest), Reason: reason, message: message}
	return false
}

// parseTrimmed is the scheme and no scheme states.
func (p *Parser) parseTrimmed(input string) bool {
	base := &p.Base
	colon := indexIn(input, endsScheme)
	hasScheme := colon < len(input) && input[colon] == ':' && text.IsLetter(input[0])
	scheme, rest := base.Scheme(), input
	switch {
	case hasScheme:
		scheme, rest = input[:colon], input[colon+1:]
	case !base.Valid() && input == "":
		return p.fail(input, urllex.Empty, "the URL is empty")
	case !base.Valid():
		return p.fail(input, urllex.NoScheme, "there is no scheme, such as https://")
	case base.hasOpaquePath() && !strings.HasPrefix(input, "#"):
		return p.fail(input, urllex.NoScheme, "there is no scheme, and the base has no path for a link to be relative to")
	}

	row := schemes.Lookup(scheme)
	p.isSpecial, p.isFile = row.Special, row.View == schemes.File
	p.out = append(text.AppendLower(p.out[:0], scheme), ':')
	isRelative := !hasScheme || row.Special && base.Valid() && base.Scheme() == row.Name
	slashes := p.countSlashes(rest)
	switch {
	case p.isFile:
		return p.parseFile(rest, slashes, isRelative)
	case isRelative && slashes < 2:
		p.parseRelative(rest, slashes)
	case p.isSpecial:
		return p.parseAuthority(rest[slashes:], row.Port)
	case slashes >= 2:
		return p.parseAuthority(rest[len("//"):], 0)
	case slashes == 1:
		start := len(p.out)
		rest = p.appendSegments(start, rest[1:])
		p.guardPath(start)
		p.appendQueryAndFragment(rest)
	default:
		p.appendQueryAndFragment(p.appendOpaquePath(rest))
	}
	return true
}

func (u *URL) hasOpaquePath() bool { return !u.Has(urllex.Host) && !strings.HasPrefix(u.Path(), "/") }

func (p *Parser) isSlash(b byte) bool { return b == '/' || b == '\\' && p.isSpecial }

func (p *Parser) countSlashes(s string) (n int) {
	for n < len(s) && p.isSlash(s[n]) {
		n++
	}
	return n
}

// parseRelative is the relative and relative slash states, and what the file
// states do with a base. Rest starts with at most one slash.
func (p *Parser) parseRelative(rest string, slashes int) {
	base := &p.Base
	if last, ok := base.Span(urllex.Host); ok {
		if port, hasPort := base.Span(urllex.Port); hasPort {
			last = port
		}
		p.out = append(p.out[:0], base.String()[:last.End]...)
	}
	start := len(p.out)
	keepsPath := rest == "" || rest[0] == '?' || rest[0] == '#'
	switch {
	case keepsPath:
		p.out = append(p.out, base.Path()...)
	case p.isFile && startsWithDrive(rest[slashes:]):
	case slashes == 0:
		p.out = append(p.out, base.Path()...)
		p.shorten(start)
	case p.isFile && base.Path() != "" && startsWithDrive(base.Path()[1:]) && base.Path()[2] == ':':
		p.out = append(p.out, base.Path()[:len("/C:")]...)
	}
	if !keepsPath {
		rest = p.appendSegments(start, rest[slashes:])
	}
	if !base.Has(urllex.Host) {
		p.guardPath(start)
	}
	if keepsPath && base.Has(urllex.Query) && !strings.HasPrefix(rest, "?") {
		p.out = append(append(p.out, '?'), base.Query()...)
	}
	p.appendQueryAndFragment(rest)
}

// parseFile is the file, file slash and file host states.
func (p *Parser) parseFile(rest string, slashes int, hasBase bool) bool {
	if slashes < 2 && hasBase {
		p.parseRelative(rest, slashes)
		return true
	}
	p.out = append(p.out, "//"...)
	start := len(p.out)
	rest = rest[min(slashes, 2):]
	if slashes < 2 || startsWithDrive(rest) {
		p.appendQueryAndFragment(p.appendSegments(start, rest))
		return true
	}
	end := indexIn(rest, endsSpecialAuthority)
	if end > 0 && !p.appendHost(rest, end) {
		return false
	}
	if string(p.out[start:]) == "localhost" {
		p.out = p.out[:start]
	}
	p.appendAfterHost(rest[end:])
	return true
}

// parseAuthority is the authority, host and port states.
func (p *Parser) parseAuthority(rest string, defaultPort uint16) bool {
	p.out = append(p.out, "//"...)
	ends := endsAuthority
	if p.isSpecial {
		ends = endsSpecialAuthority
	}
	end := indexIn(rest, ends)
	at := strings.LastIndexByte(rest[:end], '@')
	if at >= 0 {
		p.appendLogin(rest[:at])
		rest, end = rest[at+1:], end-at-1
	}

	colon := hostLength(rest[:end])
	if colon == 0 && (p.isSpecial || at >= 0 || end > 0) {
		return p.fail(rest, urllex.NoHost, "there is no host")
	}
	if !p.appendHost(rest, colon) || colon < end && !p.appendPort(rest[colon+1:], end-colon-1, defaultPort) {
		return false
	}
	p.appendAfterHost(rest[end:])
	return true
}

func (p *Parser) appendLogin(login string) {
	user, password, _ := strings.Cut(login, ":")
	p.out = appendEncoded(p.out, user, keptInLogin)
	if password != "" {
		p.out = appendEncoded(append(p.out, ':'), password, keptInLogin)
	}
	if user != "" || password != "" {
		p.out = append(p.out, '@')
	}
}

// hostLength returns the first ':' that is not in brackets, or len(s).
func hostLength(s string) int {
	inBrackets := false
	for i, b := range []byte(s) {
		if b == ':' && !inBrackets {
			return i
		}
		inBrackets = b == '[' || inBrackets && b != ']'
	}
	return len(s)
}

// appendHost takes rest[:length].
func (p *Parser) appendHost(rest string, length int) bool {
	var result hosts.Result
	if p.isSpecial {
		p.out, result = hosts.Append(p.out, rest[:length])
	} else {
		p.out, result = hosts.AppendOpaque(p.out, rest[:length])
	}
	if result.Kind.IsFault() {
		fault := hostFaults[result.Kind]
		return p.fail(rest[result.Offset:], fault.Reason, fault.message)
	}
	return true
}

// appendPort takes rest[:length]. A scheme with no default port has 0 for that.
func (p *Parser) appendPort(rest string, length int, defaultPort uint16) bool {
	port := 0
	for i, b := range []byte(rest[:length]) {
		if !text.IsDigit(b) {
			return p.fail(rest[i:], urllex.BadPort, "the port is not a number")
		}
		port = min(10*port+int(b-'0'), math.MaxUint16+1)
	}
	if port > math.MaxUint16 {
		return p.fail(rest, urllex.BadPort, "the port is over 65535")
	}
	if length > 0 && (port != int(defaultPort) || defaultPort == 0) {
		p.out = strconv.AppendInt(append(p.out, ':'), int64(port), 10)
	}
	return true
}
