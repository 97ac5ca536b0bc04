package hostset

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/host/hosts"
)

// ranges is a set of CIDR ranges. An address is looked up once for each length that they have.
type ranges struct {
	all     map[netip.Prefix]bool
	lengths []int
}

// AddRange adds a range of addresses.
func (t *Table) AddRange(prefix netip.Prefix) {
	const mappedBits = 96
	prefix = prefix.Masked()
	if prefix.Addr().Is4In6() { // as for keys
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-mappedBits)
	}
	r := &t.ranges
	if r.all == nil {
		r.all = map[netip.Prefix]bool{}
	}
	r.all[prefix] = true
	if !slices.Contains(r.lengths, prefix.Bits()) {
		r.lengths = append(r.lengths, prefix.Bits())
	}
}

func (r *ranges) contain(key string) bool {
	address, isAddress := Address(key)
	return isAddress && slices.ContainsFunc(r.lengths, func(length int) bool {
		prefix, err := address.Prefix(min(length, address.BitLen()))
		return err == nil && r.all[prefix]
	})
}

// Address returns the IP address that a key is, if it is one.
func Address(key string) (address netip.Addr, ok bool) {
	if !strings.HasPrefix(key, "[") && !hosts.EndsInNumber(key) {
		return netip.Addr{}, false
	}
	address, err := netip.ParseAddr(strings.Trim(key, "[]"))
	return address, err == nil
}
