package urllexprocessor

import (
	"context"

	"go.opentelemetry.io/collector/pdata/plog"
)

func (p *urlProcessor) processLogs(ctx context.Context, logs plog.Logs) (plog.Logs, error) {
	b := p.startBatch()
	for _, resource := range logs.ResourceLogs().All() {
		b.hideInResource(resource)
		for _, scope := range resource.ScopeLogs().All() {
			b.hideInScope(scope)
			for _, logRecord := range scope.LogRecords().All() {
				b.processLogRecord(logRecord)
			}
		}
	}
	p.endBatch(ctx, b)
	return logs, nil
}

func (b *batch) processLogRecord(r plog.LogRecord) {
	b.process(&record{attributes: r.Attributes(), body: r.Body(), hasBody: true})
	if b.config.RedactAll {
		r.SetEventName(b.hiddenText(r.EventName()))
		r.SetSeverityText(b.hiddenText(r.SeverityText()))
	}
}
