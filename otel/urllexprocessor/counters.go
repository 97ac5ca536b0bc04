package urllexprocessor

import (
	"context"
	"errors"

	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/urllex/urllex"
)

const scopeName = "github.com/urllex/urllex/otel/urllexprocessor"

// tally is what one batch has counted.
type tally struct {
	valid, missing, secrets int64
	invalid                 map[urllex.Reason]int64
}

// counters are the processor's internal telemetry.
type counters struct {
	urls, secrets metric.Int64Counter

	id                    attribute.KeyValue
	plain, valid, missing metric.AddOption
}

func newCounters(set processor.Settings) (*counters, error) {
	meter := set.MeterProvider.Meter(scopeName)
	urls, urlsErr := meter.Int64Counter("otelcol_processor_urllex_urls",
		metric.WithDescription("Records by whether their URL is valid, invalid or missing."), metric.WithUnit("{record}"))
	secrets, secretsErr := meter.Int64Counter("otelcol_processor_urllex_secrets",
		metric.WithDescription("Secrets hidden in the records as they came."), metric.WithUnit("{secret}"))
	id := attribute.String("processor", set.ID.String())
	return &counters{
		urls: urls, secrets: secrets, id: id,
		plain:   metric.WithAttributes(id),
		valid:   metric.WithAttributes(id, attribute.String("result", "valid")),
		missing: metric.WithAttributes(id, attribute.String("result", "missing")),
	}, errors.Join(urlsErr, secretsErr)
}

// take adds a tally, and empties it.
func (c *counters) take(ctx context.Context, t *tally) {
	c.urls.Add(ctx, t.valid, c.valid)
	c.urls.Add(ctx, t.missing, c.missing)
	for reason, count := range t.invalid {
		c.urls.Add(ctx, count, metric.WithAttributes(c.id, attribute.String("result", "invalid"), attribute.String("reason", string(reason))))
	}
	c.secrets.Add(ctx, t.secrets, c.plain)
	clear(t.invalid)
	*t = tally{invalid: t.invalid}
}
