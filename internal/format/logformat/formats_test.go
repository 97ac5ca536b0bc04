package logformat

import (
	"strings"
	"testing"
)

const (
	elbLine   = `2026-06-14T15:58:13.0Z lb 192.0.2.1:28 10.0.0.1:80 0.1 0.1 0.1 200 200 0 29 "GET http://a:80/b HTTP/1.1" "Bot" - -`
	s3Line    = `0a1b pics [14/Jun/2026:15:58:13 +0000] 192.0.2.1 - 3E57 REST.GET.OBJECT a.png "GET /a.png HTTP/1.1" 200 - 9 9 7 6 "-" "Bot" - id= SigV4 AES - pics.example TLSv1.3 - -`
	envoyLine = `[2026-06-14T20:17:00.310Z] "GET /a HTTP/2" 200 - 154 0 226 100 "192.0.2.1" "Bot" "cc21" "a.example" "192.0.2.2:80"`

	haproxyLine = `192.0.2.1:333 [04/Jun/2026:12:14:14.655] in web/a 10/0/30/69/109 200 27 - - ---- 1/1/1/1/0 0/0 {a b} "GET /a HTTP/1.1"`
)

func TestLinesGiveWhatWasRequested(t *testing.T) {
	const rejected = ""
	for _, c := range []struct{ format, line, want string }{
		{"elb", elbLine, "http://a:80/b"},
		{"s3", s3Line, "https://pics.example/a.png"},
		{"s3", strings.Split(s3Line, " id=")[0], "/a.png"},
		{"envoy", envoyLine, "http://a.example/a"},
		{"envoy", strings.Replace(envoyLine, "Bot", `a "b" c`, 1), "http://a.example/a"},
		{"envoy", strings.Replace(envoyLine, "Bot", `x" "1" "forged.example" "y`, 1), rejected},
		{"haproxy", haproxyLine, "/a"},
		{"haproxy", "Jun  4 12:14:14 lb haproxy[1]: " + strings.Replace(haproxyLine, "GET /a", `GET /#22\n#C3#A9`, 1), `/"\né`},
		{"vhost_combined", `a:81 h - - [t z] "GET /b HTTP/1.1" 200 5`, "http://a:81/b"},

		{`"$uri"`, `"/doc%41\x0A#?"`, "/doc%2541%0A%23%3F"},
		{"#fields\turi", `/C#/a b?q=5%\x09`, "/C%23/a%20b?q=5%25%09"},
		{"#Fields: cs-uri-stem cs-uri-query", "/C#/a%20b q=1", "/C%23/a%20b?q=1"},
		{"#Fields: cs-uri cs-uri-query", "/a q=1", "/a?q=1"},
		{"#Fields: cs-uri cs-uri-query", "/a?q=1 q=1", "/a?q=1"},
		{"logfmt", `path=/dir\new query="a=\"b"`, `/dir\new?a="b`},

		{`$uri $status $body_bytes_sent`, "/a b 1 200 5", "/a%20b%201"},
		{`$uri $status "$http_user_agent"`, `/a 200 "b 404 c"`, "/a"},
		{`$uri $a $b`, "/a b c d", rejected},
		{`$time_local-$request_uri-$server_protocol`, "22/Jan/2026:11:44:47 -0800-/my-page-HTTP/1.1", "/my-page"},
		{`$time_iso8601-$host-$request_uri-$status`, "2026-06-14T15:58:13+00:00-my-host-/a-1-200", "http://my-host/a-1"},
		{`$request_uri|$status|$http_user_agent`, "/a|b|200|c|d", "/a|b"},
		{`$request_uri|$http_user_agent`, "/a|b|Bot", rejected},
		{`[$request_uri]`, "[/a?b[0]=1]", "/a?b[0]=1"},
		{`$request_uri-$status`, "/" + strings.Repeat("a-", 2*mostTries) + "200", rejected},

		{`%{%c}t %V %U`, "Wed Dec  9 04:56:42 2026 a /b", "http://a/b"},
		{`%{%c}t %V %U`, "Sat Dec 19 04:56:42 2026 a /b", "http://a/b"},
		{`%{%e/%m %l:%M}t %V %U`, " 9/12  4:56 a /b", "http://a/b"},
		{`$scheme $http_x_forwarded_proto://$host$request_uri`, "http https://a/b", "https://a/b"},
		{`$scheme $http_x_forwarded_proto://$host$request_uri`, "https -://a/b", "https://a/b"},
	} {
		got, err := parserFor(t, c.format).Parse(c.line)
		if got != c.want || (err != nil) != (c.want == rejected) {
			t.Errorf("%s reads %q, %v from %.200q, want %q", c.format, got, err, c.line, c.want)
		}
	}
}
