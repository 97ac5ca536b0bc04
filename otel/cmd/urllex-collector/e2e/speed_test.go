package e2e

import (
	"bytes"
	"context"
	"flag"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter"
	"github.com/open-telemetry/opentelemetry-collector-contrib/processor/transformprocessor"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/otelcol"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/urllex/urllex/otel/cmd/urllex-collector/internal/distribution"
)

var sampleLog = flag.String("log", "../../../../testdata/access.log", "a log in the combined format, for the benchmark to repeat")

// stopwatch times an exporter from its first batch to its last record, which leaves out
// the Collector's start.
type stopwatch struct {
	exporter.Logs
	left    atomic.Int64
	started atomic.Pointer[time.Time]
	elapsed chan time.Duration
}

func (s *stopwatch) ConsumeLogs(ctx context.Context, logs plog.Logs) error {
	s.started.CompareAndSwap(nil, new(time.Now()))
	count := logs.LogRecordCount()
	err := s.Logs.ConsumeLogs(ctx, logs)
	if s.left.Add(-int64(count)) == 0 {
		s.elapsed <- time.Since(*s.started.Load())
	}
	return err
}

// fileExporter returns the factory of the file exporter, behind the stopwatch.
func (s *stopwatch) fileExporter() exporter.Factory {
	file := fileexporter.NewFactory()
	create := func(ctx context.Context, set exporter.Settings, config component.Config) (_ exporter.Logs, err error) {
		s.Logs, err = file.CreateLogs(ctx, set, config)
		return s, err
	}
	return exporter.NewFactory(file.Type(), file.CreateDefaultConfig, exporter.WithLogs(create, component.StabilityLevelAlpha))
}

// recordsPerSecond runs a whole Collector in this process.
func recordsPerSecond(b *testing.B, config string, records int) float64 {
	b.Helper()
	watch := &stopwatch{elapsed: make(chan time.Duration, 1)}
	watch.left.Store(int64(records))
	settings := distribution.Settings()
	factories := must(settings.Factories())
	file, transform := watch.fileExporter(), transformprocessor.NewFactory()
	factories.Exporters[file.Type()] = file
	factories.Processors[transform.Type()] = transform
	settings.Factories = func() (otelcol.Factories, error) { return factories, nil }
	settings.ConfigProviderSettings.ResolverSettings.URIs = []string{config, "yaml:service::telemetry: {logs: {level: error}, metrics: {level: none}}"}

	c := must(otelcol.NewCollector(settings))
	stopped := make(chan error)
	go func() { stopped <- c.Run(b.Context()) }()
	var elapsed time.Duration
	select {
	case elapsed = <-watch.elapsed:
	case err := <-stopped:
		b.Fatalf("%s: %v", config, err)
	case <-time.After(5 * time.Minute):
		b.Fatalf("%s: %d records never came", config, watch.left.Load())
	}
	c.Shutdown()
	if err := <-stopped; err != nil {
		b.Fatal(err)
	}
	return float64(records) / elapsed.Seconds()
}

// Each iteration is a round of all. The figures are the rounds' medians.
func BenchmarkAccessLog(b *testing.B) {
	const fewestRecords = 300_000
	sample := must(os.ReadFile(*sampleLog))
	log := bytes.Repeat(sample, fewestRecords/bytes.Count(sample, []byte("\n"))+1)
	records := bytes.Count(log, []byte("\n"))
	b.Setenv("ACCESS_LOG", writeLog(b, log))
	b.Setenv("OUTPUT", os.DevNull)

	figures := map[string][]float64{}
	for b.Loop() {
		ours := recordsPerSecond(b, "../../../configs/access-log.yaml", records)
		theirs := recordsPerSecond(b, "testdata/transform.yaml", records)
		bare := recordsPerSecond(b, "testdata/bare.yaml", records)
		for unit, value := range map[string]float64{
			"urllex-records/s": ours, "transform-records/s": theirs, "bare-records/s": bare,
			"times-as-fast": ours / theirs, "bare-times-as-fast": bare / theirs,
		} {
			figures[unit] = append(figures[unit], value)
		}
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range figures {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}
