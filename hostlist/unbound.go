package hostlist

// The lines of Unbound's configuration that block names:
//
//	server:
//	    local-zone: "ads.example." always_nxdomain
//	    local-data: "tracker.example. 3600 IN A 0.0.0.0"

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Unbound never looks up a name in a zone of the first types. It does in the others,
// though block_a leaves only IPv6.
var (
	blockingZoneTypes = []string{
		"always_nxdomain", "always_null", "always_refuse", "always_deny", "always_nodata",
		"static", "refuse", "deny", "redirect", "inform_deny", "inform_redirect",
	}
	resolvingZoneTypes = []string{
		"transparent", "typetransparent", "always_transparent", "inform", "nodefault", "noview", "ipset", "block_a",
	}
)

func startsAsUnbound(word string) bool {
	option, _, hasColon := strings.Cut(word, ":")
	return hasColon && (option == "local-zone" || option == "local-data" || word == "server:")
}

// readUnbound returns why a line was left out, or "".
func (l *loader) readUnbound(line string) Kind {
	line, _, _ = strings.Cut(strings.ToLower(line), "#")
	option, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "server:"), ":")
	words := strings.FieldsFunc(value, func(r rune) bool { return r <= ' ' || r == '"' || r == '\'' })
	option = strings.TrimSpace(option)
	switch {
	case option == "":
		return ""
	case option == "local-zone" && len(words) == 2:
		return l.readLocalZone(words[0], words[1])
	case option == "local-data" && len(words) >= 3:
		return l.readLocalData(words[0], words[len(words)-2], words[len(words)-1])
	}
	return Malformed
}

func (l *loader) readLocalZone(name, zoneType string) Kind {
	switch {
	case slices.Contains(resolvingZoneTypes, zoneType):
		return Resolved
	case !slices.Contains(blockingZoneTypes, zoneType):
		return Malformed
	case !l.setKey(name):
		return Pattern
	}
	l.queue(text.View(l.key))
	l.blockedZone = strings.TrimSuffix(name, ".")
	return ""
}

func (l *loader) readLocalData(name, recordType, answer string) Kind {
	if strings.TrimSuffix(name, ".") == l.blockedZone { // this only says where the zone is redirected to
		return ""
	}
	address, err := netip.ParseAddr(answer)
	if err != nil || recordType != "a" && recordType != "aaaa" || !leadsNowhere(address.String()) {
		return Resolved
	}
	return l.readNames(address.String(), name)
}
