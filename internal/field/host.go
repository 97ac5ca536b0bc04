package field

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/redact"
)

// RegisteredDomain returns the host's registered domain, if it has one.
func RegisteredDomain(s *Subject) Value { return hostPart(s, suffix.Registered) }

func publicSuffix(s *Subject) Value { return hostPart(s, suffix.Public) }
func subdomain(s *Subject) Value    { return hostPart(s, suffix.Subdomain) }

// topLevelDomain is the public suffix, but not that of a lone label such as localhost.
func topLevelDomain(s *Subject) Value {
	value := publicSuffix(s)
	if !strings.Contains(value.Text, ".") && RegisteredDomain(s).Kind == Absent {
		return Value{}
	}
	return value
}

var partAppenders = [...]func([]byte, urllex.URL[string], domain.Rules) []byte{
	suffix.Registered: domain.AppendRegisteredBy[string],
	suffix.Public:     domain.AppendPublicSuffix[string],
	suffix.Subdomain:  domain.AppendSubdomain[string],
}

func hostPart(s *Subject, part suffix.Part) Value {
	if text, ok := s.URL.PlainHostPart(part); ok {
		return unlessEmpty(text)
	}
	if !s.URL.Has(urllex.Host) && !s.URL.Has(urllex.Scheme) && !s.URL.HasSecrets() { // most targets in a log
		return Value{}
	}
	rules := domain.AllRules
	if s.URL.ICANNOnly() {
		rules = domain.ICANNOnly
	}
	return fromHost(s, func(dst []byte, u urllex.URL[string]) []byte { return partAppenders[part](dst, u, rules) })
}

func unicodeHost(s *Subject) Value { return fromHost(s, domain.AppendUnicodeHost[string]) }

// fromHost hides the whole value if any of the host is hidden.
func fromHost(s *Subject, appendTo func([]byte, urllex.URL[string]) []byte) Value {
	if s.URL.HidesHost() {
		return textValue(redact.Mask)
	}
	scanned := s.URL.Scanned()
	return unlessEmpty(s.URL.Build(func(dst []byte) []byte { return appendTo(dst, scanned) }))
}
