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
				r := b.newRecord(logRecord.Attributes(), finishLog)
				r.body, r.hasBody, r.log = logRecord.Body(), true, logRecord
				b.add(r)
			}
		}
	}
	p.endBatch(ctx, b)
	return logs, nil
}

func finishLog(b *batch, r *record) {
	if b.config.RedactAll {
		r.log.SetEventName(b.hiddenText(r.log.EventName()))
		r.log.SetSeverityText(b.hiddenText(r.log.SeverityText()))
	}
}
