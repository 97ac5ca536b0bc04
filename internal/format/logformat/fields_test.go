package logformat

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const (
	timeAndRest  = `[14/Jun/2026:15:58:13 +0000] "GET /a?b=1 HTTP/1.1" 500 5 "http://r/" "Bot 1"`
	combinedLine = `192.0.2.1 - ann ` + timeAndRest
	squidLine    = `1781452693.123    180 192.0.2.1 TCP_MISS/200 411 GET http://a/ - HIER_DIRECT/b text/html`
	s3Copy       = `0a1b pics [14/Jun/2026:15:58:13 +0000] 192.0.2.1 - 3E57 REST.COPY.OBJECT_GET a.png - 200 - 9 9 7 6 - - - id= SigV4 AES - pics.example TLSv1.3 - -`
	istioLine    = `[2026-06-14T20:17:00.310Z] "GET /a HTTP/2" 503 UF upstream_reset{a} - "TLS error: 268" 154 0 226 - "192.0.2.1" "Bot" "cc21" "a.example" "192.0.2.2:80" outbound|80||a - default`
)

// samples has a line of each named format, and of some others.
var samples = map[string]string{
	"combined":       combinedLine,
	"vhost_combined": "a.example:443 " + combinedLine,
	"alb":            "h2 " + elbLine,
	"elb":            elbLine,
	"s3":             s3Line,
	"envoy":          envoyLine,
	"haproxy":        haproxyLine,
	"squid":          squidLine,
	"request":        "INFO " + combinedLine,
	"logfmt":         `at=info method=GET path="/a" query=b=1 host=a.example fwd="192.0.2.1" status_code=200 ts=1 msg="x y"`,
	"caddy":          `{"ts":1,"request":{"remote_ip":"192.0.2.1","method":"GET","host":"a","uri":"/a?b=1"},"status":200,"size":3}`,
	"traefik":        `{"ClientHost":"192.0.2.1","DownstreamStatus":200,"RequestHost":"a","RequestMethod":"GET","RequestPath":"/a?b=1"}`,
	"cloudflare":     `{"ClientIP":"192.0.2.1","ClientRequestHost":"a","ClientRequestURI":"/a?b=1","EdgeResponseStatus":200}`,
	"gcp":            `{"httpRequest":{"requestMethod":"GET","requestUrl":"http://a/a?b=1","status":200},"timestamp":"1"}`,

	"#Fields: c-ip cs-method cs-host s-port cs-uri-stem cs-uri-query sc-status": "192.0.2.1 GET a 443 /a b=1 200",
	"#fields\tid.orig_h\tid.resp_p\thost\turi\tstatus_code":                     "192.0.2.1\t80\ta\t/a?b=1\t200",

	`%v %h %l %u %t "%r" %>s %b "%{Referer}i"`:              "a.example " + combinedLine,
	`$remote_addr $host $uri$is_args$args $status $elapsed`: "192.0.2.1 a /a?b=1 200 3",
	`$status $request_uri|$http_referer|"$http_user_agent"`: `200 /a|/r|"Bot"`,
}

var prefixes = []string{
	" ", "Jun 14 15:58:13 web1 nginx: ", "Jun  4 15:58:13 10.0.0.5 nginx[7]: ", "web-1  | ", "[pod/web-1/nginx] ",
	"<190>1 2026-06-14T15:58:13Z web1 nginx 7 - - ", "2026-06-14T15:58:13.1Z ", "www.example.com ", "www.example.com:443 ",
}

// namesOf returns the names that a format knows.
func namesOf(t *testing.T, format string) (names []string) {
	t.Helper()
	all := []string{"url", "request", "status", "method", "time", "client", "status_code", "ts", "size", "SIZE"}
	for _, f := range parserFor(t, format).Layout().fields {
		all = append(all, f.name)
	}
	return slices.DeleteFunc(all, func(name string) bool {
		_, err := New(format, Choice{Field: name})
		return err != nil
	})
}

// read returns some fields of a line, of which those that cannot be read are empty.
func read(t *testing.T, format, line string, names ...string) []string {
	t.Helper()
	var s Several
	if err := s.Use(parserFor(t, format).Layout(), names); err != nil {
		t.Fatal(err)
	}
	return valuesOf(&s, line)
}

func valuesOf(s *Several, line string) []string {
	values := make([]string, len(s.each))
	if s.Split(line) == nil {
		for i := range values {
			value, _, _ := s.Value(i)
			values[i] = strings.Clone(value)
		}
	}
	return values
}

