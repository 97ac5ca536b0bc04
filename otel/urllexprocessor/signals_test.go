package urllexprocessor

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

func consumeTraces(t *testing.T, settings raw, traces ptrace.Traces) *componenttest.Telemetry {
	t.Helper()
	set, telemetry := observed()
	p, err := NewFactory().CreateTraces(t.Context(), set, configure(t, settings), consumertest.NewNop())
	must(t, err)
	must(t, p.ConsumeTraces(t.Context(), traces))
	return telemetry
}

func consumeMetrics(t *testing.T, settings raw, metrics pmetric.Metrics) *componenttest.Telemetry {
	t.Helper()
	set, telemetry := observed()
	p, err := NewFactory().CreateMetrics(t.Context(), set, configure(t, settings), consumertest.NewNop())
	must(t, err)
	must(t, p.ConsumeMetrics(t.Context(), metrics))
	return telemetry
}

func TestRouteInSpanName(t *testing.T) {
	const url = "http://h/users/42?sig=x"
	for _, test := range []struct {
		name, want string
		attributes raw
	}{
		{"GET", "GET /users/{id}", raw{"url.full": url}},
		{"HTTP PUT", "PUT /users/{id}", raw{"url.full": url}},
		{"request", "POST /users/{id}", raw{"url.full": url, "http.request.method": "POST"}},
		{"request", "HTTP /users/{id}", raw{"url.full": url, "http.method": "_OTHER"}},
		{"/users/42", "/users/{id}", raw{"url.full": url}},
		{"fetch /users/42", "fetch /users/{id}", raw{"url.full": url}},
		{"fetch http://h/users/42", "fetch /users/{id}", raw{"url.full": url}},
		{"fetch", "fetch /users/{id}", raw{"url.full": url}},
		{"GET /users/:id", "GET /users/:id", raw{"url.full": url, "http.route": "/users/:id"}},
		{"GET", "GET", raw{"url.full": "http://h/users/4 2"}},
		{"GET /users/{n}", "GET /users/{n}", raw{"url.full": url, "url.template": "/users/{n}"}},
		{"S3.GetObject", "S3.GetObject", raw{"url.full": url, "http.request.method": "GET", "rpc.system": "aws-api"}},
		{"SELECT users", "SELECT users", raw{"url.full": "postgres://h/app"}},
		{"GET", "GET", raw{}},
	} {
		traces := ptrace.NewTraces()
		span := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
		span.SetName(test.name)
		must(t, span.Attributes().FromRaw(test.attributes))
		consumeTraces(t, raw{"sources": list{"url.full"}, "route_in_span_name": true}, traces)
		if span.Name() != test.want {
			t.Errorf("%q with %v became %q, want %q", test.name, test.attributes, span.Name(), test.want)
		}
	}
}

// pointsOfEachType returns their attributes, and their exemplars.
func pointsOfEachType(metrics pmetric.MetricSlice) (attributes []pcommon.Map, exemplars []pmetric.ExemplarSlice) {
	for _, point := range []dataPoint{
		metrics.AppendEmpty().SetEmptyGauge().DataPoints().AppendEmpty(),
		metrics.AppendEmpty().SetEmptySum().DataPoints().AppendEmpty(),
		metrics.AppendEmpty().SetEmptyHistogram().DataPoints().AppendEmpty(),
		metrics.AppendEmpty().SetEmptyExponentialHistogram().DataPoints().AppendEmpty(),
	} {
		attributes = append(attributes, point.Attributes())
		exemplars = append(exemplars, point.Exemplars())
	}
	return append(attributes, metrics.AppendEmpty().SetEmptySummary().DataPoints().AppendEmpty().Attributes()), exemplars
}

func TestDataPoints(t *testing.T) {
	metrics := pmetric.NewMetrics()
	points, _ := pointsOfEachType(metrics.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty().Metrics())
	for _, attributes := range points {
		attributes.PutStr("http.url", "http://h/users/42?sig=x")
	}
	consumeMetrics(t, only("url.template", raw{"sources": list{"http.url"}}), metrics)
	for _, attributes := range points {
		if diff := cmp.Diff(raw{"http.url": "http://h/users/42?sig=REDACTED", "url.template": "/users/{id}"}, attributes.AsRaw()); diff != "" {
			t.Error(diff)
		}
	}
	set, _ := observed()
	if _, err := NewFactory().CreateMetrics(t.Context(), set, configure(t, raw{"sources": list{"body.a"}}), consumertest.NewNop()); err == nil {
		t.Error("metrics were accepted with no attribute as a source")
	}
}

