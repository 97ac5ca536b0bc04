package step

import (
	"errors"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/scheme"
)

// Policy is what a URL must meet beyond its grammar. Its zero value asks nothing.
type Policy struct {
	schemes     []string
	wrongScheme string
	ranges      bool
	// prefixes holds at each length up to 8 an allowed "scheme://" of that length, as a
	// little-endian number, or 0. It is nil for a user's grammar, in which other
	// bytes may part the tokens.
	prefixes *[9]uint64
}

// NewPolicy returns a policy for the URLs of a grammar. It allows some schemes, in
// lower case, or all if there are none. With ranges, it also limits ports and IPv4 numbers.
func NewPolicy(g *urllex.Grammar, schemes []string, ranges bool) *Policy {
	p := &Policy{schemes: schemes, wrongScheme: "the scheme must be " + strings.Join(schemes, " or "), ranges: ranges}
	if slices.Contains(urllex.Grammars(), g) || g == Browser {
		p.prefixes = packPrefixes(schemes)
	}
	return p
}

// AllowsAll reports whether every valid URL meets the policy.
func (p *Policy) AllowsAll() bool { return p.schemes == nil && !p.ranges }

// Apply is the [Step] that rejects the valid URLs that do not meet the policy.
func (p *Policy) Apply(b *record.Batch) {
	for i := range b.Records {
		if r := &b.Records[i]; r.Passed() && !p.clears(r.URL, &r.Tokens) {
			p.judge(r.URL, &r.Tokens, &r.Verdict)
		}
	}
}

// WouldPass reports whether a URL would pass under another grammar.
func (p *Policy) WouldPass(g *urllex.Grammar, url []byte) bool {
	if g == Browser {
		return p.browserWouldPass(url)
	}
	var tokens urllex.Tokens
	return g.Scan(&tokens, url) && p.allows(url, &tokens)
}

func (p *Policy) allows(url []byte, tokens *urllex.Tokens) bool {
	if p.AllowsAll() || p.clears(url, tokens) {
		return true
	}
	var verdict field.Verdict
	p.judge(url, tokens, &verdict)
	return verdict.Passed()
}

func (p *Policy) judge(url []byte, tokens *urllex.Tokens, verdict *field.Verdict) {
	span, _ := tokens.Span(urllex.Scheme)
	if p.schemes != nil && !isOneOf(text.View(url[span.Start:span.End]), p.schemes) {
		verdict.Reject(record.WrongScheme, 0, p.wrongScheme)
	} else if p.ranges {
		judgeRanges(url, tokens, verdict)
	}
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
