package route

// Patterns that start alike share a branch of a tree. A path follows at most one plain
// segment from each node, but must try every one with a wildcard.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// mostSteps bounds the nodes that one path may visit.
const mostSteps = 2000

// segment is the decoded texts of a pattern's segment, with a wildcard between each two.
type segment []string

func (s segment) isPlain() bool { return len(s) == 1 }

func (s segment) textLength() int { return len(strings.Join(s, "")) }

// matches is for a segment that is not plain. Each text is taken as early as it can be,
// which leaves the most for those after it.
func (s segment) matches(decoded string) bool {
	rest, hasStart := strings.CutPrefix(decoded, s[0])
	rest, hasEnd := strings.CutSuffix(rest, s[len(s)-1])
	if !hasStart || !hasEnd {
		return false
	}
	for _, between := range s[1 : len(s)-1] {
		if rest == "" {
			return false
		}
		_, rest, _ = strings.Cut(rest[1:], between)
	}
	return rest != ""
}

// node stands for the patterns that share some first segments.
type node struct {
	plain map[string]*node // by the next segment
	// wild has the other next segments, the most specific first.
	wild []branch
	// whole is the route of a path that ends here, and subtree that of any that goes on.
	whole, subtree string
	// A path may take so many steps in the longest of plain, and in all of wild.
	plainSteps, wildSteps int
}

type branch struct {
	segment segment
	node    *node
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

// next returns the node after a segment, or nil.
func (n *node) next(s segment) *node {
	if s.isPlain() {
		return n.plain[s[0]]
	}
	for _, b := range n.wild {
		if slices.Equal(b.segment, s) {
			return b.node
		}
	}
	return nil
}

func (n *node) steps() int {
	if n == nil {
		return 0
	}
	return 1 + n.plainSteps + n.wildSteps
}

// stepsWith returns what steps would, if a pattern were added.
func (n *node) stepsWith(segments []segment) int {
	switch {
	case n == nil:
		return 1 + len(segments)
	case len(segments) == 0:
		return n.steps()
	}
	next := n.next(segments[0])
	steps := next.stepsWith(segments[1:])
	if segments[0].isPlain() {
		return n.steps() + max(steps-n.plainSteps, 0)
	}
	return n.steps() + steps - next.steps()
}

func (n *node) add(segments []segment, isSubtree bool, route string) {
	if len(segments) == 0 {
		n.setRoute(isSubtree, route)
		return
	}
	s := segments[0]
	if s.isPlain() {
		next := child(&n.plain, s[0])
		next.add(segments[1:], isSubtree, route)
		n.plainSteps = max(n.plainSteps, next.steps())
		return
	}
	next := n.next(s)
	n.wildSteps -= next.steps()
	if next == nil {
		next = &node{}
		n.wild = append(n.wild, branch{s, next})
		for i := len(n.wild) - 1; i > 0 && n.wild[i-1].segment.textLength() < s.textLength(); i-- {
			n.wild[i-1], n.wild[i] = n.wild[i], n.wild[i-1]
		}
	}
	next.add(segments[1:], isSubtree, route)
	n.wildSteps += next.steps()
}

func (n *node) setRoute(isSubtree bool, route string) {
	switch {
	case isSubtree && n.subtree == "":
		n.subtree = route
	case !isSubtree && n.whole == "":
		n.whole = route
	}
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
	first, rest := path[1:end], path[end:]
	var room [longestOnStack]byte
	needsText := len(n.plain) > 0 || len(n.wild) > 0 && n.wild[0].segment.hasText()
	if needsText && strings.IndexByte(first, '%') >= 0 {
		first = text.View(urlutil.AppendDecoded(room[:0], first))
	}
	route = n.plain[first].match(rest)
	for i := 0; route == "" && i < len(n.wild); i++ {
		if n.wild[i].segment.matches(first) {
			route = n.wild[i].node.match(rest)
		}
	}
	return cmp.Or(route, n.subtree)
}

func (s segment) hasText() bool { return len(s) > 2 || s[0] != "" || s[1] != "" }
