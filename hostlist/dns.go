package hostlist

// The lines with which DNS servers block names. Each reader returns why a line was left out, or "".

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

var dnsmasqOptions = []string{"address", "server", "local"}

// readDnsmasq takes what follows "option=/": names that each end in a slash, and an address.
func (l *loader) readDnsmasq(option, value string) (skipped Kind) {
	end := strings.LastIndexByte(value, '/')
	switch {
	case end < 0:
		return Malformed
	case option != "address" && end+1 < len(value):
		return Resolved
	}
	for name := range strings.SplitSeq(value[:end], "/") {
		if l.setKey(name) {
			l.queue(text.View(l.key))
		} else {
			skipped = Pattern
		}
	}
	return skipped
}

// zone is what the earlier lines of a response policy zone (RPZ) have said.
type zone struct {
	// origin completes a name that has no final dot, and apex is the zone's own name, which is no
	// part of a blocked one. Each has a dot before each label and none at its end, or is empty.
	origin, apex string
	// isInParentheses is set in a record of several lines, whose numbers are no addresses.
	isInParentheses bool
}

// whole returns a name in the form of origin.
func (z *zone) whole(name string) string {
	switch {
	case name == "@":
		return z.origin
	case strings.HasSuffix(name, "."):
		return strings.TrimSuffix("."+strings.TrimSuffix(name, "."), ".")
	}
	return "." + name + z.origin
}

// follow notes where such a record starts and ends.
func (z *zone) follow(line string) {
	line, _, _ = strings.Cut(line, ";")
	if last := strings.LastIndexAny(line, "()"); last >= 0 {
		z.isInParentheses = line[last] == '('
	}
}

// readZoneLine takes a line of several words, such as "name 300 IN CNAME .".
func (l *loader) readZoneLine(line string) Kind {
	line, _, _ = strings.Cut(strings.TrimPrefix(line, "\ufeff"), ";")
	words := strings.Fields(strings.ToLower(line))
	typeAt := slices.IndexFunc(words[:min(len(words), 4)], func(word string) bool { return word == "soa" || word == "ns" || word == "cname" })
	hasOwner := typeAt > 0 && words[0] != "in" && !text.AllDigits(words[0])
	switch {
	case words[0] == "$ttl":
		return ""
	case words[0] == "$origin" && len(words) == 2:
		l.zone.origin = l.zone.whole(words[1])
		if l.zone.apex == "" && strings.HasSuffix(words[1], ".") {
			l.zone.apex = l.zone.origin
		}
		return ""
	case typeAt < 0 || typeAt == len(words)-1:
		return kindOf(words[0])
	case words[typeAt] == "cname" && hasOwner:
		return l.readPolicy(words[0], words[typeAt+1])
	case words[typeAt] == "cname":
		return Malformed
	case words[typeAt] == "soa" && hasOwner:
		l.zone.apex = l.zone.whole(words[0])
	}
	l.zone.follow(line)
	return ""
}

func (l *loader) readPolicy(name, action string) Kind {
	name = strings.TrimPrefix(strings.TrimSuffix(l.zone.whole(name), l.zone.apex), ".")
	lastLabel := name[strings.LastIndexByte(name, '.')+1:]
	switch {
	case action != "." && action != "*." && action != "rpz-drop.":
		return Resolved
	case strings.HasPrefix(lastLabel, "rpz-"), !l.setKey(name): // the first goes by the answer or the client
		return Pattern
	}
	l.queue(text.View(l.key))
	return ""
}
