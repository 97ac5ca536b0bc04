package urllexprocessor

import (
	"context"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/urllex/urllex/internal/field"
)

func (p *urlProcessor) processTraces(ctx context.Context, traces ptrace.Traces) (ptrace.Traces, error) {
	b := p.startBatch()
	for _, resource := range traces.ResourceSpans().All() {
		b.hideInResource(resource)
		for _, scope := range resource.ScopeSpans().All() {
			b.hideInScope(scope)
			for _, span := range scope.Spans().All() {
				b.processSpan(span)
			}
		}
	}
	p.endBatch(ctx, b)
	return traces, nil
}

func (b *batch) processSpan(span ptrace.Span) {
	hasURL := b.process(&record{attributes: span.Attributes()})
	span.SetName(b.hiddenText(span.Name()))
	if hasURL && b.config.RouteInSpanName {
		putRouteInName(span, field.Template(&b.subject).Text)
	}
	if !b.config.RedactAll {
		return
	}
	span.Status().SetMessage(b.hiddenText(span.Status().Message()))
	b.hideInTraceState(span.TraceState())
	for _, event := range span.Events().All() {
		event.SetName(b.hiddenText(event.Name()))
		b.hideInMap(event.Attributes())
	}
	for _, link := range span.Links().All() {
		b.hideInTraceState(link.TraceState())
		b.hideInMap(link.Attributes())
	}
}

func (b *batch) hideInTraceState(state pcommon.TraceState) {
	state.FromRaw(b.hiddenText(state.AsRaw()))
}

// putRouteInName gives the conventions' name for an HTTP span, "{method} {target}".
func putRouteInName(span ptrace.Span, route string) {
	if _, isRouted := span.Attributes().Get("http.route"); isRouted || route == "" {
		return // the server's own router knows better
	}
	name, method := span.Name(), methodOf(span)
	switch {
	case method != "":
		span.SetName(method + " " + route)
	case name == "" || name[0] == '/' || strings.Contains(name, "://"):
		span.SetName(route)
	case !strings.HasSuffix(name, route):
		span.SetName(name + " " + route)
	}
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
