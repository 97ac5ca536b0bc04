package urllexprocessor

import (
	"context"
	"slices"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/masked"
	"github.com/urllex/urllex/redact"
)

const scopeName = "github.com/urllex/urllex/otel/urllexprocessor"

type result int

const (
	valid result = iota
	invalid
	missing
)

var resultNames = [...]string{valid: "valid", invalid: "invalid", missing: "missing"}

// urlProcessor never changes once made. All that does is in a batch.
type urlProcessor struct {
	config   *Config
	grammar  *urllex.Grammar
	fields   []field.Field
	redactor *redact.Redactor // nil if secrets stay

	urls     metric.Int64Counter
	byResult [len(resultNames)]metric.AddOption
}

func newProcessor(set processor.Settings, config *Config) (p *urlProcessor, err error) {
	p = &urlProcessor{config: config}
	p.grammar, err = config.grammar()
	if err != nil {
		return nil, err
	}
	for _, f := range field.Attributes() {
		if slices.Contains(config.Attributes, f.Attribute) {
			p.fields = append(p.fields, f)
		}
	}
	if config.Redact {
		p.redactor = redact.New(config.SecretKeys...)
	}
	for i, name := range resultNames {
		p.byResult[i] = metric.WithAttributeSet(attribute.NewSet(attribute.String("processor", set.ID.String()), attribute.String("result", name)))
	}
	p.urls, err = set.MeterProvider.Meter(scopeName).Int64Counter("otelcol_processor_urllex_urls",
		metric.WithDescription("Records by whether their URL is valid, invalid or missing."), metric.WithUnit("{record}"))
	return p, err
}

func (p *urlProcessor) processLogs(ctx context.Context, logs plog.Logs) (plog.Logs, error) {
	b := p.newBatch()
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				if p.config.FromAttribute == "" {
					b.process(record.Body(), true, record.Attributes())
					continue
				}
				source, ok := record.Attributes().Get(p.config.FromAttribute)
				b.process(source, ok, record.Attributes())
				b.redactValue(record.Body()) // it is often the line that the attribute came from
			}
		}
	}
	p.count(ctx, b)
	return logs, nil
}

func (p *urlProcessor) processTraces(ctx context.Context, traces ptrace.Traces) (ptrace.Traces, error) {
	b := p.newBatch()
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				source, ok := span.Attributes().Get(p.config.FromAttribute)
				b.process(source, ok, span.Attributes())
				if p.redactor != nil {
					span.SetName(p.redactor.String(span.Name()))
				}
			}
		}
	}
	p.count(ctx, b)
	return traces, nil
}

func (p *urlProcessor) newBatch() *batch {
	url := masked.New(masked.Options{Grammar: p.grammar, Redactor: p.redactor, Lasting: true})
	return &batch{urlProcessor: p, subject: field.Subject{URL: url}, finder: find.Finder{Grammar: p.grammar}}
}

func (p *urlProcessor) count(ctx context.Context, b *batch) {
	for i, n := range b.counts {
		p.urls.Add(ctx, n, p.byResult[i])
	}
}
