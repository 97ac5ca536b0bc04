// Package e2e runs the built Collector on loopback, with the configs that the
// docs show. URLLEX_COLLECTOR names the binary that "make collector" builds.
package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/collector/pdata/plog"
)

const (
	secret = "hunter2"
	copies = 500
)

// attributes is pdata's own form for them.
type attributes = map[string]any

// wanted holds the attributes for each line of testdata/access.log.
var wanted = []attributes{
	{"target": "/docs/", "url.path": "/docs/"},
	{"target": "/docs/?lang=en", "url.path": "/docs/", "url.query": "lang=en"},
	{"target": "/cb?token=REDACTED&next=/docs/", "url.path": "/cb", "url.query": "token=REDACTED&next=/docs/"},
	{
		"target": "http://admin:REDACTED@example.net:8080/status.json", "url.full": "http://REDACTED:REDACTED@example.net:8080/status.json",
		"url.scheme": "http", "url.domain": "example.net", "url.port": int64(8080), "url.path": "/status.json",
		"url.extension": "json", "url.registered_domain": "example.net",
	},
	{"target": "docs/index.html", "urllex.reason": "no_scheme", "urllex.offset": int64(4)},
	{},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// accessLog writes copies of the sample, with each line numbered, and returns the
// records that should come of them, by body.
func accessLog(t *testing.T, from, to int) (path string, want map[string]attributes) {
	t.Helper()
	sample := strings.Split(strings.TrimSpace(string(must(os.ReadFile("../../testdata/access.log")))), "\n")
	var log strings.Builder
	want = map[string]attributes{}
	for n := from * len(sample); n < to*len(sample); n++ {
		line := fmt.Sprint(sample[n%len(sample)], " ", n)
		log.WriteString(line + "\n")
		want[strings.ReplaceAll(line, secret, "REDACTED")] = wanted[n%len(sample)]
	}
	path = filepath.Join(t.TempDir(), "access.log")
	if err := os.WriteFile(path, []byte(log.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, want
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

type collector struct {
	cmd             *exec.Cmd
	log             bytes.Buffer
	output, metrics string
}

func start(t *testing.T, config string, env ...string) *collector {
	t.Helper()
	binary := os.Getenv("URLLEX_COLLECTOR")
	if binary == "" {
		t.Skip("URLLEX_COLLECTOR is not set; see make collector")
	}
	c := &collector{output: filepath.Join(t.TempDir(), "out.json"), metrics: freeAddress(t)}
	_, port, _ := net.SplitHostPort(c.metrics)
	c.cmd = exec.CommandContext(t.Context(), binary, "--config", "../configs/"+config, "--config", "env:TELEMETRY")
	c.cmd.Env = append(env, "OUTPUT="+c.output, //nolint:gocritic // env is this call's own
		"TELEMETRY={service: {telemetry: {metrics: {readers: [{pull: {exporter: {prometheus: {host: 127.0.0.1, port: "+port+"}}}}]}}}}")
	c.cmd.Stdout, c.cmd.Stderr = &c.log, &c.log
	if err := c.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *collector) stop(t *testing.T) {
	t.Helper()
	_ = c.cmd.Process.Signal(os.Interrupt) // Wait reports it if it has died
	if err := c.cmd.Wait(); err != nil || strings.Contains(c.log.String(), secret) {
		t.Fatalf("the Collector failed (%v) or logged the secret:\n%s", err, &c.log)
	}
}

// records returns the whole lines that have been written so far.
func (c *collector) records() (records []plog.LogRecord) {
	data, _ := os.ReadFile(c.output) // it may not exist yet
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		for _, resource := range must(new(plog.JSONUnmarshaler).UnmarshalLogs(line)).ResourceLogs().All() {
			for _, scope := range resource.ScopeLogs().All() {
				for _, record := range scope.LogRecords().All() {
					records = append(records, record)
				}
			}
		}
	}
	return records
}

// await gives up in the end, and leaves it to the checks to say what is missing.
func (c *collector) await(count int) {
	for deadline := time.Now().Add(2 * time.Minute); len(c.records()) < count && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
}

func requireRecords(t *testing.T, want map[string]attributes, collectors ...*collector) {
	t.Helper()
	got := map[string]attributes{}
	for _, c := range collectors {
		c.stop(t)
		if bytes.Contains(must(os.ReadFile(c.output)), []byte(secret)) {
			t.Error("the output holds the secret")
		}
		for _, record := range c.records() {
			if got[record.Body().Str()] != nil {
				t.Errorf("came out twice: %s", record.Body().Str())
			}
			record.Attributes().Remove("log.file.name")
			got[record.Body().Str()] = record.Attributes().AsRaw()
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%.3000s", diff)
	}
}

func TestOneCollector(t *testing.T) {
	path, want := accessLog(t, 0, copies)
	c := start(t, "access-log.yaml", "ACCESS_LOG="+path)
	c.await(len(want))
	var metrics []byte
	if response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+c.metrics+"/metrics", nil))); err == nil {
		metrics = must(io.ReadAll(response.Body))
		_ = response.Body.Close()
	}
	requireRecords(t, want, c)
	for result, count := range map[string]int{"valid": 4 * copies, "invalid": copies, "missing": copies} {
		if !regexp.MustCompile(fmt.Sprintf(`(?m)^otelcol_processor_urllex_urls.*result="%s".* %d$`, result, count)).Match(metrics) {
			t.Errorf("the metrics do not count %d %s URLs:\n%.2000s", count, result, metrics)
		}
	}
}

func TestTwoGateways(t *testing.T) {
	var gateways []*collector
	var agents []*collector
	for half := range 2 {
		path, _ := accessLog(t, half*copies/2, (half+1)*copies/2)
		address := "GATEWAY=" + freeAddress(t)
		gateways = append(gateways, start(t, "gateway.yaml", address))
		agents = append(agents, start(t, "agent.yaml", address, "ACCESS_LOG="+path))
	}
	_, want := accessLog(t, 0, copies)
	for i, gateway := range gateways {
		gateway.await(len(want) / 2)
		agents[i].stop(t)
	}
	requireRecords(t, want, gateways...)
}
