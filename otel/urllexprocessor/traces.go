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
				r := b.newRecord(span.Attributes(), finishSpan)
				r.span, r.mayRename = span, b.config.RouteInSpanName && !hasBetterName(span)
				b.add(r)
			}
		}
	}
	p.endBatch(ctx, b)
	return traces, nil
}

func finishSpan(b *batch, r *record) {
	span := r.span
	span.SetName(b.hiddenText(span.Name()))
	if r.mayRename && r.hasURL {
		b.putRouteInName(span, b.webRoute(r))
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
