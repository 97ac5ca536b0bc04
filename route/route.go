// Package route groups URLs by the shape of their paths, so that
// /users/42/orders/7 and /users/9/orders/1 both count as /users/{id}/orders/{id}.
//
// If a URL matches one of the caller's [Patterns], that pattern is its route. Otherwise
// the route is guessed: it is the path, with {id} for each segment that looks like an
// identifier. docs/stats.md has the rules for the guess. A route does not hide secrets: a
// name or a short password stays in it.
//
// The Append functions allocate nothing while dst has room.
package route

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/pathguess"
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

// Append appends the route of u to dst. If patterns is nil, the route is always guessed. A
// URL with a host and an empty path is treated as if its path were "/". Append appends
// nothing for a URL with no hierarchical path, such as mailto:a@example.com or the request
// target *.
func Append[T urllex.Text](dst []byte, u urllex.URL[T], patterns *Patterns) []byte {
	src := text.View(u.Source())
	span, _ := u.Span(urllex.Path)
	path := src[span.Start:span.End]
	if !pathguess.StartsAtRoot(path) {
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
	return pathguess.Append(dst, src[:span.End], span.Start)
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

// AppendPath appends path to dst, with {id} for each segment that looks like an
// identifier. Pass the path without its query, as AppendPath does not remove a query.
func AppendPath[T urllex.Text](dst []byte, path T) []byte {
	return pathguess.Append(dst, text.View(path), 0)
}
