package domain

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
	"github.com/urllex/urllex/internal/host/suffix"
)

// Parts holds the parts of a host. A part that the host lacks is empty.
type Parts struct {
	Subdomain    string // "a.b" for a.b.example.co.uk
	Registered   string // "example.co.uk"
	PublicSuffix string // "co.uk"
}

// SplitHost splits a host that is not part of a URL. It ignores a port, so it can take the
// Host field of an http.Request.
func SplitHost[T urllex.Text](host T, rules Rules) Parts {
	name := domainName(host[:len(hosts.WithoutPort(text.View(host)))])
	icannOnly := rules == ICANNOnly
	return Parts{suffix.Subdomain.Of(name, icannOnly), suffix.Registered.Of(name, icannOnly), suffix.Public.Of(name, icannOnly)}
}

// Registered returns the registered domain of u's host, such as "example.co.uk". See
// [AppendRegistered].
func Registered[T urllex.Text](u urllex.URL[T]) string { return RegisteredBy(u, AllRules) }

// RegisteredBy returns the registered domain of u's host under the given rules. See
// [AppendRegisteredBy].
func RegisteredBy[T urllex.Text](u urllex.URL[T], rules Rules) string {
	return partOf(&u, suffix.Registered, rules)
}

// PublicSuffix returns the public suffix of u's host, such as "co.uk". See
// [AppendPublicSuffix].
func PublicSuffix[T urllex.Text](u urllex.URL[T], rules Rules) string {
	return partOf(&u, suffix.Public, rules)
}

// Subdomain returns the labels before the registered domain of u's host. See
// [AppendSubdomain].
func Subdomain[T urllex.Text](u urllex.URL[T], rules Rules) string {
	return partOf(&u, suffix.Subdomain, rules)
}

// UnicodeHost returns u's host with its xn-- labels decoded. See [AppendUnicodeHost].
func UnicodeHost[T urllex.Text](u urllex.URL[T]) string { return string(AppendUnicodeHost(nil, u)) }

func partOf[T urllex.Text](u *urllex.URL[T], part suffix.Part, rules Rules) string {
	return part.Of(domainName(text.As[T](writtenHost(u))), rules == ICANNOnly)
}

// domainName returns a host as a browser writes it, or "" if it is no domain. The
// result shares no memory with a byte slice.
func domainName[T urllex.Text](host T) string {
	if suffix.IsPlain(text.View(host), urllex.Span{End: len(host)}) {
		return string(host)
	}
	name, result := hosts.Append(nil, text.View(host))
	if result.Kind != hosts.Domain {
		return ""
	}
	return string(name)
}
