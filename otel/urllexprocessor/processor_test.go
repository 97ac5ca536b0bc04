package urllexprocessor

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
)

// raw is pdata's own form for attributes and settings.
type raw = map[string]any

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

// run sends one batch with the given bodies through the processor.
func run(t *testing.T, settings raw, bodies ...any) (plog.LogRecordSlice, *componenttest.Telemetry) {
	t.Helper()
	logs, telemetry := plog.NewLogs(), componenttest.NewTelemetry()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for _, body := range bodies {
		must(t, records.AppendEmpty().Body().FromRaw(body))
	}
	set := processortest.NewNopSettings(NewFactory().Type())
	set.TelemetrySettings = telemetry.NewTelemetrySettings()
	p, err := NewFactory().CreateLogs(t.Context(), set, configure(t, settings), consumertest.NewNop())
	must(t, err)
	must(t, p.ConsumeLogs(t.Context(), logs))
	return records, telemetry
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

func TestMetrics(t *testing.T) {
	_, telemetry := run(t, nil, "http://a", "http://b", "http:", "", 1, 2)
	urls, err := telemetry.GetMetric("otelcol_processor_urllex_urls")
	must(t, err)
	got := map[string]int64{}
	for _, point := range urls.Data.(metricdata.Sum[int64]).DataPoints {
		result, _ := point.Attributes.Value("result")
		got[result.AsString()] = point.Value
	}
	if diff := cmp.Diff(map[string]int64{"valid": 2, "invalid": 1, "missing": 3}, got); diff != "" {
		t.Error(diff)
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

func TestValidate(t *testing.T) {
	must(t, componenttest.CheckConfigStruct(createDefaultConfig()))
	must(t, configure(t, nil).Validate())
	for want, settings := range map[string]raw{
		"not one of rfc1738":  {"grammar": "rfc1"},
		"not both":            {"grammar": "target", "grammar_file": "a.abnf"},
		"grammar_file: ":      {"grammar_file": "absent.abnf"},
		"not one of url.full": {"attributes": []any{"url.host"}},
		"redact is false":     {"redact": false, "secret_keys": []any{"a"}},
	} {
		if err := configure(t, settings).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", settings, err)
		}
	}
}
