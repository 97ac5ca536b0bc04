package urllexprocessor

import (
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/urllex/urllex"
)

// signsOfBetterName are attributes of a span that knows its route, or that other conventions than HTTP's have named.
var signsOfBetterName = []string{
	"http.route", "url.template", "db.system.name", "db.system", "rpc.system.name", "rpc.system", "rpc.method", "messaging.system",
}

func hasBetterName(span ptrace.Span) bool {
	return slices.ContainsFunc(signsOfBetterName, func(key string) bool {
		_, isSet := span.Attributes().Get(key)
		return isSet
	})
}

// webRoute returns the route of a URL, or "" if that is no web URL or target.
func (b *batch) webRoute(r *record) string {
	switch strings.ToLower(b.subject.Token(r.row, urllex.Scheme)) {
	case "", "http", "https", "ws", "wss":
		return b.cappedRoute(b.value(b.routeColumn, r))
	}
	return ""
}

// putRouteInName gives the conventions' name for an HTTP span, "{method} {target}".
func (p *plan) putRouteInName(span ptrace.Span, route string) {
	if route == "" {
		return
	}
	words := strings.Fields(span.Name())
	if method := p.methodOf(span); method != "" {
		words = []string{method}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word[0] == '/' || strings.Contains(word, "://") })
	span.SetName(strings.Join(append(words, route), " "))
}

// methodOf returns "HTTP" for a method that is not known, and "" if there is none.
func (p *plan) methodOf(span ptrace.Span) string {
	for _, key := range []string{"http.request.method", "http.method"} {
		value, isSet := span.Attributes().Get(key)
		switch {
		case isSet && slices.Contains(p.methods, value.Str()):
			return value.Str()
		case isSet:
			return "HTTP"
		}
	}
	firstWord, _, _ := strings.Cut(strings.TrimPrefix(span.Name(), "HTTP "), " ")
	switch {
	case slices.Contains(p.methods, firstWord):
		return firstWord
	case slices.Contains(defaultMethods, firstWord):
		return "HTTP"
	}
	return ""
}