func TestNoFieldChangesAnother(t *testing.T) {
	for _, name := range Names() {
		if samples[name] == "" && !parserFor(t, name).Layout().HasDirectives() {
			t.Errorf("%s has no sample", name)
		}
	}
	for format, sample := range samples {
		random := rand.New(rand.NewPCG(29, 1))
		layout, names := parserFor(t, format).Layout(), namesOf(t, format)
		alone := map[string]*Parser{}
		for _, name := range names {
			choice := Choice{Field: name}
			if name == "url" {
				choice.Field = ""
			}
			l, _ := New(format, choice)
			alone[name] = &Parser{}
			alone[name].Use(l)
		}
		found := 0
		for range 150 {
			chosen := make([]string, 1+random.IntN(5))
			for i := range chosen {
				chosen[i] = names[random.IntN(len(names))]
			}
			var s Several
			if err := s.Use(layout, chosen); err != nil {
				t.Fatal(err)
			}
			for range 40 {
				line := sample
				if random.IntN(3) == 0 {
					line = prefixes[random.IntN(len(prefixes))] + line
				}
				line = damage(random, line)
				for i, got := range valuesOf(&s, line) {
					if want, _ := alone[chosen[i]].Parse(line); got != want {
						t.Fatalf("%s: %s is %q among %q, and %q alone, in %q", format, chosen[i], got, chosen, want, line)
					}
					found += min(len(got), 1)
				}
			}
		}
		if found < 1000 {
			t.Errorf("%s: only %d fields had a value", format, found)
		}
	}
}

func TestAPrefixChangesNoField(t *testing.T) {
	for _, format := range []string{"combined", "vhost_combined", "alb", "elb", "s3", "envoy", "haproxy", "squid", "request", "logfmt",
		`%v %h %l %u %t "%r" %>s %b "%{Referer}i"`} {
		names := namesOf(t, format)
		want := read(t, format, samples[format], names...)
		for _, prefix := range prefixes {
			if got := read(t, format, prefix+samples[format], names...); !slices.Equal(got, want) {
				t.Errorf("%s after %q:\ngot  %q\nwant %q", format, prefix, got, want)
			}
		}
	}
}

func TestFieldsAreRightOrAbsent(t *testing.T) {
	const who = "client remote_user status"
	for _, c := range []struct{ format, line, names, want string }{
		{"combined", "192.0.2.1 - " + timeAndRest, who + " time", "192.0.2.1||500|14/Jun/2026:15:58:13 +0000"},
		{"combined", "a.example 192.0.2.1 - " + timeAndRest, who, "||500"},
		{"combined", "192.0.2.1 - Ann [B] Lee " + timeAndRest, who, "192.0.2.1|Ann [B] Lee|500"},
		{"combined", "192.0.2.1 - x 10.0.0.1 - y " + timeAndRest, who, "192.0.2.1|x 10.0.0.1 - y|500"},
		{"combined", "web | 192.0.2.1 - x 10.0.0.1 - y " + timeAndRest, who, "||500"},
		{"combined", "web | 192.0.2.1 - Ann Lee " + timeAndRest, who, "192.0.2.1|Ann Lee|500"},
		{"combined", "b.example - Ann B Lee " + timeAndRest, who, "b.example|Ann B Lee|500"},
		{"combined", "web | localhost - - " + timeAndRest, who, "localhost||500"},
		{"combined", "10.0.0.1 192.0.2.1 - - " + timeAndRest, who, "192.0.2.1||500"},
		{"combined", "a.example 10.0.0.1, ::1 - - " + timeAndRest, who, "10.0.0.1, ::1||500"},
		{"combined", `"10.0.0.1, 10.0.0.2" 192.0.2.1 - - ` + timeAndRest, who, "192.0.2.1||500"},
		{"combined", "unix: - - " + timeAndRest, who, "unix:||500"},
		{"combined", strings.TrimSuffix(combinedLine, `"`), "status user_agent", "500|"},
		{`$remote_addr - $remote_user [$time_local] "$request" $status`, "web | " + combinedLine, who, "192.0.2.1|ann|500"},
		{`$remote_addr $remote_user $time_local "$request"`, `192.0.2.1 Ann Lee 14/Jun +0 "GET / HTTP/1.1"`, "remote_user time", "Ann Lee|14/Jun +0"},
		{`$host $http_a $b "$request"`, `a.example x: forged.example y z "GET / HTTP/1.1"`, "url http_a b", "http://a.example/|x: forged.example y|z"},
		{"haproxy", haproxyLine, "queues headers", "0/0|{a b}"},
		{`$host $a "$request"`, `h x y "GET / HTTP/1.1"`, "url a", "http://h/|x y"},

		{"s3", s3Copy, "url status operation host", "|200|REST.COPY.OBJECT_GET|pics.example"},
		{"s3", strings.Replace(s3Copy, "6 - -", `6 "GET /forged HTTP/1.1" "Bot"`, 1), "url user_agent", "|Bot"},
		{"s3", strings.Replace(s3Line, "1 - 3E57", "1 Origin Identity E2 3E57", 1), "requester request_id key", "Origin Identity E2|3E57|a.png"},
		{"s3", strings.Replace(s3Line, `"-" "Bot"`, `- "Bot"`, 1), "url user_agent", "https://pics.example/a.png|Bot"},
		{"s3", strings.Replace(s3Line, `"-" "Bot"`, `"/r" -`, 1), "url referer", "https://pics.example/a.png|/r"},
		{"s3", strings.Replace(s3Line, "Bot", `x" - i S A - forged.example T "y" "z`, 1), "url referer", "https://pics.example/a.png|"},
		{"envoy", strings.Replace(envoyLine, "GET /a", "CONNECT -", 1), "url method", "a.example|CONNECT"},
		{"envoy", strings.Replace(envoyLine, "GET /a", "GET -", 1), "url method", "|GET"},
		{"envoy", istioLine, "url bytes_received duration client", "http://a.example/a|154|226|192.0.2.1"},

		{"vhost_combined", samples["vhost_combined"], "url request", "https://a.example/a?b=1|/a?b=1"},
		{"envoy", strings.Replace(envoyLine, "a.example", "a.example:443", 1), "url", "https://a.example:443/a"},
		{"#Fields: s-port cs-host cs-uri-stem cs-uri-query", "443 a /b c", "url request", "https://a/b?c|/b?c"},
		{`$host "$request" $server_port`, `a "GET /b HTTP/1.1" 443`, "url", "https://a/b"},
		{`$scheme://$host:$server_port$request_uri`, `http://a:443/b`, "url", "http://a:443/b"},

		{"caddy", samples["caddy"], "request", "/a?b=1"},
		{"traefik", samples["traefik"], "request", "/a?b=1"},
		{"cloudflare", samples["cloudflare"], "request", "/a?b=1"},
		{"gcp", samples["gcp"], "request", "http://a/a?b=1"},
		{"squid", squidLine, "request", "http://a/"},
		{"logfmt", samples["logfmt"], "request", "/a?b=1"},
		{"logfmt", `request="GET /a HTTP/1.1"`, "request", "/a"},
		{"logfmt", `status=200 msg="cut`, "status client", "200|"},
	} {
		if got := strings.Join(read(t, c.format, c.line, strings.Fields(c.names)...), "|"); got != c.want {
			t.Errorf("%s: %s of %s\nare %q, want %q", c.format, c.names, c.line, got, c.want)
		}
	}
}

