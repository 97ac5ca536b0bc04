package field

// The fields that read a host as a browser does.

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/redact"
)

var partAppenders = [...]func([]byte, urllex.URL[string], domain.Rules) []byte{
	suffix.Registered: domain.AppendRegisteredBy[string],
	suffix.Public:     domain.AppendPublicSuffix[string],
	suffix.Subdomain:  domain.AppendSubdomain[string],
}

func hostPart(part suffix.Part) func(*Subject, *Values) {
	return func(s *Subject, out *Values) {
		icannOnly := s.Options().ICANNOnly
		s.others = s.PlainHosts(out, s.others[:0])
		out.Map(func(_ Row, span urllex.Span) urllex.Span {
			host := s.String(span)
			return within(span, host, part.Of(host, icannOnly))
		})
		s.readParts(out, s.others, part)
	}
}

// ReadDomains adds the registered domains of some rows, for a caller that splits the plain hosts itself.
func (s *Subject) ReadDomains(out *Values, rows []Row) { s.readParts(out, rows, suffix.Registered) }

func (s *Subject) readParts(out *Values, rows []Row, part suffix.Part) {
	rules := domain.AllRules
	if s.Options().ICANNOnly {
		rules = domain.ICANNOnly
	}
	fromHosts(s, out, rows, func(dst []byte, u urllex.URL[string]) []byte { return partAppenders[part](dst, u, rules) })
}

func unicodeHost(s *Subject, out *Values) {
	fromHosts(s, out, s.WithParts, domain.AppendUnicodeHost[string])
}

// fromHosts hides the whole value if any of the host is hidden.
func fromHosts(s *Subject, out *Values, rows []Row, appendTo func([]byte, urllex.URL[string]) []byte) {
	for _, row := range rows {
		switch {
		case hidesHost(s, row):
			out.Add(row, s.Keep(redact.Mask))
		case s.Changed(row) != nil:
			start := len(s.Text)
			s.Text = appendTo(s.Text, s.Changed(row).WithOwnHost())
			out.AddUnlessEmpty(row, s.From(start))
		case s.Has(row, urllex.Host) || s.Has(row, urllex.Scheme): // most targets in a log have neither
			start := len(s.Text)
			s.Text = appendTo(s.Text, s.Scanned(row))
			out.AddUnlessEmpty(row, s.From(start))
		}
	}
}

func hidesHost(s *Subject, row Row) bool { return s.Changed(row) != nil && s.Changed(row).HidesHost() }

func unlessHostIsHidden(fill func(*Subject, *Values)) func(*Subject, *Values) {
	return func(s *Subject, out *Values) {
		fill(s, out)
		out.Map(func(row Row, value urllex.Span) urllex.Span {
			if hidesHost(s, row) {
				return urllex.Span{}
			}
			return value
		})
	}
}

// topLevelDomain is the public suffix, but not that of a lone label such as localhost.
func topLevelDomain(s *Subject, out *Values) {
	s.registered.Reset()
	hostPart(suffix.Registered)(s, &s.registered)
	hostPart(suffix.Public)(s, out)
	out.Map(func(row Row, public urllex.Span) urllex.Span {
		if !s.registered.Has(row) && !strings.Contains(s.String(public), ".") {
			return urllex.Span{}
		}
		return public
	})
}
