package urllist

// In a sorted list where no prefix starts with another, only the last one that does not
// sort after a key can match it. Each host has such a list of its own, so a URL on a
// host with no prefixes takes no search at all.

import (
	"slices"
	"strings"
)

type prefixIndex struct {
	// byHost has the prefixes that hold a slash, by what stands before the first.
	byHost map[string]sortedPrefixes
	// inHost has the others, such as "a.example" for the entry "a.example*".
	inHost sortedPrefixes
}

type sortedPrefixes []string

// newPrefixIndex takes over its argument, and returns nil if that is empty.
func newPrefixIndex(prefixes []string) *prefixIndex {
	if len(prefixes) == 0 {
		return nil
	}
	slices.Sort(prefixes)
	x := &prefixIndex{byHost: map[string]sortedPrefixes{}}
	// A search takes fewer loads from memory if neighbours in the order lie side by side.
	joined, covering := strings.Join(prefixes, ""), ""
	for _, prefix := range prefixes {
		prefix, joined = joined[:len(prefix)], joined[len(prefix):]
		if covering != "" && strings.HasPrefix(prefix, covering) {
			continue
		}
		covering = prefix
		if host, _, hasSlash := strings.Cut(prefix, "/"); hasSlash {
			x.byHost[host] = append(x.byHost[host], prefix)
		} else {
			x.inHost = append(x.inHost, prefix)
		}
	}
	return x
}

func (x *prefixIndex) match(key string) bool {
	host, _, _ := strings.Cut(key, "/")
	return x.byHost[host].match(key) || x.inHost.match(key)
}

func (p sortedPrefixes) match(key string) bool {
	after, isEqual := slices.BinarySearch(p, key)
	return isEqual || after > 0 && strings.HasPrefix(key, p[after-1])
}
