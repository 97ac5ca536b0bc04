package route

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// Patterns is a set of routes in the syntax of net/http's ServeMux:
//
//	/users/{name}         one segment of any text
//	/files/{path...}      the rest of the path
//	/static/              the same, with no name
//	/{$}                  only the path that ends here
//	GET example.com/a     for one host; a URL has no method, so that is ignored
//
// The route of a URL that matches is the pattern from its first slash on. If
// several match, one with a host wins, and then the one that is more specific
// at the first segment where they differ. Of equal ones, the first is kept.
//
// The zero value is empty. Once all are added, it is safe for concurrent use.
type Patterns struct {
	anyHost node
	byHost  map[string]*node
}

// node stands for the patterns that share some first segments.
type node struct {
	literals map[string]*node // by the next segment, decoded
	wildcard *node
	// whole is the route of a path that ends here, and subtree that of any that goes on.
	whole, subtree string
}

// Add adds a pattern. One with an error leaves the set as it was.
func (p *Patterns) Add(pattern string) error {
	host, path, err := splitPattern(pattern)
	if err != nil {
		return fmt.Errorf("route %q: %w", pattern, err)
	}
	at := &p.anyHost
	if host != "" {
		at = child(&p.byHost, strings.ToLower(host))
	}
	at.add(path)
	return nil
}

var (
	methodSyntax   = regexp.MustCompile("^[-\\w!#$%&'*+.^`|~]+[ \t]+")
	wildcardSyntax = regexp.MustCompile(`^\{([\pL_][\pL\p{Nd}_]*)(\.\.\.)?\}$`)
)

func splitPattern(pattern string) (host, path string, err error) {
	pattern = strings.TrimSpace(pattern)
	pattern = pattern[len(methodSyntax.FindString(pattern)):]
	slash := strings.IndexByte(pattern, '/')
	if slash < 0 {
		return "", "", errors.New("it has no path, which starts with /")
	}
	host, path = pattern[:slash], pattern[slash:]
	afterAddress := host[strings.LastIndexByte(host, ']')+1:]
	if strings.ContainsAny(host, "{}*,;\" \t") || strings.Contains(afterAddress, ":") {
		return "", "", errors.New("only a method and a host, with no scheme or port, may stand before the first /")
	}
	return host, path, checkSegments(strings.Split(path[1:], "/"))
}

func checkSegments(segments []string) error {
	var names []string
	for i, segment := range segments {
		isLast := i == len(segments)-1
		wildcard := wildcardSyntax.FindStringSubmatch(segment)
		switch {
		case strings.ContainsAny(segment, "?#"):
			return errors.New("a route has no query or fragment")
		case segment == "*", strings.HasPrefix(segment, ":"):
			// ServeMux would take these literally, which no user of another router means.
			return fmt.Errorf("write {name} or {name...} for a wildcard, or %s with an escape if it is none", segment)
		case !strings.Contains(segment, "{"):
		case segment != "{$}" && wildcard == nil:
			return fmt.Errorf("%s is no wildcard: that is a name in braces, and fills its segment", segment)
		case !isLast && (wildcard == nil || wildcard[2] != ""):
			return fmt.Errorf("%s must be the last segment", segment)
		case wildcard == nil:
		case slices.Contains(names, wildcard[1]):
			return fmt.Errorf("two wildcards are named %s", wildcard[1])
		default:
			names = append(names, wildcard[1])
		}
	}
	return nil
}

func child(children *map[string]*node, name string) *node {
	if *children == nil {
		*children = map[string]*node{}
	}
	if (*children)[name] == nil {
		(*children)[name] = &node{}
	}
	return (*children)[name]
}

// add takes a path that has passed checkSegments.
func (n *node) add(path string) {
	segments := strings.Split(path[1:], "/")
	last := segments[len(segments)-1]
	isSubtree := last == "" || strings.HasSuffix(last, "...}") && last[0] == '{'
	if isSubtree {
		segments = segments[:len(segments)-1]
	}
	for _, segment := range segments {
		n = n.next(segment)
	}
	route := &n.whole
	if isSubtree {
		route = &n.subtree
	}
	if *route == "" {
		*route = path
	}
}

func (n *node) next(segment string) *node {
	switch {
	case segment == "{$}":
		return child(&n.literals, "")
	case !strings.HasPrefix(segment, "{"):
		return child(&n.literals, urlutil.Decode(segment))
	case n.wildcard == nil:
		n.wildcard = &node{}
	}
	return n.wildcard
}

// longestOnStack is more than any host, and than nearly any segment.
const longestOnStack = 256

// match returns "" if no pattern matches.
func (p *Patterns) match(host, path string) (route string) {
	if p == nil || !strings.HasPrefix(path, "/") {
		return ""
	}
	if len(p.byHost) > 0 && len(host) <= longestOnStack {
		var room [longestOnStack]byte
		lower := text.AppendLower(room[:0], strings.TrimSuffix(host, "."))
		route = p.byHost[string(lower)].match(path)
	}
	if route == "" {
		route = p.anyHost.match(path)
	}
	return route
}

// match takes what is left of a path, from a slash on. It visits no node twice.
func (n *node) match(path string) (route string) {
	if n == nil {
		return ""
	}
	if path == "" {
		return n.whole
	}
	end := text.IndexFrom(path, 1, '/')
	segment, rest := path[1:end], path[end:]
	route = n.literal(segment).match(rest)
	if route == "" && segment != "" {
		route = n.wildcard.match(rest)
	}
	if route == "" {
		route = n.subtree
	}
	return route
}

func (n *node) literal(segment string) *node {
	if len(n.literals) == 0 || strings.IndexByte(segment, '%') < 0 {
		return n.literals[segment]
	}
	var room [longestOnStack]byte
	return n.literals[string(urlutil.AppendDecoded(room[:0], segment))]
}
