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

// webRoute returns the route of the URL in hand, or "" if that is no web URL or target.
func (b *batch) webRoute() string {
	scheme, _ := b.subject.URL.Token(urllex.Scheme)
	switch strings.ToLower(scheme) {
	case "", "http", "https", "ws", "wss":
		return asUTF8(b.readRoute(&b.subject).Text)
	}
	return ""
}

// putRouteInName gives the conventions' name for an HTTP span, "{method} {target}".
func putRouteInName(span ptrace.Span, route string) {
	if route == "" {
		return
	}
	words := strings.Fields(span.Name())
	if method := methodOf(span); method != "" {
		words = []string{method}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word[0] == '/' || strings.Contains(word, "://") })
	span.SetName(strings.Join(append(words, route), " "))
}

var methods = []string{"GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH", "CONNECT", "TRACE", "QUERY"}

// methodOf returns "HTTP" for a method that the conventions do not list, and "" if there is none.
func methodOf(span ptrace.Span) string {
	for _, key := range []string{"http.request.method", "http.method"} {
		value, isSet := span.Attributes().Get(key)
		switch {
		case isSet && slices.Contains(methods, value.Str()):
			return value.Str()
		case isSet:
			return "HTTP"
		}
	}
	firstWord, _, _ := strings.Cut(strings.TrimPrefix(span.Name(), "HTTP "), " ")
	if slices.Contains(methods, firstWord) {
		return firstWord
	}
	return ""
}