const leak = "failed: https://h/?token=hunter2 timed out"

func fillMap(t *testing.T, m pcommon.Map) {
	t.Helper()
	must(t, m.FromRaw(raw{"a": leak, "b": list{raw{"c": leak, leak: 1}}, "url.query": "token=hunter2"}))
}

func fillGroups(t *testing.T, resource resourceGroup, scope scopeGroup) {
	t.Helper()
	fillMap(t, resource.Resource().Attributes())
	fillMap(t, scope.Scope().Attributes())
	for _, set := range []func(string){resource.SetSchemaUrl, scope.SetSchemaUrl, scope.Scope().SetName, scope.Scope().SetVersion} {
		set(leak)
	}
}

// requireAllHidden also checks that nothing else changes, and that each secret is counted.
func requireAllHidden(t *testing.T, marshal func() ([]byte, error), consume func(raw) *componenttest.Telemetry) {
	t.Helper()
	before, err := marshal()
	must(t, err)
	telemetry := consume(raw{"sources": list{}, "redact_all": true})
	after, err := marshal()
	must(t, err)
	secrets := bytes.Count(before, []byte("hunter2"))
	if bytes.Count(after, []byte("token=REDACTED")) != secrets || len(after)-len(before) != secrets*(len("REDACTED")-len("hunter2")) {
		t.Errorf("of %d secrets, not just those are hidden: %s", secrets, after)
	}
	if got := counted(t, telemetry, "secrets")[""]; got != int64(secrets) {
		t.Errorf("%d of %d secrets are counted", got, secrets)
	}
}

func TestRedactAllOfLogs(t *testing.T) {
	logs := plog.NewLogs()
	resource := logs.ResourceLogs().AppendEmpty()
	scope := resource.ScopeLogs().AppendEmpty()
	fillGroups(t, resource, scope)
	record := scope.LogRecords().AppendEmpty()
	fillMap(t, record.Attributes())
	fillMap(t, record.Body().SetEmptyMap())
	record.SetEventName(leak)
	record.SetSeverityText(leak)
	requireAllHidden(t, func() ([]byte, error) { return new(plog.JSONMarshaler).MarshalLogs(logs) },
		func(settings raw) *componenttest.Telemetry { return consumeLogs(t, settings, logs) })
}

func TestRedactAllOfTraces(t *testing.T) {
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	scope := resource.ScopeSpans().AppendEmpty()
	fillGroups(t, resource, scope)
	span := scope.Spans().AppendEmpty()
	event, link := span.Events().AppendEmpty(), span.Links().AppendEmpty()
	for _, m := range []pcommon.Map{span.Attributes(), event.Attributes(), link.Attributes()} {
		fillMap(t, m)
	}
	for _, set := range []func(string){span.SetName, span.Status().SetMessage, span.TraceState().FromRaw, event.SetName, link.TraceState().FromRaw} {
		set(leak)
	}
	requireAllHidden(t, func() ([]byte, error) { return new(ptrace.JSONMarshaler).MarshalTraces(traces) },
		func(settings raw) *componenttest.Telemetry { return consumeTraces(t, settings, traces) })
}

func TestRedactAllOfMetrics(t *testing.T) {
	metrics := pmetric.NewMetrics()
	resource := metrics.ResourceMetrics().AppendEmpty()
	scope := resource.ScopeMetrics().AppendEmpty()
	fillGroups(t, resource, scope)
	points, exemplars := pointsOfEachType(scope.Metrics())
	for _, attributes := range points {
		fillMap(t, attributes)
	}
	for _, each := range exemplars {
		fillMap(t, each.AppendEmpty().FilteredAttributes())
	}
	metric := scope.Metrics().At(0)
	fillMap(t, metric.Metadata())
	for _, set := range []func(string){metric.SetName, metric.SetDescription, metric.SetUnit} {
		set(leak)
	}
	requireAllHidden(t, func() ([]byte, error) { return new(pmetric.JSONMarshaler).MarshalMetrics(metrics) },
		func(settings raw) *componenttest.Telemetry { return consumeMetrics(t, settings, metrics) })
}

func TestKeysThatBecomeEqualKeepTheirValues(t *testing.T) {
	checkLogCases(t, []logCase{{
		name: "two tokens", settings: raw{"redact_all": true},
		attributes: raw{"/?sig=a": "1", "/?sig=b": "2"}, want: raw{"/?sig=REDACTED": "1", "/?sig=REDACTED (2)": "2"},
	}})
}
