package accesslog_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/accesslog"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func newParser(tb testing.TB, format, field string) *accesslog.Parser {
	tb.Helper()
	p, err := accesslog.NewParser(format, accesslog.Options{Field: field})
	if err != nil {
		tb.Fatalf("%s: %v", format, err)
	}
	return p
}

// Errors stand among the values as these.
const (
	misfit     = "<misfit>"
	badRequest = "<bad request>"
)

// values reads a log both as bytes and as strings, and checks that it allocates nothing.
func values(t *testing.T, format, field, log string) (found []string) {
	t.Helper()
	p, ofBytes := newParser(t, format, field), newParser(t, format, field)
	for line := range strings.Lines(log) {
		value, err := p.ParseString(line)
		raw := []byte(line)
		if other, otherErr := ofBytes.Parse(raw); string(other) != value || (otherErr == nil) != (err == nil) {
			t.Errorf("%s: Parse gives %q, %v, and ParseString %q, %v", line, other, otherErr, value, err)
		}
		if !strings.HasPrefix(strings.TrimPrefix(line, "\ufeff"), "#") {
			testkit.NoAllocs(t, line, func() { _, _ = ofBytes.Parse(raw); _, _ = p.ParseString(line) })
		}
		clear(raw) // a parser must keep nothing of a directive's memory
		switch {
		case errors.Is(err, accesslog.ErrMisfit):
			value = misfit
		case errors.Is(err, accesslog.ErrBadRequest):
			value = badRequest
		case err != nil:
			value = err.Error()
		}
		if value != "" {
			found = append(found, value)
		}
	}
	return found
}

func TestCases(t *testing.T) {
	type row struct {
		Log, Text, Field string
		URLs             []string
	}
	for _, c := range testkit.Rows[row](t, "logs.jsonl") {
		if got := values(t, c.Log, c.Field, c.Text); !slices.Equal(got, c.URLs) {
			t.Errorf("%s on %s: got %q, want %q", c.Log, c.Text, got, c.URLs)
		}
	}
}

const (
	clientAndTime = `192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] `
	albStart      = `h2 2026-06-14T15:58:13.000000Z app/lb/1 192.0.2.1:2817 - -1 -1 -1 301 - 34 366 `
	squidStart    = `1781452693.123      0 192.0.2.1 `
	cloudFront    = "#Fields: x-edge-location cs(Host) cs-uri-stem cs(Referer) cs-uri-query x-host-header cs-protocol\n"
	zeek          = "#separator \\x09\n#fields\tts\thost\turi\treferrer\n"
)

