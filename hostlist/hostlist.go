// Package hostlist matches hosts against a list, such as a block list.
//
// A name in a [Set] matches itself and its subdomains, an IP address only itself,
// and a CIDR range the addresses in it. Both sides are read as a browser reads a host, so that all of a
// row are the same:
//
//	example.com        EXAMPLE.com.   %65xample.com   example。com
//	xn--bcher-kva.de   Bücher.de
//	127.0.0.1          0x7f.1         2130706433      [::ffff:7f00:1]
//
// Take a URL's host from package whatwg, as another parser may see another host
// than a browser would contact.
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

// Set is a set of names and IP addresses. It holds their text, so its answers are
// exact. Its zero value is empty and ready to use; do not copy one that is in use.
// Any number of goroutines may match at once, as long as none adds to the set.
type Set hostset.Table

var errFull = errors.New("the hosts take more than the limit of 2 GiB")

func (s *Set) table() *hostset.Table { return (*hostset.Table)(s) }

// Len returns the number of distinct names, addresses and ranges.
func (s *Set) Len() int { return s.table().Len() }

// Add adds a name, an IP address or a CIDR range. "*.name" and ".name" are the same
// as "name", and an IPv6 address needs no brackets. It refuses all else, such as a port, a
// '*' elsewhere, or a name that the DNS could not hold.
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

// Match reports whether a host is in the set, or is a subdomain of a name in it. A
// port is ignored, so the host may be that of an http.Request. What a browser would
// refuse as a host matches nothing.
//
// Match allocates only for a host that is not ASCII, and package whatwg gives none
// such for a web URL.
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

// MatchBytes is [Set.Match] for bytes.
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
