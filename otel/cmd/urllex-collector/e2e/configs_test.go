package e2e

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAccessLog(t *testing.T) {
	path, want := accessLog(t, copies)
	c := start(t, "../../../configs/access-log.yaml", "ACCESS_LOG="+path)
	c.awaitRecords(t, len(want))
	for series, count := range map[string]int{
		`urls.*result="valid"`:                       4 * copies,
		`urls.*reason="no_scheme".*result="invalid"`: copies,
		`urls.*result="missing"`:                     copies,
		`secrets`:                                    2 * copies,
	} {
		if got := c.metric(t, "otelcol_processor_urllex_"+series); got != count {
			t.Errorf("%s counts %d, want %d", series, got, count)
		}
	}
	requireRecords(t, withLogFormat(want), c)
}

func TestReleasedConfig(t *testing.T) {
	path, want := accessLog(t, copies)
	c := start(t, "testdata/regex.yaml", "ACCESS_LOG="+path)
	c.awaitRecords(t, len(want))
	requireRecords(t, want, c)
}

func TestAgentAndGateway(t *testing.T) {
	path, want := accessLog(t, copies)
	address := "GATEWAY=" + freeAddress(t)
	gateway := start(t, "../../../configs/gateway.yaml", address)
	agent := start(t, "../../../configs/agent.yaml", address, "ACCESS_LOG="+path)
	gateway.awaitRecords(t, len(want))
	agent.stop(t)
	requireRecords(t, want, gateway)
}

func TestTracesAndMetrics(t *testing.T) {
	const url = "http://h/users/42?token=" + secret
	const withURL = `"attributes": [{"key": "url.full", "value": {"stringValue": "` + url + `"}}]`
	address := freeAddress(t)
	c := start(t, "testdata/signals.yaml", "GATEWAY="+address)
	awaitListener(t, address)
	for signal, body := range map[string]string{
		"traces":  `{"resourceSpans": [{"scopeSpans": [{"spans": [{"name": "GET", "status": {"message": "` + url + `"}, ` + withURL + `}]}]}]}`,
		"metrics": `{"resourceMetrics": [{"scopeMetrics": [{"metrics": [{"gauge": {"dataPoints": [{` + withURL + `}]}}]}]}]}`,
	} {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+address+"/v1/"+signal, strings.NewReader(body)))
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close() // the output shows a failure
	}
	c.stop(t)
	output := string(must(os.ReadFile(c.output)))
	for text, count := range map[string]int{secret: 0, "token=REDACTED": 3, `"/users/{id}"`: 2, `"GET /users/{id}"`: 1} {
		if strings.Count(output, text) != count {
			t.Errorf("%s is not %d times in %s", text, count, output)
		}
	}
}

func TestWrongSettingStopsTheStart(t *testing.T) {
	for setting, value := range map[string]string{"grammar": "rfc1", "sorces": "[a]", "hash": "true", "overwrite": "perhaps", "keep_only": "{a: b}"} {
		const config = "env:CONFIG"
		c := start(t, config, "CONFIG={receivers: {otlp: {protocols: {grpc: {endpoint: '127.0.0.1:0'}}}}, exporters: {file: {path: '${env:OUTPUT}'}},"+
			"service: {pipelines: {logs: {receivers: [otlp], processors: [urllex], exporters: [file]}}},"+
			"processors: {urllex: {"+setting+": "+value+"}}}")
		timer := time.AfterFunc(time.Minute, func() { _ = c.cmd.Process.Kill() })
		_ = c.cmd.Wait()
		timer.Stop()
		if c.cmd.ProcessState.ExitCode() != 1 || !strings.Contains(c.log.String(), setting) {
			t.Errorf("%s: %v", setting, c.cmd.ProcessState)
		}
	}
}

func TestKubernetesNode(t *testing.T) {
	const full, partial = "2026-06-14T15:58:13.1Z stdout F ", "2026-06-14T15:58:13.1Z stdout P "
	pods := t.TempDir()
	folder := filepath.Join(pods, "shop_web-1_0a1b2c3d-0000-4000-8000-000000000000", "nginx")
	log := full + "start worker process 7\n" +
		partial + `192.0.2.1 - - [14/Jun/2026:15:58:13 +0000] "GET /users/42?token=` + secret[:3] + "\n" +
		full + secret[3:] + ` HTTP/1.1" 503 5 "-" "Bot"` + "\n" +
		full + `{"request":{"method":"PUT","host":"a.example","uri":"/cart"},"status":201}` + "\n"
	if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "0.log"), []byte(log), 0o600)); err != nil {
		t.Fatal(err)
	}
	c := start(t, "../../../configs/kubernetes-node.yaml", "POD_LOGS="+pods, "STATE="+t.TempDir())
	c.awaitRecords(t, 3)
	c.stop(t)
	output := string(must(os.ReadFile(c.output)))
	for text, count := range map[string]int{
		secret[3:]: 0, "token=REDACTED HTTP": 1, `"/users/{id}"`: 1, `"intValue":"503"`: 1, `"stringValue":"PUT"`: 1, `"bad_record"`: 1,
	} {
		if strings.Count(output, text) != count {
			t.Errorf("%s is not %d times in %s", text, count, output)
		}
	}
}
