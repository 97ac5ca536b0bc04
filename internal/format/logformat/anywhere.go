package logformat

// The format "request" takes the first request line that stands anywhere in a line:
//
//	2026/06/14 15:58:14 [error] 7#7: open() failed, request: "POST /a?x=1 HTTP/2.0", host: "a.example"

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Anywhere is that format's name.
const Anywhere = "request"

// The indexes of its fields.
const (
	anywhereTarget = iota
	anywhereMethod
)

// usualMethods vouch for a request whose target is odd. With any other word in capitals,
// that would be prose, such as "INFO using HTTP/2".
var usualMethods = []string{"GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH", "CONNECT", "TRACE"}

// splitAnywhere leaves the spans empty if the line has no request.
func (p *Parser) splitAnywhere(line string) {
	for from := 0; ; {
		n := strings.Index(line[from:], " HTTP")
		if n < 0 {
			clear(p.spans)
			return
		}
		end := from + n
		version, hasSlash := strings.CutPrefix(strings.TrimPrefix(line[end+len(" HTTP"):], `\`), "/") // JSON may write \/
		if hasSlash && version != "" && text.IsDigit(version[0]) && p.takeRequest(line, from, end) {
			return
		}
		from = end + len(" HTTP")
	}
}

// takeRequest reports whether a method and a target end at a position, and sets their spans.
func (p *Parser) takeRequest(line string, from, end int) bool {
	before := line[from:end]
	blank := strings.LastIndexByte(before, ' ')
	if blank < 0 {
		return false
	}
	start := methodStart(before[:blank])
	if !isRequest(before[start:blank], before[blank+1:]) {
		// Only quotes show where a target with blanks starts.
		start = strings.LastIndexByte(before, '"') + 1
		blank = text.IndexFrom(before, start, ' ')
		if start == 0 || methodStart(before[:blank]) != start || blank == start || !strings.HasPrefix(before[blank:], " /") {
			return false
		}
	}
	p.spans[anywhereMethod] = Span{from + start, from + blank}
	p.spans[anywhereTarget] = Span{from + blank + 1, end}
	return true
}

// methodStart returns the start of the word in capitals that ends s, or len(s).
func methodStart(s string) int {
	start := len(s)
	for i := len(s) - 1; i >= 0 && ('A' <= s[i] && s[i] <= 'Z' || s[i] == '-' || s[i] == '_'); i-- {
		if text.IsLetter(s[i]) {
			start = i
		}
	}
	if start == 0 || !text.IsLetter(s[start-1]) {
		return start
	}
	// An escape such as \n, or a terminal's colour such as [33m, is no part of the word.
	if start > 1 && (s[start-2] == '\\' || s[start-1] == 'm' && (text.IsDigit(s[start-2]) || s[start-2] == '[')) {
		return start
	}
	return len(s)
}

func isRequest(method, target string) bool {
	if method == "" || target == "" {
		return false
	}
	return target[0] == '/' || target == "*" || strings.HasPrefix(target, `\/`) || slices.Contains(usualMethods, method) ||
		strings.HasPrefix(target, "http://") || strings.HasPrefix(target, "https://")
}

// endsInQuotes takes the text before a target. A quote right before the method opens, whatever stray ones precede it.
func endsInQuotes(before string) (isOpen bool) {
	before = strings.TrimSuffix(before, " ")
	if strings.HasSuffix(before[:methodStart(before)], `"`) {
		return true
	}
	for pos := text.IndexFrom(before, 0, '"'); pos < len(before); pos = text.IndexFrom(before, pos+1, '"') {
		isOpen = isOpen == isEscaped(before, pos)
	}
	return isOpen
}

// MayHoldURL reports whether a line with no whole request has a URL all the same, or the start of a request.
func MayHoldURL(line string) bool {
	if strings.Contains(line, "://") || strings.Contains(line, `:\/\/`) || strings.Contains(line, "CONNECT ") {
		return true
	}
	for {
		before, rest, found := strings.Cut(line, " /")
		if !found || slices.Contains(usualMethods, before[methodStart(before):]) {
			return found
		}
		line = rest
	}
}