func TestRequests(t *testing.T) {
	for request, want := range map[string]string{
		`GET /a`:                    "/a",
		`GET /a b`:                  "/a b",
		`GET /a HTTP/2`:             "/a",
		`GET  /a  HTTP/1.1 `:        "/a",
		`get /a http/1.1`:           "/a",
		`OPTIONS * RTSP/1.0`:        "*",
		`M-SEARCH * HTTP/1.1`:       "*",
		`GET //a/b HTTP/1.1`:        "//a/b",
		`GET /\"a\\\" b HTTP/1.1`:   `/"a\" b`,
		`GET /\x22\x5Cx41 HTTP/1.1`: `/"\x41`,
		`GET /a\\`:                  `/a\`,
		`GET /\xZZ\q\t HTTP/1.1`:    `/\xZZ\q` + "\t",
		`- - - `:                    "",
		`GET`:                       badRequest,
		`GET HTTP/1.1`:              badRequest,
		`GET  HTTP/1.1`:             badRequest,
		`t3 12.1.2\n`:               badRequest,
		`\x16\x03\x01\x02 \x00`:     badRequest,
		`{\"id\": 1}`:               badRequest,
	} {
		got := values(t, "combined", "", clientAndTime+`"`+request+`" 200 5 "-" "Bot"`+"\r\n")
		if strings.Join(got, "") != want {
			t.Errorf("%s: got %q, want %q", request, got, want)
		}
	}
}

func TestFormats(t *testing.T) {
	for _, c := range []struct{ format, field, log, want string }{
		{"Common", "", clientAndTime + `"GET /a HTTP/1.1" 200 5 "-" "cut sho`, "/a"},
		{"combined", "", clientAndTime + `"GET /a?token=hun`, misfit},
		{"combined", "", `192.0.2.1 - x] \"GET /b HTTP/1.1\" [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 401 5`, "/a"},
		{"combined", "", `192.0.2.1 - "" [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 401 5`, "/a"},
		{"combined", "Referrer", clientAndTime + `"\x16\x03" 400 5 "android-app://a.b/#c" "-"`, "android-app://a.b/#c"},
		{"combined", "%{Referer}i", clientAndTime + `"GET /a HTTP/1.0" 200 5`, ""},
		{"combined", "$http_referer", clientAndTime + `"GET /a HTTP/1.0" 200 5 "http://a/b`, misfit},
		{"combined", "user-agent", clientAndTime + `"GET /a HTTP/1.0" 200 5 "-" "a \" b" "c"`, `a " b`},
		{"combined", "status", clientAndTime + `"GET /a HTTP/1.0" 404 5`, "404"},
		{"combined", "method", clientAndTime + `"PUT /a HTTP/1.0" 404 5`, "PUT"},
		{"combined", "remote_addr", "198.51.100.7, " + clientAndTime + `"-" 408 0`, "198.51.100.7, 192.0.2.1"},

		{"alb", "", albStart + `"- - - " "-" - -`, ""},
		{"alb", "", albStart + `"- http://lb.example:80- -" "-" - -`, badRequest},
		{"alb", "redirect_url", albStart + `"GET http://a:80/ HTTP/2.0" "b c" - - - "d" "-" "-" 0 e "redirect" "https://a:443/" "-"`, "https://a:443/"},
		{"alb", "redirect_url", albStart + `"GET http://a:80/ HTTP/2.0" "b c" - -`, ""},
		{"alb", "transformed_uri", albStart + `"GET http://a:80/ HTTP/2.0" "b" - - - "d" "-" "-" 0 e "forward" "-" "-" "-" "-" "-" "-" TID_1 "h" "/f" "ok" g`, "/f"},
		{"alb", "conn_trace_id", albStart + `"GET http://a:80/ HTTP/2.0" "b" - - - "d" "-" "-" 0 e "forward" "-" "-" "-" "-" "-" "-" TID_1`, "TID_1"},
		{"squid", "", squidStart + "TCP_TUNNEL/200 9 CONNECT a.example:443 - HIER_DIRECT/198.51.100.7 -", "a.example:443"},
		{"squid", "", squidStart + "NONE_NONE/400 9 - error:invalid-request - HIER_NONE/- -", badRequest},
		{"squid", "content_type", squidStart + "TCP_HIT/200 9 GET http://a/ - HIER_NONE/- text/html [Host: a]", "text/html"},
		{"squid", "", squidStart + "TCP_MISS/200 9 GET http://a.exam", misfit},
		{"squid", "", clientAndTime + `"GET /a/b HTTP/1.0" 200 5 "-" "-"`, misfit},

		{"w3c", "", "/a", misfit},
		{"w3c", "", "#Fields: cs-uri-stem x\n/a\n/b 1 2\n/c 1 \n/d \"x\n", misfit + " " + misfit + " /c /d"},
		{"w3c", "", "#Fields: x cs-uri\n\"a \"\"b\"\" c\"  \"/a\"\n\ufeff#fields: cs-uri\n/b", "/a /b"},
		{"w3c", "", "#Fields: cs-uri-scheme cs-host cs-uri-port cs-uri-path cs-uri-query\nhttps a 443 /b ?c\nftp a 2121 /b -", "https://a/b?c ftp://a:2121/b"},
		{"iis", "", "#Fields: s-port cs-host cs-uri-stem cs-uri-query cs-protocol\n8080 a /%2520 ?b HTTP/1.1", "http://a/%2520??b"},
		{"cloudfront", "", cloudFront + "LAX1\td1.cloudfront.net\t/a%2520b%7C\t-\tq=%2525%25\twww.example.com\twss", "wss://www.example.com/a%20b%7C?q=%25%25"},
		{"cloudfront", "", cloudFront + "LAX1\td1.cloudfront.net\t/a\t-\t-\t-\thttps", "https://d1.cloudfront.net/a"},
		{"cloudfront", "referer", cloudFront + "LAX1\td\t/a\thttp://r/%2520\t-\t-\thttps", "http://r/%20"},
		{"#Fields: time cs-uri-stem", "", "10:00:00 /a", "/a"},
		{`#fields\thost\turi`, "", "a\t/b", "http://a/b"},
		{"zeek", "", zeek + "1\t-\t/a\\x09\\\\\t-\n1\t(empty)\t/b\t-\n1\ta\t-\t-\n1\ta\t/c", "/a%09\\ /b " + misfit},
		{"zeek", "", zeek + "1\ta\thttp://b/c\t-\n1\ta:443\ta:443\t-\n1\t[::1]:81\t/\t-", "http://b/c a:443 http://[::1]:81/"},
		{"zeek", "", "#separator \\x09 \n#fields\thost\turi \r\na\t/b", "http://a/b"},
		{"zeek", "referer", zeek + "1\ta\t/\thttp://r/", "http://r/"},
		{"zeek", "", "#separator \\x7c\n#unset_field|?\n#empty_field|E\n#fields|host|uri\n?|/a\nE|/b\nc|?", "/a /b"},

		{"logfmt", "", `web.1: at=info path="/a?b=\"" host=example.com protocol=https`, `https://example.com/a?b="`},
		{"logfmt", "", `msg="url=/a" path=/b url=/c` + "\nlevel=info\nsome words\n" + `url="/cut`, "/c " + misfit + " " + misfit},
		{"logfmt", "", "path=/a query=b=c\nurl=/d query=e", "/a?b=c /d"},
		{"logfmt", "req.url", `req.url=/a req.url=/b msg="cut`, "/a"},

		{`log_format main '$host "$request" ' # the rest` + "\n" + `  '$status';`, "", `a "GET /b HTTP/1.1" 200`, "http://a/b"},
		{`log_format x "$host \"$request\"";`, "", `a "GET /b HTTP/1.1"`, "http://a/b"},
		{"  log_format  x  '$host\\t'\r\n\t'$request_uri' ;  # ours\r\n", "", "a\t/b", "http://a/b"},
		{`"$host" "$request"`, "", `"a" "GET /b HTTP/1.1"`, "http://a/b"},
		{`${scheme}://${http_host}${request_uri}\t$status`, "", "https://a:81/b?c\t200", "https://a:81/b?c"},
		{`log_format j escape=json '{"h":"$host","u":"$request_uri"}';`, "", `{"h":"","u":"/\u00e9\"\\"}` + "\n" + `{"h":"a","u":"\/b"}`, `/é"\ http://a/b`},
		{`log_format n escape=none '"$request" $status';`, "", `"GET /a"b\x41\" 200`, `/a"b\x41\`},
		{`$uri$is_args$args $status`, "", "/a?b 200\n/a- 200\n/a-- 200\n/a?b- 200\n/a b 200", "/a?b /a /a- /a?b- /a%20b"},
		{`"$uri" "$args" $https $host`, "", `"/a?b c#" "d" on h` + "\n" + `"/a" "-"  h`, "https://h/a%3Fb%20c%23?d http://h/a"},
		{`$time_local $request $status`, "", "14/Jun/2026:15:58:13 -0400 GET /a HTTP/1.1 200 more", "/a"},
		{`$upstream_addr $host $request_uri`, "", "a:1, b:1 : c:1 h /a", "http://h/a"},
		{`$server_name $http_host $server_port $request_uri`, "", "s h 8080 /a\ns - 8080 /a\n_ - 80 /a", "http://h/a http://s/a /a"},
		{`%v %h %l %u %t "%r"`, "", clientAndTime + `"GET /b HTTP/1.1"`, misfit},
		{`$host "$request"`, "request", `a "GET /b HTTP/1.1"`, "/b"},
		{`LogFormat "%v:%p %h %l %u %t \"%r\" %>s %O" vhost`, "", `a:80 ` + clientAndTime + `"GET /b HTTP/1.1" 200 5` + "\n" +
			`a:8080 ` + clientAndTime + `"GET /b HTTP/1.1" 200 5`, "http://a/b http://a:8080/b"},
		{`CustomLog "logs/a$b" "%{Host}i\t%U%q 100%%"`, "", "a\t/b?c 100%\na\t/b 100%", "http://a/b?c http://a/b"},
		{`"%{%d %b %Y}t %{REQUEST_SCHEME}x %V \"%m %U%q %H\""`, "", `14 Jun 2026 https a "GET /b?c HTTP/1.1"`, "https://a/b?c"},
		{`"%r" %!200,304{Referer}i`, "referer", `"GET /a" http://r/`, "http://r/"},
		{`"%r"`, "", `"GET /a"`, "/a"},
	} {
		if got := strings.Join(values(t, c.format, c.field, c.log), " "); got != c.want {
			t.Errorf("%s on\n%s\ngot %q, want %q", c.format, c.log, got, c.want)
		}
	}
}

func TestAHostCannotChangeTheURL(t *testing.T) {
	for _, host := range []string{"a/b@c", "a@b", "a?", "a#", `a\x5Cb`, `a\x2Fb`, "a b", `a\x09b`, ":80"} {
		if got := values(t, `"$http_host" "$request"`, "", `"`+host+`" "GET /p HTTP/1.1"`); !slices.Equal(got, []string{badRequest}) {
			t.Errorf("%s: got %q", host, got)
		}
	}
	got := values(t, `$scheme $host $request_uri`, "", "http://b/# a /p\nhttp a @b/p\nhttp a .b/p")
	if want := []string{"http://a/p", "@b/p", ".b/p"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadFormats(t *testing.T) {
	for _, c := range []struct{ format, field, scheme, want string }{
		{"", "", "", "there is no log format"},
		{"nginx", "", "", "give one of alb, "},
		{"combined", "host", "", `no field "host"; its fields are remote_addr, `},
		{"combined", "", "a/b", "is not a scheme"},
		{"$remote_addr $status", "", "", "no field for the request's URL"},
		{"$status$request", "", "", "nothing between status and request"},
		{`%r\n%h`, "", "", "line break"},
		{"%r %{Referer", "", "", `"%{Referer" is not a directive`},
		{"%%", "", "", "its fields are none"},
		{"#Version: 1.0", "", "", "a whole #Fields"},
	} {
		_, err := accesslog.NewParser(c.format, accesslog.Options{Field: c.field, DefaultScheme: c.scheme})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.format, err, c.want)
		}
	}
}

func TestClonesAreApart(t *testing.T) {
	p := newParser(t, "#Fields: cs-host cs-uri", "")
	clone := p.Clone()
	_, _ = p.ParseString("#Fields: cs-uri cs-host")
	first, _ := p.Parse([]byte("/a b"))
	second, _ := clone.Parse([]byte("c /d"))
	if string(first) != "http://b/a" || string(second) != "http://c/d" {
		t.Errorf("got %s and %s", first, second)
	}
}

func BenchmarkParse(b *testing.B) {
	lines := slices.Collect(bytes.Lines(testkit.Shared(b, "corpus/access.log")))[:2048]
	for _, field := range []string{"url", "referer"} {
		b.Run(field, func(b *testing.B) {
			p := newParser(b, "combined", field)
			for i := 0; b.Loop(); i++ {
				_, _ = p.Parse(lines[i%2048])
			}
		})
	}
}
