// Package peers compares the processor with the Collector's transform processor.
package peers

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/open-telemetry/opentelemetry-collector-contrib/processor/transformprocessor"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/urllex/urllex/otel/urllexprocessor"
)

var urlFile = flag.String("urls", "", "a file of URLs for the benchmark, in place of generated ones")

const batchSize = 1000

type raw = map[string]any

// written has the attributes that both processors write.
var written = []string{"url.full", "url.scheme", "url.domain", "url.port", "url.path", "url.query", "url.fragment", "url.extension"}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// peers returns this processor and the transform processor, set to write the same
// attributes. URL() calls url.full url.original; renaming it would only slow it down.
func peers(tb testing.TB) (ours, theirs consumer.Logs) {
	tb.Helper()
	create := func(factory processor.Factory, settings raw) consumer.Logs {
		config := factory.CreateDefaultConfig()
		must(tb, confmap.NewFromStringMap(settings).Unmarshal(config))
		p, err := factory.CreateLogs(tb.Context(), processortest.NewNopSettings(factory.Type()), config, consumertest.NewNop())
		must(tb, err)
		return p
	}
	return create(urllexprocessor.NewFactory(), raw{"from_attribute": "link", "attributes": written}),
		create(transformprocessor.NewFactory(), raw{
			"error_mode": "silent", "log_statements": []any{`merge_maps(log.attributes, URL(log.attributes["link"]), "upsert")`},
		})
}

func batchOf(urls []string) plog.Logs {
	logs := plog.NewLogs()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for _, url := range urls {
		record := records.AppendEmpty()
		record.Body().SetStr("request finished")
		record.Attributes().PutStr("link", url)
	}
	return logs
}

func recordsOf(logs plog.Logs) plog.LogRecordSlice {
	return logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords()
}

func TestPeersWriteTheSameAttributes(t *testing.T) {
	var got [2]raw
	ours, theirs := peers(t)
	for i, p := range []consumer.Logs{ours, theirs} {
		logs := batchOf([]string{"https://example.com:8443/a.png?b=c#d"})
		must(t, p.ConsumeLogs(t.Context(), logs))
		got[i] = recordsOf(logs).At(0).Attributes().AsRaw()
	}
	got[1]["url.full"] = got[1]["url.original"]
	delete(got[1], "url.original")
	if diff := cmp.Diff(got[1], got[0]); diff != "" {
		t.Errorf("(-transform +urllex):\n%s", diff)
	}
}

func benchmarkURLs(b *testing.B) (urls []string) {
	b.Helper()
	if *urlFile != "" {
		file, err := os.Open(*urlFile)
		must(b, err)
		for lines := bufio.NewScanner(file); lines.Scan(); {
			urls = append(urls, lines.Text())
		}
		must(b, file.Close())
		return urls
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		url := fmt.Sprintf("https://host%d.example.com/docs/%x/%x%s", random.IntN(999), random.Uint64(), random.Uint32(), []string{"", ".html"}[random.IntN(2)])
		if random.IntN(5) == 0 {
			url += fmt.Sprintf("?id=%d", random.Int())
		}
		urls = append(urls, url)
	}
	return urls
}

// pass times one processor on fresh batches, and counts its allocations.
func pass(b *testing.B, p consumer.Logs, urls []string) (seconds float64, allocs uint64) {
	b.Helper()
	var batches []plog.Logs
	for chunk := range slices.Chunk(urls, batchSize) {
		batches = append(batches, batchOf(chunk))
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	for _, logs := range batches {
		must(b, p.ConsumeLogs(b.Context(), logs))
	}
	seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	return seconds, after.Mallocs - before.Mallocs
}

// floor returns what only stores as many attributes as ours gives the URLs, pass after pass.
func floor(b *testing.B, ours consumer.Logs, urls []string) consumer.Logs {
	b.Helper()
	counts := make([]int, len(urls)) // which, unlike the values, give the garbage collector no work
	done := batchOf(urls)
	must(b, ours.ConsumeLogs(b.Context(), done))
	for i, record := range recordsOf(done).All() {
		counts[i] = record.Attributes().Len() - 1
	}
	keys, next := slices.Concat(written, []string{"urllex.reason", "urllex.offset"}), 0
	store, err := consumer.NewLogs(func(_ context.Context, logs plog.Logs) error {
		for _, record := range recordsOf(logs).All() {
			record.Attributes().EnsureCapacity(1 + counts[next])
			for _, key := range keys[:counts[next]] {
				record.Attributes().PutStr(key, urls[next])
			}
			next = (next + 1) % len(urls)
		}
		return nil
	})
	must(b, err)
	return store
}

// Each iteration is a round of all three. The figures are the rounds' medians.
func BenchmarkAgainstTransform(b *testing.B) {
	urls := benchmarkURLs(b)
	ours, theirs := peers(b)
	store := floor(b, ours, urls)
	count, figures := float64(len(urls)), map[string][]float64{}
	for b.Loop() {
		ourSeconds, ourAllocs := pass(b, ours, urls)
		theirSeconds, theirAllocs := pass(b, theirs, urls)
		floorSeconds, _ := pass(b, store, urls)
		for unit, value := range map[string]float64{
			"urllex-records/s": count / ourSeconds, "urllex-allocs/record": float64(ourAllocs) / count,
			"transform-records/s": count / theirSeconds, "transform-allocs/record": float64(theirAllocs) / count,
			"times-as-fast": theirSeconds / ourSeconds, "floor-times-as-fast": theirSeconds / floorSeconds,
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
