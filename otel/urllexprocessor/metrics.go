package urllexprocessor

import (
	"context"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"
)

func (p *urlProcessor) processMetrics(ctx context.Context, metrics pmetric.Metrics) (pmetric.Metrics, error) {
	b := p.startBatch()
	for _, resource := range metrics.ResourceMetrics().All() {
		b.hideInResource(resource)
		for _, scope := range resource.ScopeMetrics().All() {
			b.hideInScope(scope)
			for _, metric := range scope.Metrics().All() {
				b.processMetric(metric)
			}
		}
	}
	p.endBatch(ctx, b)
	return metrics, nil
}

func (b *batch) processMetric(metric pmetric.Metric) {
	switch metric.Type() {
	case pmetric.MetricTypeGauge:
		processPoints(b, metric.Gauge().DataPoints())
	case pmetric.MetricTypeSum:
		processPoints(b, metric.Sum().DataPoints())
	case pmetric.MetricTypeHistogram:
		processPoints(b, metric.Histogram().DataPoints())
	case pmetric.MetricTypeExponentialHistogram:
		processPoints(b, metric.ExponentialHistogram().DataPoints())
	case pmetric.MetricTypeSummary:
		for _, point := range metric.Summary().DataPoints().All() { // these have no exemplars
			b.add(b.newRecord(point.Attributes(), nil))
		}
	case pmetric.MetricTypeEmpty:
	}
	if b.config.RedactAll {
		b.hosts.forget()
		metric.SetName(b.hiddenText(metric.Name()))
		metric.SetDescription(b.hiddenText(metric.Description()))
		metric.SetUnit(b.hiddenText(metric.Unit()))
		b.hideInMap(metric.Metadata())
	}
}

type dataPoint interface {
	Attributes() pcommon.Map
	Exemplars() pmetric.ExemplarSlice
}

type dataPoints[P dataPoint] interface {
	Len() int
	At(i int) P
}

func processPoints[P dataPoint](b *batch, points dataPoints[P]) {
	for i := range points.Len() {
		point := points.At(i)
		r := b.newRecord(point.Attributes(), finishPoint)
		r.exemplars = point.Exemplars()
		b.add(r)
	}
}

func finishPoint(b *batch, r *record) {
	for i := 0; b.config.RedactAll && i < r.exemplars.Len(); i++ {
		b.hideInMap(r.exemplars.At(i).FilteredAttributes())
	}
}
