package main

// An access log as other programs would have written it.

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/urllex/urllex/accesslog"
	"github.com/urllex/urllex/internal/dev/corpus"
)

func quoted(value string) []byte {
	written, _ := json.Marshal(value) // a string cannot fail
	return written
}

func caddyLog(log corpus.Corpus) string {
	const entry = `{"level":"info","ts":1781452693.%06d,"logger":"http.log.access.log0","msg":"handled request","request":{"remote_ip":%s,` +
		`"remote_port":"41342","client_ip":%[2]s,"proto":"HTTP/2.0","method":%s,"host":"www.example.com","uri":%s,"headers":{"User-Agent":[%s],` +
		`"Accept":["*/*"],"Referer":[%s],"Accept-Encoding":["gzip, deflate, br"]},"tls":{"resumed":false,"version":772,"cipher_suite":4865,` +
		`"proto":"h2","server_name":"www.example.com"}},"bytes_read":0,"user_id":"","duration":0.000929675,"size":10900,"status":%s,` +
		`"resp_headers":{"Server":["Caddy"],"Content-Type":["text/html; charset=utf-8"]}}` + "\n"
	parser, err := accesslog.NewFieldsParser("combined", []string{"client", "method", "url", "user_agent", "referer", "status"}, accesslog.Options{})
	if err != nil {
		panic(err)
	}
	var out strings.Builder
	for line := range strings.Lines(log.Text) {
		v, err := parser.Parse([]byte(line))
		if err == nil {
			text := func(i int) []byte { return quoted(string(v[i])) }
			fmt.Fprintf(&out, entry, out.Len()%1e6, text(0), text(1), text(2), text(3), text(4), v[5])
		}
	}
	return out.String()
}

func inDockerEnvelopes(log corpus.Corpus) string {
	var out strings.Builder
	for line := range strings.Lines(log.Text) {
		fmt.Fprintf(&out, `{"log":%s,"stream":"stdout","time":"2026-06-14T15:58:13.%09dZ"}`+"\n", quoted(line), out.Len())
	}
	return out.String()
}
