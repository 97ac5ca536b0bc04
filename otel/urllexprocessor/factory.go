// Package urllexprocessor is an OpenTelemetry Collector processor that splits a
// URL in each log record, span or data point into the url.* attributes, and hides
// its secrets.
package urllexprocessor

import (
	"context"
	"errors"
	"slices"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processorhelper"
)

var mutates = processorhelper.WithCapabilities(consumer.Capabilities{MutatesData: true})

// NewFactory returns the factory of the urllex processor, for logs, traces and metrics.
func NewFactory() processor.Factory {
	return processor.NewFactory(component.MustNewType("urllex"), createDefaultConfig,
		processor.WithLogs(createLogs, component.StabilityLevelAlpha),
		processor.WithTraces(createTraces, component.StabilityLevelAlpha),
		processor.WithMetrics(createMetrics, component.StabilityLevelAlpha))
}

// defaultAttributes must not grow, or a config that names none would change its meaning.
var defaultAttributes = []string{
	"url.full", "url.scheme", "url.domain", "url.port", "url.path", "url.query", "url.fragment", "url.extension", "url.registered_domain",
}

func createDefaultConfig() component.Config {
	return &Config{Attributes: slices.Clone(defaultAttributes), Redact: true}
}

func createLogs(ctx context.Context, set processor.Settings, cfg component.Config, next consumer.Logs) (processor.Logs, error) {
	p, err := newProcessor(set, cfg.(*Config))
	if err != nil {
		return nil, err
	}
	return processorhelper.NewLogs(ctx, set, cfg, next, p.processLogs, mutates)
}

func createTraces(ctx context.Context, set processor.Settings, cfg component.Config, next consumer.Traces) (processor.Traces, error) {
	p, err := newBodilessProcessor(set, cfg.(*Config))
	if err != nil {
		return nil, err
	}
	return processorhelper.NewTraces(ctx, set, cfg, next, p.processTraces, mutates)
}

func createMetrics(ctx context.Context, set processor.Settings, cfg component.Config, next consumer.Metrics) (processor.Metrics, error) {
	p, err := newBodilessProcessor(set, cfg.(*Config))
	if err != nil {
		return nil, err
	}
	return processorhelper.NewMetrics(ctx, set, cfg, next, p.processMetrics, mutates)
}

// newBodilessProcessor refuses a config that could do nothing for a record with no body.
func newBodilessProcessor(set processor.Settings, config *Config) (*urlProcessor, error) {
	p, err := newProcessor(set, config)
	if err != nil {
		return nil, err
	}
	readsAttributes := slices.ContainsFunc(p.sources, func(s source) bool { return !s.inBody })
	if !readsAttributes && !config.RedactAll {
		return nil, errors.New("spans and data points have no body: name an attribute in sources or from_attribute, such as url.full")
	}
	return p, nil
}
