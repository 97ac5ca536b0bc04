package accesslog_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/urllex/urllex/accesslog"
)

func TestEachFormatKnowsTheCommonNames(t *testing.T) {
	const request = `"GET /a HTTP/1.1"`
	names := []string{"url", "status", "method", "time", "client"}
	for format, c := range map[string]struct{ log, url string }{
		"combined":       {`C - - [T] ` + request + ` 404 5 "-" "Bot"`, "/a"},
		"vhost_combined": {`h:80 C - - [T] ` + request + ` 404 5`, "http://h/a"},
		"alb":            {`h2 T lb C - 1 1 1 404 200 0 9 ` + request + ` "Bot"`, "/a"},
		"elb":            {`T lb C - 1 1 1 404 200 0 9 ` + request + ` "Bot" - -`, "/a"},
		"s3":             {`o b [T] C - 1 REST.GET.OBJECT a ` + request + ` 404 - 9 9 7 6 "-" "Bot" -`, "/a"},
		"envoy":          {`[T] ` + request + ` 404 - 1 0 2 1 "C" "Bot" "id" "h" "u"`, "http://h/a"},
		"haproxy":        {`Jun  4 12:14:14 lb haproxy[1]: C [T] in web/a 1/0/3/6/9 404 27 - - ---- 1/1/1/1/0 0/0 {x y} ` + request, "/a"},
		"squid":          {`T 3 C TCP_MISS/404 411 GET /a - D/h text/html`, "/a"},
		"w3c":            {"#Fields: time c-ip cs-method cs-uri-stem sc-status\nT C GET /a 404", "/a"},
		"zeek":           {"#fields\tts\tid.orig_h\tmethod\thost\turi\tstatus_code\nT\tC\tGET\th\t/a\t404", "http://h/a"},
		"logfmt":         {`ts=T method=GET path="/a" fwd="C" status=404`, "/a"},
		"caddy":          {`{"ts":"T","request":{"remote_ip":"C","method":"GET","host":"h","uri":"\/a","tls":{}},"status":404}`, "https://h/a"},
		"traefik":        {`{"ClientHost":"C","DownstreamStatus":404,"RequestHost":"h","RequestMethod":"GET","RequestPath":"/a","StartUTC":"T"}`, "http://h/a"},
		"cloudflare":     {`{"ClientIP":"C","ClientRequestMethod":"GET","ClientRequestURI":"/a","EdgeResponseStatus":404,"EdgeStartTimestamp":"T"}`, "/a"},
		"gcp":            {`{"httpRequest":{"requestMethod":"GET","requestUrl":"http://h/a","status":404,"remoteIp":"C"},"timestamp":"T"}`, "http://h/a"},
	} {
		parser, err := accesslog.NewFieldsParser(format, names, accesslog.Options{})
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		var line []byte
		var values [][]byte
		for line = range bytes.Lines([]byte(c.log)) {
			parser = parser.Clone()
			values, err = parser.Parse(line)
		}
		if got := string(bytes.Join(values, []byte(" "))); got != c.url+" 404 GET T C" || err != nil {
			t.Errorf("%s gives %q, %v", format, got, err)
		}
		if allocations := testing.AllocsPerRun(10, func() { _, _ = parser.Parse(line) }); allocations > 0 {
			t.Errorf("%s allocates %v times", format, allocations)
		}
	}
}

func TestOnlyTheURLDecidesWhetherALineFits(t *testing.T) {
	const cutAgent = `192.0.2.1 - [14/Jun/2026:15:58:13 +0000] "GET /a HTTP/1.1" 500 5 "-" "Bo`
	parser, err := accesslog.NewFieldsParser("combined", []string{"user_agent", "remote_user", "status"}, accesslog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	values, err := parser.Parse([]byte(cutAgent))
	if got := string(bytes.Join(values, []byte("|"))); got != "||500" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := parser.Parse([]byte(cutAgent[:50])); !errors.Is(err, accesslog.ErrMisfit) {
		t.Errorf("a cut request gives %v", err)
	}
}

func TestAFieldThatTheFormatLacksIsNamed(t *testing.T) {
	_, err := accesslog.NewFieldsParser("combined", []string{"url", "colour"}, accesslog.Options{})
	if err == nil || !strings.Contains(err.Error(), `"colour"`) {
		t.Errorf("got %v", err)
	}
}
