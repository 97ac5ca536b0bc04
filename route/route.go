// Package route groups URLs by the shape of their paths, so that
// /users/42/orders/7 and /users/9/orders/1 both count as /users/{id}/orders/{id}.
//
// A route is the first of these that applies: one of the caller's [Patterns], or
// the path with {id} for each segment that looks like an identifier. The second
// is a guess, whose rules are in docs/stats.md. It is no redaction: a name or a
// short password stays in the route.
//
// The Append functions allocate nothing while dst has room.
package route

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Of returns the route of a URL, as [Append] gives it.
func Of[T urllex.Text](u urllex.URL[T], patterns *Patterns) string {
	var room [usualRoute]byte
	return string(Append(room[:0], u, patterns))
}

// OfPath returns the route of a path, as [AppendPath] gives it.
func OfPath[T urllex.Text](path T) string {
	var room [usualRoute]byte
	return string(AppendPath(room[:0], path))
}

// usualRoute is room enough for most routes, which then take one allocation.
const usualRoute = 128

// Append appends the route of a URL. Patterns may be nil. An empty path after a
// host has the route of "/". A URL with no hierarchy, such as mailto:a@example.com
// or the target *, has none, and nothing is appended.
func Append[T urllex.Text](dst []byte, u urllex.URL[T], patterns *Patterns) []byte {
	src := text.View(u.Source())
	span, _ := u.Span(urllex.Path)
	path := src[span.Start:span.End]
	if !startsAtRoot(path) {
		var isHierarchical bool
		path, isHierarchical = oddPath(path, u.Has(urllex.Scheme), u.Has(urllex.Host))
		if !isHierarchical {
			return dst
		}
		src, span = path, urllex.Span{End: len(path)}
	}
	if patterns != nil {
		if matched := patterns.match(text.View(u.Host()), path); matched != "" {
			return append(dst, matched...)
		}
	}
	return appendGuess(dst, src[:span.End], span.Start)
}

// startsAtRoot reports whether a path starts with one slash, as nearly all do.
func startsAtRoot(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//")
}

// oddPath returns what stands for any other path.
func oddPath(path string, hasScheme, hasHost bool) (standsFor string, isHierarchical bool) {
	switch {
	case !hasScheme:
		return path, path != "" && path != "*"
	case path == "":
		return "/", hasHost
	}
	return path, hasHost // RFC 1738 leaves the host of an unknown scheme in the path
}

// AppendPath appends a path with {id} for each segment that looks like an identifier.
// Give it only the path: it would copy a query.
func AppendPath[T urllex.Text](dst []byte, path T) []byte {
	return appendGuess(dst, text.View(path), 0)
}
