// Package e2e runs the built Collector on loopback, with the configs that the
// docs show. URLLEX_COLLECTOR names the binary that "make collector" builds.
package e2e

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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

// withLogFormat changes records to what log_format makes of their lines, with no regex.
func withLogFormat(records map[string]attributes) map[string]attributes {
	for body, each := range records {
		records[body] = maps.Clone(each)
		delete(records[body], "target")
	}
	return records
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// accessLog writes copies of the sample, with each line numbered, and returns the
// records that should come of them, by body.
func accessLog(t *testing.T, count int) (path string, want map[string]attributes) {
	t.Helper()
	sample := strings.Split(strings.TrimSpace(string(must(os.ReadFile("../../../../testdata/access.log")))), "\n")
	var log strings.Builder
	want = map[string]attributes{}
	for n := range count * len(sample) {
		line := fmt.Sprint(sample[n%len(sample)], " ", n)
		log.WriteString(line + "\n")
		want[strings.ReplaceAll(line, secret, "REDACTED")] = wanted[n%len(sample)]
	}
	return writeLog(t, []byte(log.String())), want
}

func writeLog(tb testing.TB, log []byte) (path string) {
	tb.Helper()
	path = filepath.Join(tb.TempDir(), "access.log")
	if err := os.WriteFile(path, log, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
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
	c.cmd = exec.CommandContext(t.Context(), binary, "--config", config,
		"--set", "service.telemetry.metrics.readers=[{pull: {exporter: {prometheus: {host: 127.0.0.1, port: "+port+"}}}}]")
	c.cmd.Env = append([]string{"OUTPUT=" + c.output}, env...)
	c.cmd.Stdout, c.cmd.Stderr = &c.log, &c.log
	if err := c.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = c.cmd.Wait() // the context has killed it, unless the test did
		if strings.Contains(c.log.String(), secret) {
			t.Error("the Collector logged the secret")
		}
		if t.Failed() {
			t.Logf("%s logged:\n%.4000s", config, &c.log)
		}
	})
	return c
}

func (c *collector) stop(t *testing.T) {
	t.Helper()
	_ = c.cmd.Process.Signal(os.Interrupt) // Wait reports it if it has died
	if err := c.cmd.Wait(); err != nil {
		t.Fatalf("the Collector failed: %v", err)
	}
}

// kill leaves it no time to flush or to answer.
func (c *collector) kill(t *testing.T) {
	t.Helper()
	if err := c.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = c.cmd.Wait() // it reports the kill
}

// metric adds up the series of its own telemetry that match a pattern. It is 0 until that is served.
func (c *collector) metric(t *testing.T, pattern string) (sum int) {
	t.Helper()
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+c.metrics+"/metrics", nil)))
	if err != nil {
		return 0
	}
	defer func() { _ = response.Body.Close() }()
	page, _ := io.ReadAll(response.Body) // what is cut short is asked for again
	for _, match := range regexp.MustCompile(`(?m)^`+pattern+`.* (\d+)$`).FindAllSubmatch(page, -1) {
		sum += must(strconv.Atoi(string(match[1])))
	}
	return sum
}

func await(t *testing.T, what string, hasHappened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !hasHappened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited a minute for %s", what)
		}
	}
}

func awaitListener(t *testing.T, address string) {
	t.Helper()
	await(t, "a listener at "+address, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func recordsOf(logs plog.Logs) (records []plog.LogRecord) {
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				records = append(records, record)
			}
		}
	}
	return records
}

// urlAttributes leaves out the one that the receiver adds.
func urlAttributes(record plog.LogRecord) attributes {
	all := record.Attributes().AsRaw()
	delete(all, "log.file.name")
	return all
}

// records returns the whole lines that have been written so far.
func (c *collector) records() (records []plog.LogRecord) {
	data, _ := os.ReadFile(c.output) // it may not exist yet
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		records = append(records, recordsOf(must(new(plog.JSONUnmarshaler).UnmarshalLogs(line)))...)
	}
	return records
}

func (c *collector) awaitRecords(t *testing.T, count int) {
	t.Helper()
	await(t, fmt.Sprint(count, " records"), func() bool { return len(c.records()) >= count })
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
			got[record.Body().Str()] = urlAttributes(record)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%.3000s", diff)
	}
}