func TestARequestIsFoundAnywhere(t *testing.T) {
	for line, want := range map[string]string{
		`GET /a HTTP/1.1`: "GET /a",
		`INFO using HTTP/2 for PROPFIND /a HTTP/2 GET /b HTTP/2`: "PROPFIND /a",
		`request: "GET /a b?c HTTP/1.1", host: "h"`:              "GET /a b?c",
		"\"\x1b[33mGET /a HTTP/1.1\x1b[0m\" 404":                 "GET /a",
		`{"m":"got\nPUT \/a?b\u0026c HTTP\/1.1"}`:                "PUT /a?b&c",
		`{"m":"x \"M-SEARCH * HTTP/1.1\""}`:                      "M-SEARCH *",
		`> GET /dir\new HTTP/1.1`:                                `GET /dir\new`,
		`req=CONNECT a.example:443 HTTP/1.1`:                     "CONNECT a.example:443",
		`< HTTP/1.1 200 OK`:                                      " ",
		`forGET /a HTTP/1.1`:                                     " ",
		`GET /a HTTP/`:                                           " ",
		`GET /a took 3 ms over HTTP/2`:                           " ",
	} {
		if got := strings.Join(read(t, Anywhere, line, "method", "url"), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func BenchmarkCells(b *testing.B) {
	layout, _ := New("combined", Choice{})
	for _, name := range []string{"status", "method", "client", "time", "user_agent"} {
		b.Run(name, func(b *testing.B) {
			var s Several
			_ = s.Use(layout, []string{name})
			for b.Loop() {
				_ = s.Split(combinedLine)
				_, _, _ = s.Value(0)
			}
		})
	}
}

func TestNumbersAfterARequestAreThoseThatAreSplit(t *testing.T) {
	const sample = `192.0.2.1 - ann [14/Jun/2026:15:58:13 +0000] "GET /a?b HTTP/1.1" 200 5120 "http://a/ 1" "Bot 2"`
	random, names := rand.New(rand.NewPCG(5, 6)), []string{"status", "body_bytes_sent", "referer"}
	layout, err := New("combined", Choice{})
	var s Several
	if err != nil || s.Use(layout, names) != nil {
		t.Fatal(err)
	}
	var p Parser
	p.Use(layout)
	quick := 0
	for range 20_000 {
		line := damage(random, damage(random, sample)) + "\n"
		skimmed := p.Skim(line)[0]
		line = line[:skimmed.End]
		for i := 0; i < len(names) && skimmed.Target.End > 0; i++ {
			got := s.NumberAfter(i, line, skimmed.Target.End)
			if got == "" {
				continue
			}
			quick++
			err := s.Split(line)
			if want, _, _ := s.Value(i); err != nil || got != want {
				t.Fatalf("%s is %q, want %q, in %s", names[i], got, want, line)
			}
		}
	}
	if layout.isQuick && quick < 5000 {
		t.Errorf("only %d numbers took the quick way", quick)
	}
}
