package route

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// Patterns is a set of routes in the syntax of net/http's ServeMux, with the wildcards of OpenAPI:
//
//	/users/{user-id}      one segment of any text
//	/files/{name}.json    part of a segment, which is not empty
//	/files/{path...}      the rest of the path
//	/static/              the same, with no name
//	/{$}                  only the path that ends here
//	GET example.com/a     for one host; a URL has no method, so that is ignored
//
// When a URL matches a pattern, its route is that pattern from the first slash on. If
// several patterns match, a pattern with a host wins. Among the rest, the winner is the
// one that is more specific at the first segment where they differ. Plain text is the most
// specific, followed by the wildcard with the most text around it. If two patterns are
// equal, the one that was added first wins.
//
// The zero value is an empty set. Once all patterns are added, the set is safe for
// concurrent use.
type Patterns struct {
	anyHost node
	byHost  map[string]*node
}

// Add adds a pattern to the set. If it returns an error, the set is unchanged.
//
// Add refuses a pattern if matching a path could then take over 2,000 steps. That happens
// only with hundreds of patterns whose wildcards overlap, as those of /a/{x}/c and
// /{x}/b/c do.
func (p *Patterns) Add(pattern string) error {
	host, path, err := splitPattern(pattern)
	if err != nil {
		return fmt.Errorf("route %q: %w", pattern, err)
	}
	host = strings.ToLower(host)
	segments, isSubtree := segmentsOf(path)
	root := &p.anyHost
	if host != "" {
		root = p.byHost[host]
	}
	if root.stepsWith(segments) > mostSteps {
		return fmt.Errorf("route %q: its wildcards overlap with those of too many others, so a path could take over %d steps to match", pattern, mostSteps)
	}
	if host != "" {
		root = child(&p.byHost, host)
	}
	root.add(segments, isSubtree, path)
	return nil
}

var (
	methodSyntax   = regexp.MustCompile("^[-\\w!#$%&'*+.^`|~]+[ \t]+")
	wildcardSyntax = regexp.MustCompile(`\{([\pL_](?:[-.]?[\pL\p{Nd}_])*)(\.\.\.)?\}`)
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
	names := map[string]bool{}
	for i, segment := range segments {
		switch {
		case strings.ContainsAny(segment, "?#"):
			return errors.New("a route has no query or fragment")
		case segment == "*", strings.HasPrefix(segment, ":"):
			// ServeMux would take these literally, which no user of another router means.
			return fmt.Errorf("write {name} or {name...} for a wildcard, or %s with an escape if it is none", segment)
		case i < len(segments)-1 && (segment == "{$}" || strings.HasSuffix(segment, "...}") && segment[0] == '{'):
			return fmt.Errorf("%s must be the last segment", segment)
		case segment == "{$}":
		default:
			if err := checkWildcards(segment, names); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkWildcards adds their names to those of the segments before.
func checkWildcards(segment string, names map[string]bool) error {
	if strings.Contains(wildcardSyntax.ReplaceAllString(segment, ""), "{") {
		return fmt.Errorf("%s is no wildcard: that is a name in braces", segment)
	}
	if strings.Contains(segment, "}{") {
		return fmt.Errorf("the wildcards of %s need some text between them", segment)
	}
	for _, wildcard := range wildcardSyntax.FindAllStringSubmatch(segment, -1) {
		switch whole, name, takesRest := wildcard[0], wildcard[1], wildcard[2] != ""; {
		case takesRest && whole != segment:
			return fmt.Errorf("%s must fill its segment", whole)
		case names[name]:
			return fmt.Errorf("two wildcards are named %s", name)
		default:
			names[name] = true
		}
	}
	return nil
}

// segmentsOf takes a path that has passed checkSegments.
func segmentsOf(path string) (segments []segment, isSubtree bool) {
	written := strings.Split(path[1:], "/")
	last := written[len(written)-1]
	isSubtree = last == "" || strings.HasSuffix(last, "...}") && last[0] == '{'
	if isSubtree {
		written = written[:len(written)-1]
	}
	for _, one := range written {
		texts := segment{""}
		if one != "{$}" && one != "" {
			texts = wildcardSyntax.Split(one, -1)
		}
		for i := range texts {
			texts[i] = urlutil.Decode(texts[i])
		}
		segments = append(segments, texts)
	}
	return segments, isSubtree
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
