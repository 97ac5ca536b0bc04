package urllexprocessor

import (
	"context"
	"sync"

	"go.opentelemetry.io/collector/processor"
)

// urlProcessor serves any number of goroutines, each with a batch of its own.
type urlProcessor struct {
	*plan
	counters *counters
	batches  sync.Pool
}

func newProcessor(set processor.Settings, config *Config) (*urlProcessor, error) {
	compiled, err := newPlan(config)
	if err != nil {
		return nil, err
	}
	p := &urlProcessor{plan: compiled}
	p.batches.New = func() any { return newBatch(compiled) }
	p.counters, err = newCounters(set)
	return p, err
}

func (p *urlProcessor) startBatch() *batch { return p.batches.Get().(*batch) }

func (p *urlProcessor) endBatch(ctx context.Context, b *batch) {
	b.flush()
	p.counters.take(ctx, &b.tally)
	p.batches.Put(b)
}
