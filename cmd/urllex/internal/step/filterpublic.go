package step

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hostset"
	"github.com/urllex/urllex/internal/host/suffix"
)

// notPublic has the ranges of IANA's special-purpose registries, and multicast. Of IPv6,
// it needs only those in globalIPv6.
var notPublic = prefixes(`
	0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
	192.31.196.0/24 192.52.193.0/24 192.88.99.0/24 192.168.0.0/16 192.175.48.0/24 198.18.0.0/15
	198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4
	2001::/23 2001:db8::/32 2002::/16 2620:4f:8000::/48 3fff::/20`)

var globalIPv6 = netip.MustParsePrefix("2000::/3")

func prefixes(list string) (all []netip.Prefix) {
	for word := range strings.FieldsSeq(list) {
		all = append(all, netip.MustParsePrefix(word))
	}
	return all
}

// isPublic reports whether a browser's host could be on the public internet. It may use buf.
func isPublic(host string, buf *[]byte) bool {
	if hostset.IsPlainName(host) {
		return isPublicName(host)
	}
	key, ok := hostset.AppendKey((*buf)[:0], host)
	*buf = key
	if !ok {
		return false
	}
	address, isAddress := hostset.Address(text.View(key))
	switch {
	case !isAddress:
		return hostset.IsPlainName(text.View(key)) && isPublicName(text.View(key))
	case host[0] == '[' && !globalIPv6.Contains(address):
		return false
	}
	return !slices.ContainsFunc(notPublic, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

func isPublicName(name string) bool {
	const longestLabel = 63
	if len(name) > longestLabel {
		isTooLong := func(label string) bool { return len(label) > longestLabel }
		if len(name) > hostset.MaxKey || slices.ContainsFunc(strings.Split(name, "."), isTooLong) {
			return false
		}
	}
	// These two are listed suffixes, but name the DNS's own records, home networks and Tor's services.
	return !strings.HasSuffix(name, ".arpa") && !strings.HasSuffix(name, ".onion") && suffix.IsRegistrable(name)
}
