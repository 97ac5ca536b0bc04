package hostlist

// The lines with which DNS servers block names.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

var dnsmasqOptions = []string{"address", "server", "local"}

// readDnsmasq takes what follows "option=/": names that each end in a slash, and an address.
func (l *loader) readDnsmasq(option, value string) (skipped Kind) {
	end := strings.LastIndexByte(value, '/')
	isForwarded := option != "address" && end+1 < len(value)
	if end < 0 || isForwarded {
		return Malformed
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
	// origin is the zone's own name, with which a name that has a final dot ends.
	origin string
	// isInParentheses is set in a record of several lines, whose numbers are no addresses.
	isInParentheses bool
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
	switch {
	case words[0] == "$ttl":
		return ""
	case words[0] == "$origin" && len(words) == 2:
		l.zone.origin = strings.Clone(words[1])
		return ""
	case typeAt < 0 || typeAt == len(words)-1:
		return kindOf(words[0])
	case words[typeAt] == "cname":
		return l.readPolicy(words[0], words[typeAt+1])
	case words[typeAt] == "soa" && strings.HasSuffix(words[0], "."):
		l.zone.origin = strings.Clone(words[0])
	}
	l.zone.follow(line)
	return ""
}

func (l *loader) readPolicy(name, action string) Kind {
	name = strings.TrimSuffix(name, "."+l.zone.origin)
	lastLabel := name[strings.LastIndexByte(name, '.')+1:]
	switch {
	case action == "rpz-passthru.":
		return Exception
	case action != "." && action != "*." && action != "rpz-drop.":
		return Malformed
	case strings.HasPrefix(lastLabel, "rpz-"), !l.setKey(name): // the first goes by the answer or the client
		return Pattern
	}
	l.queue(text.View(l.key))
	return ""
}
