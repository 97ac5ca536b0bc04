package urllexprocessor

import (
	"context"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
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
	mayRename := b.config.RouteInSpanName && !hasBetterName(span)
	b.process(&record{attributes: span.Attributes()})
	span.SetName(b.hiddenText(span.Name()))
	if mayRename && b.hasURL {
		putRouteInName(span, b.webRoute())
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
