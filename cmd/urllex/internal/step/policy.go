package step

import (
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/scheme"
)

// Policy is what a URL must meet beyond its grammar. Its zero value asks nothing.
type Policy struct {
	schemes     []string
	wrongScheme string
	ranges      bool
	// allowsPrefix says whether the scheme of each [text.WebPrefix] is allowed.
	allowsPrefix [len("https://") + 1]bool
}

// NewPolicy returns a policy that allows some schemes, in lower case, or all if there are
// none. With ranges, it also limits ports and IPv4 numbers.
func NewPolicy(schemes []string, ranges bool) *Policy {
	p := &Policy{schemes: schemes, wrongScheme: "the scheme must be " + strings.Join(schemes, " or "), ranges: ranges}
	for _, web := range []string{"http", "https"} {
		p.allowsPrefix[len(web+"://")] = schemes == nil || slices.Contains(schemes, web)
	}
	return p
}

// AllowsAll reports whether every valid URL meets the policy.
func (p *Policy) AllowsAll() bool { return p.schemes == nil && !p.ranges }

// Step is the [Step] that rejects the valid URLs that do not meet the policy.
func (p *Policy) Step() func(*record.Batch) { return p.apply }

func (p *Policy) apply(b *record.Batch) {
	for _, row := range b.Selected {
		if b.Kinds[row] != record.URL {
			continue
		}
		// Nearly all URLs have an allowed prefix, a name and no port.
		url, tokens := b.URL(row), &b.Tokens[row]
		prefix := text.WebPrefix(text.View(url))
		scheme, _ := tokens.Span(urllex.Scheme)
		host, _ := tokens.Span(urllex.Host)
		_, hasPort := tokens.Span(urllex.Port)
		if p.allowsPrefix[prefix] && scheme.End+len("://") == prefix && host.Start == prefix && text.IsLetter(url[prefix]) && !hasPort {
			continue
		}
		if !p.allows(url, tokens, &b.Verdicts[row]) {
			b.Kinds[row] = record.Invalid
		}
	}
}

// WouldPass reports whether a URL would pass under another judge.
func (p *Policy) WouldPass(other judge.Scanner, tokens *urllex.Tokens, url []byte) bool {
	judged, ok := other.ScanHead(tokens, url)
	var verdict field.Verdict
	return ok && (p.AllowsAll() || p.allows(judged, tokens, &verdict))
}

// allows sets the verdict of a URL that it does not allow.
func (p *Policy) allows(url []byte, tokens *urllex.Tokens, verdict *field.Verdict) bool {
	span, _ := tokens.Span(urllex.Scheme)
	scheme := text.View(url[span.Start:span.End])
	if p.schemes != nil && !isOneOf(scheme, p.schemes) {
		verdict.Reject(record.WrongScheme, 0, p.wrongScheme)
		return false
	}
	if !p.ranges {
		return true
	}
	verdict.Reason = ""
	judgeRanges(url, tokens, verdict)
	return verdict.Passed()
}

func judgeRanges(url []byte, tokens *urllex.Tokens, verdict *field.Verdict) {
	u := urllex.NewURL(url, tokens)
	// RFC 1738 leaves the host and port of an unknown scheme in the path.
	var again urllex.Tokens
	if !u.Has(urllex.Host) && urllex.RFC3986.Scan(&again, url) {
		u = urllex.NewURL(url, &again)
	}
	if _, err := scheme.Addr(u); errors.Is(err, scheme.ErrIPv4Range) {
		host, _ := u.Span(urllex.Host)
		verdict.Reject(record.IPv4Range, host.Start, "a number of the IPv4 address is over 255")
	} else if _, err := scheme.Port(u); errors.Is(err, scheme.ErrPortRange) {
		port, _ := u.Span(urllex.Port)
		verdict.Reject(record.PortRange, port.Start, "the port is over 65535")
	}
}
