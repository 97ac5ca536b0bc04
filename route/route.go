// Package route groups URLs by the shape of their paths, so that
// /users/42/orders/7 and /users/9/orders/1 both count as /users/{id}/orders/{id}.
//
// A route is the first of these that applies: one of the caller's [Patterns], or
// the path with {id} for each segment that looks like an identifier. The second
// is a guess, whose rules are in docs/routes.md. It is no redaction: a name or a
// short password stays in the route.
//
// Nothing is allocated while dst has room.
package route

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

const placeholder = "{id}"

// Append appends the route of a URL. Patterns may be nil. An empty path after a
// host has the route of "/". A URL with no hierarchy, such as mailto:a@example.com
// or the target *, has none, and nothing is appended.
func Append[T urllex.Text](dst []byte, u urllex.URL[T], patterns *Patterns) []byte {
	tokens := u.Tokens()
	return appendRoute(dst, text.View(u.Source()), &tokens, patterns)
}

func appendRoute(dst []byte, src string, tokens *urllex.Tokens, patterns *Patterns) []byte {
	_, hasScheme := tokens.Span(urllex.Scheme)
	host, hasHost := tokens.Span(urllex.Host)
	span, _ := tokens.Span(urllex.Path)
	path := src[span.Start:span.End]
	switch {
	case !hasScheme && (path == "" || path == "*"):
		return dst
	case !hasScheme:
	case !hasHost:
		// RFC 1738 leaves the host of an unknown scheme in the path.
		if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") {
			return dst
		}
	case path == "":
		path = "/"
	}
	if matched := patterns.match(src[host.Start:host.End], path); matched != "" {
		return append(dst, matched...)
	}
	return appendGuess(dst, path)
}

// AppendPath appends a path with {id} for each segment that looks like an identifier.
func AppendPath[T urllex.Text](dst []byte, path T) []byte { return appendGuess(dst, text.View(path)) }

// A segment of these bytes stays as it is, so most paths take one search and one copy.
var neverInID = search.NewSet(func(b byte) bool { return !text.IsDigit(b) && b != '@' && b != ';' })

func appendGuess(dst []byte, path string) []byte {
	copied := 0
	for from := 0; ; {
		clue := neverInID.Skip(path, from, search.Vector)
		if clue == len(path) {
			return append(dst, path[copied:]...)
		}
		start := clue
		for start > from && path[start-1] != '/' {
			start--
		}
		end, seen := start, class(0)
		for ; end < len(path) && path[end] != '/'; end++ {
			seen |= classes[path[end]]
		}
		from = end
		isShortName := end-start < shortestSerial && seen&(letter|dot|rare) == letter // such as v2
		if !isShortName {
			dst = append(dst, path[copied:start]...)
			dst = appendSegment(dst, path[start:end], seen)
			copied = end
		}
	}
}

func appendSegment(dst []byte, segment string, seen class) []byte {
	if seen&(letter|rare) == 0 {
		return append(dst, placeholder...)
	}
	if seen&rare != 0 {
		segment, _, _ = strings.Cut(segment, ";") // parameters, such as a session's id
	}
	if isNumber(segment) || seen&rare != 0 && isAddress(segment) {
		return append(dst, placeholder...)
	}
	if seen&dot == 0 {
		if hasGeneratedWord(segment) {
			segment = placeholder
		}
		return append(dst, segment...)
	}
	if stem := withoutExtensions(segment); isNumber(stem) {
		dst = append(dst, placeholder...)
		return append(dst, segment[len(stem):]...)
	}
	return appendPieces(dst, segment)
}

// appendPieces judges what lies between dots, as in main.3f2504e0.js. Neighbours
// that are both identifiers become one.
func appendPieces(dst []byte, segment string) []byte {
	afterID := false
	for start := 0; start <= len(segment); {
		end := text.IndexFrom(segment, start, '.')
		piece := segment[start:end]
		isID := hasGeneratedWord(piece)
		if start > 0 && !(isID && afterID) {
			dst = append(dst, '.')
		}
		switch {
		case !isID:
			dst = append(dst, piece...)
		case !afterID:
			dst = append(dst, placeholder...)
		}
		afterID = isID
		start = end + 1
	}
	return dst
}
