// Package hostlist matches hosts against a list, such as a block list.
//
// A name in a [Set] matches itself and its subdomains. An IP address matches only itself,
// and a CIDR range matches the addresses in it. Both the entries and the hosts to match
// are read as a browser reads a host. So all spellings in each of these rows are the same
// host:
//
//	example.com        EXAMPLE.com.   %65xample.com   example。com
//	xn--bcher-kva.de   Bücher.de
//	127.0.0.1          0x7f.1         2130706433      [::ffff:7f00:1]
//
// To match a URL, get its host from package whatwg. Another parser may find a different
// host in the URL than the one that a browser would contact.
package hostlist

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
	"github.com/urllex/urllex/internal/host/hostset"
)

// Set is a set of names, IP addresses and CIDR ranges. It stores the entries themselves,
// not just hashes, so it never gives a false match.
//
// The zero value is an empty set, ready to use. Do not copy a Set that is in use. Any
// number of goroutines may match at once, as long as none adds to the set.
type Set hostset.Table

var errFull = errors.New("the hosts take more than the limit of 2 GiB")

func (s *Set) table() *hostset.Table { return (*hostset.Table)(s) }

// Len returns the number of distinct names, addresses and ranges.
func (s *Set) Len() int { return s.table().Len() }

// Add adds a name, an IP address or a CIDR range. "*.name" and ".name" are the same as
// "name", and an IPv6 address needs no brackets. Add returns an error for anything else,
// such as a host with a port, a '*' in another place, or a name that the DNS could not
// hold.
func (s *Set) Add(host string) error {
	if prefix, err := netip.ParsePrefix(host); err == nil {
		s.table().AddRange(prefix)
		return nil
	}
	key, ok := appendEntry(nil, host)
	if !ok {
		return fmt.Errorf("%q is not a host name or an IP address, nor a CIDR range", host)
	}
	if !s.table().Queue(text.View(key)) {
		return errFull
	}
	s.table().Index()
	return nil
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Match reports whether a host is in the set, or is a subdomain of a name in the set. It
// ignores a port, so it can take the Host field of an http.Request. A host that a browser
// would refuse matches nothing.
//
// Match allocates only for a host that is not ASCII. The host of a web URL from package
// whatwg is always ASCII.
func (s *Set) Match(host string) bool {
	host = hosts.WithoutPort(host)
	if hostset.IsPlainName(host) {
		return s.table().Match(host, urllex.Span{End: len(host)})
	}
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	key, ok := appendKey((*buf)[:0], host)
	*buf = key
	return ok && s.table().Match(text.View(key), urllex.Span{End: len(key)})
}

// MatchBytes is like [Set.Match], but takes a byte slice.
func (s *Set) MatchBytes(host []byte) bool { return s.Match(text.View(host)) }

// appendKey also takes an IPv6 address with no brackets, as net/url gives one.
func appendKey(dst []byte, host string) (key []byte, ok bool) {
	if strings.Count(host, ":") < 2 || host[0] == '[' {
		return hostset.AppendKey(dst, host)
	}
	start := len(dst)
	dst = append(dst, '[')
	dst = append(dst, host...)
	dst = append(dst, ']')
	end := len(dst)
	dst, ok = hostset.AppendKey(dst, text.View(dst[start:]))
	return append(dst[:start], dst[end:]...), ok
}

// appendEntry is stricter than a browser, which would take "a.com,42" and "ad*.com" for names.
func appendEntry(dst []byte, host string) (key []byte, ok bool) {
	name, hasWildcard := strings.CutPrefix(host, "*.")
	if !hasWildcard {
		name, hasWildcard = strings.CutPrefix(host, ".")
	}
	if hostset.IsPlainName(name) {
		return append(dst, name...), len(name) <= hostset.MaxKey
	}
	start := len(dst)
	dst, ok = appendKey(dst, name)
	written := text.View(dst[start:])
	switch {
	case !ok || len(written) > hostset.MaxKey:
		return dst, false
	case isAddress(written):
		return dst, !hasWildcard // "*.0.1" is not 0.0.0.1
	}
	return dst, hostset.IsPlainName(written)
}

func isAddress(key string) bool {
	return strings.HasPrefix(key, "[") || hosts.EndsInNumber(key) && !strings.HasSuffix(key, ".")
}
