package urllexprocessor

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
)

// These are pdata's own forms for attributes and settings.
type (
	raw  = map[string]any
	list = []any
)

// batchOf returns one log record, whose attribute link has a value.
func batchOf(link string) (plog.Logs, plog.LogRecord) {
	logs := plog.NewLogs()
	record := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
	record.Attributes().PutStr("link", link)
	return logs, record
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func configure(tb testing.TB, settings raw) *Config {
	tb.Helper()
	config := createDefaultConfig().(*Config)
	must(tb, confmap.NewFromStringMap(settings).Unmarshal(config))
	return config
}

// observed returns settings whose telemetry can be read.
func observed() (processor.Settings, *componenttest.Telemetry) {
	set, telemetry := processortest.NewNopSettings(NewFactory().Type()), componenttest.NewTelemetry()
	set.TelemetrySettings = telemetry.NewTelemetrySettings()
	return set, telemetry
}

func consumeLogs(t *testing.T, settings raw, logs plog.Logs) *componenttest.Telemetry {
	t.Helper()
	set, telemetry := observed()
	p, err := NewFactory().CreateLogs(t.Context(), set, configure(t, settings), consumertest.NewNop())
	must(t, err)
	must(t, p.ConsumeLogs(t.Context(), logs))
	return telemetry
}

// run sends one batch with the given bodies through the processor.
func run(t *testing.T, settings raw, bodies ...any) (plog.LogRecordSlice, *componenttest.Telemetry) {
	t.Helper()
	logs := plog.NewLogs()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for _, body := range bodies {
		must(t, records.AppendEmpty().Body().FromRaw(body))
	}
	return records, consumeLogs(t, settings, logs)
}

// logCase is a record before and after. A nil wantBody is the body as it was.
type logCase struct {
	name             string
	settings         raw
	body, wantBody   any
	attributes, want raw
}

func checkLogCases(t *testing.T, cases []logCase) {
	t.Helper()
	for _, c := range cases {
		logs := plog.NewLogs()
		record := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
		must(t, record.Body().FromRaw(c.body))
		must(t, record.Attributes().FromRaw(c.attributes))
		consumeLogs(t, c.settings, logs)
		if c.wantBody == nil {
			c.wantBody = c.body
		}
		if diff := cmp.Diff([]any{c.wantBody, c.want}, []any{record.Body().AsRaw(), record.Attributes().AsRaw()}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestAttributes(t *testing.T) {
	for _, test := range []struct {
		settings       raw
		body, wantBody string
		want           raw
	}{
		{nil, "HTTPS://me:pw@WWW.Example.co.uk:8443/a%20b.tar.gz?q=1&sig=x#top\n", "HTTPS://me:REDACTED@WWW.Example.co.uk:8443/a%20b.tar.gz?q=1&sig=REDACTED#top\n", raw{
			"url.full": "HTTPS://REDACTED:REDACTED@WWW.Example.co.uk:8443/a%20b.tar.gz?q=1&sig=REDACTED#top", "url.scheme": "https",
			"url.domain": "www.example.co.uk", "url.port": int64(8443), "url.path": "/a%20b.tar.gz", "url.query": "q=1&sig=REDACTED",
			"url.fragment": "top", "url.extension": "gz", "url.registered_domain": "example.co.uk",
		}},
		{nil, "http://[::1]:99999", "", raw{"url.full": "http://[::1]:99999", "url.scheme": "http", "url.domain": "[::1]"}},
		{raw{"grammar": "target"}, "/a?b", "", raw{"url.path": "/a", "url.query": "b"}},
		{nil, "http://a/b?c d", "", raw{"url.scheme": "http", "url.domain": "a", "url.path": "/b", reasonKey: "whitespace", offsetKey: int64(12)}},
		{raw{"attributes": []any{"url.port", "url.fragment"}}, "rtsp://admin:123#x@h/s", "rtsp://admin:REDACTED@h/s", raw{"url.fragment": "REDACTED@h/s"}},
		{raw{"attributes": []any{"url.full"}, "redact": false}, "ftp://u:pw@h", "", raw{"url.full": "ftp://u:pw@h"}},
		{raw{"attributes": []any{"url.query"}, "secret_keys": []any{"S"}}, "x:?s=1", "x:?s=REDACTED", raw{"url.query": "s=REDACTED"}},
		{raw{"attributes": []any{"url.full"}, "find": true}, `got "http:\/\/a\/" (ftp://u:pw@b)`, `got "http:\/\/a\/" (ftp://u:REDACTED@b)`, raw{"url.full": "http://a/"}},
		{raw{"attributes": []any{"url.port"}, "find": true}, "ftp://u:123)x@h", "ftp://u:REDACTED@h", raw{}},
		{raw{"find": true}, "no link, but /?pwd=x", "no link, but /?pwd=REDACTED", raw{}},
		{raw{"from_attribute": "absent"}, "/?pwd=x", "/?pwd=REDACTED", raw{}},
		{raw{"attributes": []any{}, "grammar_file": "../../testdata/policy.abnf"}, "ftp://a", "", raw{reasonKey: "not_allowed", offsetKey: int64(0)}},
	} {
		records, _ := run(t, test.settings, test.body)
		if diff := cmp.Diff(test.want, records.At(0).Attributes().AsRaw()); diff != "" {
			t.Errorf("%q (-want +got):\n%s", test.body, diff)
		}
		if got := records.At(0).Body().Str(); got != test.wantBody && (test.wantBody != "" || got != test.body) {
			t.Errorf("%q: the body became %q", test.body, got)
		}
	}
}

func TestBodiesThatAreNotStrings(t *testing.T) {
	records, _ := run(t, nil, nil, 7, []byte("/?pwd=x"), raw{"a": []any{"/?pwd=x"}})
	for i, want := range []any{nil, int64(7), []byte("/?pwd=REDACTED"), raw{"a": []any{"/?pwd=REDACTED"}}} {
		if diff := cmp.Diff(want, records.At(i).Body().AsRaw()); diff != "" || records.At(i).Attributes().Len() != 0 {
			t.Errorf("body %d (-want +got):\n%s", i, diff)
		}
	}
}

func TestNoAttributeAliasesABuffer(t *testing.T) {
	records, _ := run(t, raw{"find": true}, `http:\/\/first.com\/?sig=1`, `http:\/\/other.org\/?pwd=2`)
	want := raw{"url.full": "http://first.com/?sig=REDACTED", "url.scheme": "http", "url.domain": "first.com", "url.path": "/", "url.query": "sig=REDACTED", "url.registered_domain": "first.com"}
	if diff := cmp.Diff(want, records.At(0).Attributes().AsRaw()); diff != "" {
		t.Errorf("the second record changed the first (-want +got):\n%s", diff)
	}
}

// counted returns the series of a counter by their result and reason.
func counted(t *testing.T, telemetry *componenttest.Telemetry, name string) map[string]int64 {
	t.Helper()
	counter, err := telemetry.GetMetric("otelcol_processor_urllex_" + name)
	must(t, err)
	counts := map[string]int64{}
	for _, point := range counter.Data.(metricdata.Sum[int64]).DataPoints {
		result, _ := point.Attributes.Value("result")
		reason, _ := point.Attributes.Value("reason")
		counts[strings.TrimSpace(result.AsString()+" "+reason.AsString())] = point.Value
	}
	return counts
}

func TestCounters(t *testing.T) {
	_, telemetry := run(t, nil, "http://a?sig=1&pwd=2", "http://b?sig=REDACTED", "http://a/ b", "x y", "y z", "", 1, raw{"a": "/?sig=3"})
	want := map[string]int64{"valid": 2, "invalid whitespace": 1, "invalid no_scheme": 2, "missing": 3}
	if diff := cmp.Diff(want, counted(t, telemetry, "urls")); diff != "" {
		t.Error(diff)
	}
	if got := counted(t, telemetry, "secrets")[""]; got != 3 {
		t.Errorf("%d secrets are counted, want 3", got)
	}
}

func TestConcurrentBatches(t *testing.T) {
	set, _ := observed()
	config := configure(t, raw{"from_attribute": "link", "log_format": "$host $request_uri", "drop_keys": list{"x"}})
	p, err := NewFactory().CreateLogs(t.Context(), set, config, consumertest.NewNop())
	must(t, err)
	records := make([]plog.LogRecord, 200)
	var group sync.WaitGroup
	for i := range records {
		logs, record := batchOf(fmt.Sprintf("h%d.example /?x=1&sig=%[1]d", i))
		records[i] = record
		group.Go(func() { _ = p.ConsumeLogs(t.Context(), logs) }) // the attributes show a failure
	}
	group.Wait()
	for i, record := range records {
		if got := record.Attributes().AsRaw()["url.full"]; got != fmt.Sprintf("http://h%d.example/?sig=REDACTED", i) {
			t.Errorf("batch %d has %v", i, got)
		}
	}
}

func TestTraces(t *testing.T) {
	traces, set := ptrace.NewTraces(), processortest.NewNopSettings(NewFactory().Type())
	span := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	span.SetName("GET /?token=x")
	must(t, span.Attributes().FromRaw(raw{"url.full": "http://u:pw@a/?token=x", "referrer": "/?sig=y", "url.query": "token=abc&sig=def"}))
	config := configure(t, raw{"from_attribute": "url.full", "attributes": []any{"url.full", "url.domain"}, "redact_attributes": []any{"referrer", "url.query"}})
	p, err := NewFactory().CreateTraces(t.Context(), set, config, consumertest.NewNop())
	must(t, err)
	must(t, p.ConsumeTraces(t.Context(), traces))
	want := raw{"url.full": "http://REDACTED:REDACTED@a/?token=REDACTED", "url.domain": "a", "referrer": "/?sig=REDACTED", "url.query": "token=REDACTED&sig=REDACTED"}
	if diff := cmp.Diff(want, span.Attributes().AsRaw()); diff != "" || span.Name() != "GET /?token=REDACTED" {
		t.Errorf("name %q (-want +got):\n%s", span.Name(), diff)
	}
	if _, err := NewFactory().CreateTraces(t.Context(), set, configure(t, nil), consumertest.NewNop()); err == nil {
		t.Error("traces were accepted with no from_attribute")
	}
}
