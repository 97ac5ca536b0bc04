// Package domain splits a host into its subdomain, registered domain and public suffix, by
// the Public Suffix List. It is a separate package so that only the programs that need the
// list link it in. [SplitHost] takes a bare host, and the other functions take a URL.
//
// A host is read as a browser reads it: escapes are decoded, letters are put in lower
// case, and international labels get their xn-- form. A final dot is dropped. All parts
// are empty for a host that a browser refuses, for an IP address in any spelling, and for
// a name that starts with a dot.
//
// The Append functions allocate only if the decoded host is not ASCII. [AppendUnicodeHost]
// also allocates for a host with an xn-- label. The functions that return strings allocate
// their result too, unless they can return a substring of an input that is a string.
package domain

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/scheme"
)

// Rules says which rules of the Public Suffix List count.
type Rules uint8

const (
	// AllRules selects the whole list, as browsers do. That includes the private suffixes,
	// under which a company gives names to its customers, such as pages.dev.
	AllRules Rules = iota
	// ICANNOnly leaves those private suffixes out.
	ICANNOnly
)

// AppendRegistered appends the registered domain of u's host to dst. That is the public
// suffix and the label before it: "example.co.uk" for WWW.Example.co.uk. It appends
// nothing for an IP address, a bare suffix or a single label. It uses [AllRules].
func AppendRegistered[T urllex.Text](dst []byte, u urllex.URL[T]) []byte {
	return appendPart(dst, &u, suffix.Registered, AllRules)
}

// AppendRegisteredBy is [AppendRegistered] with a choice of rules. For
// a.b.pages.dev, [AllRules] give "b.pages.dev" and [ICANNOnly] "pages.dev".
func AppendRegisteredBy[T urllex.Text](dst []byte, u urllex.URL[T], rules Rules) []byte {
	return appendPart(dst, &u, suffix.Registered, rules)
}

// AppendPublicSuffix appends the public suffix of u's host to dst: "co.uk" for
// www.example.co.uk. If no rule matches, as for localhost, the suffix is the last label.
func AppendPublicSuffix[T urllex.Text](dst []byte, u urllex.URL[T], rules Rules) []byte {
	return appendPart(dst, &u, suffix.Public, rules)
}

// AppendSubdomain appends the labels before the registered domain: "a.b" for
// a.b.example.co.uk.
func AppendSubdomain[T urllex.Text](dst []byte, u urllex.URL[T], rules Rules) []byte {
	return appendPart(dst, &u, suffix.Subdomain, rules)
}

// AppendUnicodeHost appends u's whole host to dst, with its xn-- labels decoded:
// "www.bücher.de" for WWW.xn--bcher-kva.de. If any of those labels is invalid, none is
// decoded. An IP address is appended as a browser writes it.
//
// The result is for people to read. Do not compare hosts by eye, as letters of different
// scripts can look alike.
func AppendUnicodeHost[T urllex.Text](dst []byte, u urllex.URL[T]) []byte {
	start := len(dst)
	dst, _ = hosts.Append(dst, writtenHost(&u))
	host := text.View(dst[start:])
	if !strings.Contains(host, "xn--") {
		return dst
	}
	return append(dst[:start], hosts.ToUnicode(host)...)
}

func appendPart[T urllex.Text](dst []byte, u *urllex.URL[T], part suffix.Part, rules Rules) []byte {
	span, _ := u.Span(urllex.Host)
	src := text.View(u.Source())
	if suffix.IsPlain(src, span) {
		return append(dst, part.Of(src[span.Start:span.End], rules == ICANNOnly)...)
	}
	return appendPartOfAny(dst, writtenHost(u), part, rules)
}

// appendPartOfAny takes a host in any spelling.
func appendPartOfAny(dst []byte, host string, part suffix.Part, rules Rules) []byte {
	start := len(dst)
	dst, result := hosts.Append(dst, host)
	if result.Kind != hosts.Domain {
		return dst[:start]
	}
	return append(dst[:start], part.Of(text.View(dst[start:]), rules == ICANNOnly)...)
}

func writtenHost[T urllex.Text](u *urllex.URL[T]) string {
	if u.Has(urllex.Host) {
		return text.View(u.Host())
	}
	return text.View(scheme.Hostname(*u)) // RFC1738 leaves an unknown scheme's host in the path
}
