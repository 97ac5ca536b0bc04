// Package judge decides whether a URL passes: by its grammar, and then by the
// command's own checks.
package judge

import (
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/scheme"
)

// The reasons that the command adds to the library's.
const (
	WrongScheme urllex.Reason = "wrong_scheme"
	PortRange   urllex.Reason = "port_range"
	IPv4Range   urllex.Reason = "ipv4_range"
	BadRecord   urllex.Reason = "bad_record"
)

// Item is one URL of the input, and its verdict.
type Item struct {
	File string
	// Line and Col are where the URL starts; see [Item.FaultCol].
	Line, Col int
	// Escaped is set if the file writes the URL with escapes of its own.
	Escaped bool
	URL     []byte
	Tokens  urllex.Tokens
	// Reason is empty if the URL passes.
	Reason urllex.Reason
	Offset int

	added   int // bytes of URL that the default scheme put in front
	message string
	fault   urllex.Fault
}

// Reset makes the item another URL, all but its Tokens. It is cheaper than a new Item.
func (it *Item) Reset(file string, line, col int, url []byte) {
	it.File, it.Line, it.Col, it.URL = file, line, col, url
	it.Escaped, it.Reason, it.added = false, "", 0
}

// Reject marks the item as invalid.
func (it *Item) Reject(reason urllex.Reason, offset int, message string) {
	it.Reason, it.Offset, it.message = reason, offset, message
}

// Message says why the item was rejected.
func (it *Item) Message() string {
	if it.message != "" {
		return it.message
	}
	return it.fault.Message()
}

// FaultCol returns the column of the fault or, if escapes hide that, of the URL.
func (it *Item) FaultCol() int {
	if it.Escaped {
		return it.Col
	}
	return it.Col + max(it.Offset-it.added, 0)
}

// Judge holds the rules. Each goroutine needs its own copy.
type Judge struct {
	Grammar       *urllex.Grammar
	Schemes       []string // in lower case; none means any
	Ranges        bool
	DefaultScheme string

	buf []byte
}

// GrammarOnly reports whether every URL that the grammar accepts passes as it is.
func (j *Judge) GrammarOnly() bool { return j.Schemes == nil && !j.Ranges && j.DefaultScheme == "" }

// Settle gives the verdict on an item whose Tokens are those of its URL.
func (j *Judge) Settle(it *Item) {
	if j.DefaultScheme != "" {
		j.complete(it)
	}
	if !it.Tokens.Valid() {
		it.fault, _ = urllex.Diagnose(j.Grammar, it.URL)
		it.Reject(it.fault.Reason, it.fault.Offset, "")
	} else if j.Schemes != nil || j.Ranges {
		j.check(it)
	}
}

// WouldPass reports whether a rejected item would pass under another grammar.
func (j *Judge) WouldPass(g *urllex.Grammar, rejected *Item) bool {
	it := Item{URL: rejected.URL}
	if !g.Scan(&it.Tokens, it.URL) {
		return false
	}
	j.check(&it)
	return it.Reason == ""
}

// AllowsScheme reports whether the scheme that a URL starts with is wanted.
func (j *Judge) AllowsScheme(url []byte) bool {
	written, _, _ := strings.Cut(text.View(url), ":")
	return j.Schemes == nil || slices.ContainsFunc(j.Schemes, func(name string) bool { return text.EqualLower(written, name) })
}

func (j *Judge) check(it *Item) {
	u := urllex.NewURL(it.URL, &it.Tokens)
	if !j.AllowsScheme(u.Scheme()) {
		it.Reject(WrongScheme, 0, "the scheme must be "+strings.Join(j.Schemes, " or "))
		return
	}
	if !j.Ranges {
		return
	}
	// RFC 1738 leaves the host and port of an unknown scheme in the path.
	if again := (urllex.Tokens{}); !u.Has(urllex.Host) && urllex.RFC3986.Scan(&again, it.URL) {
		u = urllex.NewURL(it.URL, &again)
	}
	if _, err := scheme.Addr(u); errors.Is(err, scheme.ErrIPv4Range) {
		host, _ := u.Span(urllex.Host)
		it.Reject(IPv4Range, host.Start, "a number of the IPv4 address is over 255")
	} else if _, err := scheme.Port(u); errors.Is(err, scheme.ErrPortRange) {
		port, _ := u.Span(urllex.Port)
		it.Reject(PortRange, port.Start, "the port is over 65535")
	}
}

// complete puts the default scheme before a URL that has none.
func (j *Judge) complete(it *Item) {
	url, separator := text.View(it.URL), "://"
	if strings.HasPrefix(url, "//") {
		separator = ":"
	} else if !startsWithHost(url) {
		return
	}
	j.buf = append(append(append(j.buf[:0], j.DefaultScheme...), separator...), url...)
	it.URL, it.added = j.buf, len(j.buf)-len(url)
	j.Grammar.Scan(&it.Tokens, it.URL)
}

// opaqueSchemes can be followed by digits or a user, and so look like a host.
var opaqueSchemes = []string{"mailto", "news", "tel", "sms", "fax", "sip", "sips", "xmpp", "acct", "callto", "urn", "magnet", "data"}

// startsWithHost tells "example.com:8080/a" from "urn:a", and from a word
// such as "N/A" that a scheme would make valid.
func startsWithHost(url string) bool {
	if end := strings.IndexAny(url, "/?#"); end >= 0 {
		if url = url[:end+1]; end == 0 || strings.HasSuffix(url, ":/") {
			return false
		}
		url = url[:end]
	}
	name, rest, hasColon := strings.Cut(url, ":")
	if slices.ContainsFunc(opaqueSchemes, func(s string) bool { return hasColon && text.EqualLower(name, s) }) {
		return false
	}
	return strings.EqualFold(name, "localhost") || strings.ContainsAny(name, ".[@") || text.AllDigits(rest) || strings.Contains(rest, "@")
}
