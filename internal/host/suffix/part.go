package suffix

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
)

// Part names a part of a domain name.
type Part uint8

// The parts.
const (
	Registered Part = iota
	Public
	Subdomain
)

// IsPlainByte reports whether a byte may stand in a host that [Part.Of] takes as it is written.
func IsPlainByte(b byte) bool {
	return b >= 'a' && b <= 'z' || text.IsDigit(b) || b == '-' || b == '.' || b == '_'
}

var plainInName = search.NewSet(IsPlainByte)

// IsPlain reports whether a URL has a host that [Part.Of] can take as it is
// written. It takes the whole URL, as few hosts alone would fill a vector.
func IsPlain(url string, host urllex.Span) bool {
	near := url[:min(len(url), max(host.End, search.ShortestTriples))]
	return host.Start < host.End && plainInName.Skip(near, host.Start, search.Vector) >= host.End
}

// Of returns the part of a host that is in lower-case ASCII with no escapes, or
// "" if it has no such part.
func (p Part) Of(host string, icannOnly bool) string {
	name := strings.TrimSuffix(host, ".")
	if name == "" || name[0] == '.' {
		return ""
	}
	registered, public := split(name, icannOnly)
	switch {
	case public == len(name), text.IsDigit(name[public]) && hosts.EndsInNumber(name):
		return ""
	case p == Registered:
		return name[registered:]
	case p == Public:
		return name[public:]
	case registered == 0 || registered == len(name):
		return ""
	}
	return name[:registered-1]
}
