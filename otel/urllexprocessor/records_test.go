package urllexprocessor

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// only returns settings that write one attribute.
func only(attribute string, settings raw) raw {
	all := raw{"attributes": list{attribute}}
	maps.Copy(all, settings)
	return all
}

func TestSources(t *testing.T) {
	usual := only("url.path", raw{"sources": list{"url.full", "http.url", "http.target", "body.request.url"}, "grammar": "target"})
	checkLogCases(t, []logCase{
		{
			name: "the first wins, and all are redacted", settings: usual,
			attributes: raw{"http.target": "/b?sig=x y", "http.url": "http://h/a?sig=x"},
			want:       raw{"http.target": "/b?sig=REDACTED", "http.url": "http://h/a?sig=REDACTED", "url.path": "/a"},
		},
		{
			name: "a blank or a number is not present", settings: usual,
			attributes: raw{"url.full": " ", "http.url": 1, "http.target": "/b"},
			want:       raw{"url.full": " ", "http.url": int64(1), "http.target": "/b", "url.path": "/b"},
		},
		{
			name: "a path into the body", settings: usual,
			body:     raw{"request": raw{"url": "/a?sig=x"}, "note": "see /?pwd=y now"},
			wantBody: raw{"request": raw{"url": "/a?sig=REDACTED"}, "note": "see /?pwd=REDACTED now"},
			want:     raw{"url.path": "/a"},
		},
		{name: "a key with a dot", settings: usual, body: raw{"request": "b", "request.url": "/a"}, want: raw{"url.path": "/a"}},
		{name: "a body that is no map", settings: usual, body: "/a", want: raw{}},
		{
			name: "a map in an attribute", settings: usual,
			attributes: raw{"http": raw{"target": "/a"}}, want: raw{"http": raw{"target": "/a"}, "url.path": "/a"},
		},
		{
			name: "from_attribute is one key", settings: raw{"from_attribute": "body.a"},
			body: raw{"a": "x:"}, attributes: raw{"body": raw{"a": "x:"}}, want: raw{"body": raw{"a": "x:"}},
		},
		{
			name: "an attribute named body, and a message", settings: only("url.path", raw{"sources": list{"attributes.body", "body"}}),
			body: "got /?sig=x today", wantBody: "got /?sig=REDACTED today",
			attributes: raw{"body": "x:a"}, want: raw{"body": "x:a", "url.path": "a"},
		},
		{name: "no source", settings: raw{"sources": list{}, "redact_all": true}, body: "a /?sig=x", wantBody: "a /?sig=REDACTED", want: raw{}},
	})
}

func TestOutputs(t *testing.T) {
	hostParts := list{"url.subdomain", "url.registered_domain", "url.top_level_domain"}
	checkLogCases(t, []logCase{
		{
			name: "a host's parts", settings: raw{"attributes": hostParts}, body: "http://sub2.Sub1.example.co.uk",
			want: raw{"url.subdomain": "sub2.sub1", "url.registered_domain": "example.co.uk", "url.top_level_domain": "co.uk"},
		},
		{name: "a lone label has none", settings: raw{"attributes": hostParts}, body: "http://cart:80", want: raw{}},
		{name: "nor has an address", settings: raw{"attributes": hostParts}, body: "http://192.0.2.1", want: raw{}},
		{
			name: "icann_only", settings: raw{"attributes": hostParts, "icann_only": true}, body: "http://a.pages.dev",
			want: raw{"url.subdomain": "a", "url.registered_domain": "pages.dev", "url.top_level_domain": "dev"},
		},
		{name: "a guessed route", settings: only("url.template", nil), body: "http://h/users/42?a=1", want: raw{"url.template": "/users/{id}"}},
		{
			name: "a given route", settings: only("url.template", raw{"routes": list{"/people/{name}"}}), body: "http://h/people/ann",
			want: raw{"url.template": "/people/{name}"},
		},
		{name: "no route for a relative path", settings: only("url.template", raw{"grammar": "reference"}), body: "a/1", want: raw{}},
		{
			name: "a prefix, and no route for a broken path", settings: raw{"prefix": "referrer", "attributes": list{"url.domain", "url.template"}}, body: "http://h/a b",
			want: raw{"referrer.url.domain": "h", "referrer.urllex.reason": "whitespace", "referrer.urllex.offset": int64(10)},
		},
		{name: "a prefix with its own end", settings: only("url.domain", raw{"prefix": "r_"}), body: "http://h", want: raw{"r_url.domain": "h"}},
		{name: "overwriting", settings: only("url.path", nil), body: "http://h/a", attributes: raw{"url.path": 1}, want: raw{"url.path": "/a"}},
		{
			name: "what is kept is redacted", settings: raw{"overwrite": false, "attributes": list{"url.full", "url.path", "url.query", "url.domain"}}, body: "http://h/a?b",
			attributes: raw{"url.full": "http://me@g/", "url.path": "/kept", "url.query": "sig=x"},
			want:       raw{"url.full": "http://REDACTED@g/", "url.path": "/kept", "url.query": "sig=REDACTED", "url.domain": "h"},
		},
	})
}

func TestMessagesKeepTheirText(t *testing.T) {
	for body, want := range map[string]string{
		"GET http://h/?token=x failed with 500":                "GET http://h/?token=REDACTED failed with 500",
		"connect to http://db:5432 failed, mail a@example.com": "connect to http://db:5432 failed, mail a@example.com",
		"ERROR:root:got /?token=x twice":                       "ERROR:root:got /?token=REDACTED twice",
		`{"url":"http://h/?token=x","status":500}`:             `{"url":"http://h/?token=REDACTED","status":500}`,
		"http://h/?token=x failed\n  at a.b(C.java:1)":         "http://h/?token=REDACTED failed\n  at a.b(C.java:1)",
		"{'u':'http://h/?token=x','n':1}":                      "{'u':'http://h/?token=REDACTED','n':1}",
		"<http://h/?token=x>,ok":                               "<http://h/?token=REDACTED>,ok",
		// These may be one URL each.
		"jdbc:mysql://u:a b@h/db": "jdbc:mysql://u:REDACTED@h/db",
		"http://h/?token=x y":     "http://h/?token=REDACTED",
		`/?token=x"y`:             "/?token=REDACTED",
	} {
		for _, grammar := range []string{"lenient", "whatwg"} {
			records, _ := run(t, raw{"grammar": grammar}, body)
			if got := records.At(0).Body().Str(); got != want {
				t.Errorf("under %s, %q became %q", grammar, body, got)
			}
		}
	}
}

func TestAttributesThatARecordCameWith(t *testing.T) {
	const webhook, hiddenWebhook = "/services/T0/B0/hunter2hunter2hunter2hun", "/services/T0/B0/REDACTED"
	checkLogCases(t, []logCase{
		{
			name: "a server's, with no source", settings: raw{"sources": list{"url.full"}, "secret_paths": list{"/reset/{secret}"}},
			attributes: raw{"url.path": "/reset/1", "url.query": "sig=x y", "url.fragment": "token=x", "curl.full": "/?sig=x"},
			want:       raw{"url.path": "/reset/REDACTED", "url.query": "sig=REDACTED", "url.fragment": "token=REDACTED", "curl.full": "/?sig=x"},
		},
		{
			name: "what a fault keeps from being replaced", settings: only("url.query", nil), body: "http://h/a b",
			attributes: raw{"url.query": "sig=x"}, want: raw{"url.query": "sig=REDACTED", reasonKey: "whitespace", offsetKey: int64(10)},
		},
		{
			name: "a path on the URL's host", settings: only("url.path", raw{"overwrite": false}), body: "https://hooks.slack.com",
			attributes: raw{"url.path": webhook}, want: raw{"url.path": hiddenWebhook},
		},
		{
			name: "targets on the server's host", settings: only("url.path", raw{"sources": list{"a", "b"}, "grammar": "target"}),
			attributes: raw{"a": webhook, "b": webhook, "server.address": "hooks.slack.com"},
			want:       raw{"a": hiddenWebhook, "b": hiddenWebhook, "url.path": hiddenWebhook, "server.address": "hooks.slack.com"},
		},
		{
			name: "a path in a message, and a proxy", settings: raw{"sources": list{"u"}, "attributes": list{}},
			body: `"POST ` + webhook + `?sig=x" to=` + webhook + " a/b", wantBody: `"POST ` + hiddenWebhook + `?sig=REDACTED" to=` + hiddenWebhook + " a/b",
			attributes: raw{"u": "https://hooks.slack.com", "url.path": webhook, "server.address": "proxy"},
			want:       raw{"u": "https://hooks.slack.com", "url.path": hiddenWebhook, "server.address": "proxy"},
		},
		{
			name: "JSON stays valid", settings: raw{"sources": list{"u"}, "secret_paths": list{"h.example/{secret}"}}, body: `"{\"a\":\"/x\"}"`, wantBody: `"{\"a\":\"/REDACTED\"}"`,
			attributes: raw{"http.host": "h.example"}, want: raw{"http.host": "h.example"},
		},
		{
			name: "an address is no login", settings: only("url.path", raw{"sources": list{"url.path"}, "grammar": "target"}), body: "GET /a@b",
			attributes: raw{"url.path": "/@vite/client", "server.address": "fe80::1", "http.host": "h:abc"},
			want:       raw{"url.path": "/@vite/client", "server.address": "fe80::1", "http.host": "h:abc"},
		},
		{
			name: "a body that is a spare URL", settings: raw{"sources": list{"u", "body"}, "attributes": list{}, "drop_keys": list{"a"}},
			body: "http://h/?a=1&sig=x y", wantBody: "http://h/?sig=REDACTED", attributes: raw{"u": "x:"}, want: raw{"u": "x:"},
		},
		{
			name: "what is known to be one URL", settings: raw{"redact_all": true},
			attributes: raw{"url.original": "http://u:a b@h/", "http.url": "http://h/?sig=a b", "a.url.path": webhook, "url.domain": "hooks.slack.com"},
			want:       raw{"url.original": "http://u:REDACTED@h/", "http.url": "http://h/?sig=REDACTED", "a.url.path": hiddenWebhook, "url.domain": "hooks.slack.com"},
		},
		{
			name: "redact_attributes are named as sources are", settings: raw{"redact_attributes": list{"req.url", "attributes.y"}},
			attributes: raw{"req": raw{"url": "/?sig=x"}, "y": "/?sig=x"}, want: raw{"req": raw{"url": "/?sig=REDACTED"}, "y": "/?sig=REDACTED"},
		},
		{
			name: "dropped keys", settings: raw{"sources": list{"a", "b"}, "attributes": list{}, "drop_keys": list{"email"}, "redact": false},
			attributes: raw{"a": "x:?email=1", "b": "/?email=1&c", "url.full": "http://h/?email=1", "url.query": "c&email=1"},
			want:       raw{"a": "x:", "b": "/?c", "url.full": "http://h/", "url.query": "c"},
		},
		{name: "a query with no other key", settings: raw{"drop_tracking": true}, attributes: raw{"url.query": "gclid=1"}, want: raw{}},
	})
}

func TestTextStaysUTF8(t *testing.T) {
	pieces := []string{`\xE9`, `\xC3`, `\xA9`, `\ud800`, "%E9", "é", "€", "/", ".", "?", "#", ":", "@", "&", "sig=", "gclid=", "a", "1"}
	random := rand.New(rand.NewPCG(1, 2))
	var bodies list
	for range 3000 {
		url := []string{"/", "http://", "http://h/"}[random.IntN(3)]
		for range random.IntN(8) {
			url += pieces[random.IntN(len(pieces))]
		}
		bodies = append(bodies, url)
	}
	for _, settings := range []raw{{"log_format": "$request_uri"}, {"find": true}, {"grammar": "whatwg"}, {"grammar": "target", "drop_tracking": true}} {
		settings["attributes"] = append([]string{"url.template", "url.subdomain", "url.top_level_domain"}, defaultAttributes...)
		records, _ := run(t, settings, bodies...)
		for i, record := range records.All() {
			if all := fmt.Sprint(record.Body().Str(), record.Attributes().AsRaw()); !utf8.ValidString(all) {
				t.Fatalf("%v: %q gave %q", settings, bodies[i], all)
			}
		}
	}
}

func TestBrowser(t *testing.T) {
	settings := only("url.full", raw{"grammar": "whatwg"})
	checkLogCases(t, []logCase{
		{name: "a repair", settings: settings, body: `HTTP://Bücher.example:80\a/../b c`, want: raw{"url.full": "http://xn--bcher-kva.example/b%20c"}},
		{name: "a refusal", settings: settings, body: "http://h:99999/?sig=x", wantBody: "http://h:99999/?sig=REDACTED", want: raw{reasonKey: "bad_port", offsetKey: int64(9)}},
		{
			name: "a secret that only the repair shows", settings: settings, body: "http://h/?to\tken=x", wantBody: "http://h/?token=REDACTED",
			want: raw{"url.full": "http://h/?token=REDACTED"},
		},
		{
			name: "a secret that the repair drops", settings: only("url.full", raw{"grammar": "whatwg", "secret_paths": list{"/reset/{secret}"}}),
			body: "http://h/reset/x/../../a", wantBody: "http://h/reset/REDACTED/../../a", want: raw{"url.full": "http://h/a"},
		},
		{name: "a password that is none to a browser", settings: settings, body: "http://u:80#x@h", wantBody: "http://u/REDACTED@h", want: raw{"url.full": "http://u/REDACTED@h"}},
	})
}

func TestDroppingKeys(t *testing.T) {
	settings := raw{"attributes": list{"url.full", "url.query"}, "drop_keys": list{"ref*"}, "drop_tracking": true}
	checkLogCases(t, []logCase{
		{
			name: "some", settings: settings, body: "http://h/?Referer=a&sig=x&utm_id=1&b#c\n", wantBody: "http://h/?sig=REDACTED&b#c\n",
			want: raw{"url.full": "http://h/?sig=REDACTED&b#c", "url.query": "sig=REDACTED&b"},
		},
		{name: "all", settings: settings, body: "http://h/?gclid=1", wantBody: "http://h/", attributes: raw{"url.query": "gclid=1"}, want: raw{"url.full": "http://h/"}},
		{name: "none", settings: settings, body: "http://h/?a&&b", want: raw{"url.full": "http://h/?a&&b", "url.query": "a&&b"}},
		{name: "text stays", settings: only("url.full", raw{"drop_tracking": true, "find": true}), body: "at http://h/?gclid=1 now", want: raw{"url.full": "http://h/"}},
		{
			name: "in a browser's answer", settings: only("url.full", raw{"drop_tracking": true, "grammar": "whatwg"}),
			body: "http://H/a|b?gclid=1&c=^", wantBody: "http://h/a|b?c=^", want: raw{"url.full": "http://h/a|b?c=^"},
		},
	})
}

func TestAccessLogs(t *testing.T) {
	const start = `192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] `
	const w3c = "#Fields: cs-host cs-uri-stem cs-uri-query cs(Referer)"
	checkLogCases(t, []logCase{
		{
			name: "a request", settings: raw{"log_format": "combined"},
			body:     start + `"GET /a?sig=x\x22y HTTP/1.1" 200 5 "http://u:pw@h/" "Bot"` + "\n",
			wantBody: start + `"GET /a?sig=REDACTED HTTP/1.1" 200 5 "http://u:REDACTED@h/" "Bot"` + "\n",
			want:     raw{"url.path": "/a", "url.query": "sig=REDACTED"},
		},
		{
			name: "its referrer", settings: only("url.domain", raw{"log_format": "combined", "log_field": "referer", "prefix": "referrer."}),
			body: start + `"GET /?sig=x HTTP/1.1" 200 5 "http://h/" "Bot"`, wantBody: start + `"GET /?sig=REDACTED HTTP/1.1" 200 5 "http://h/" "Bot"`,
			want: raw{"referrer.url.domain": "h"},
		},
		{name: "no URL", settings: raw{"log_format": "combined"}, body: start + `"-" 408 0 "-" "-"`, want: raw{}},
		{name: "a misfit", settings: raw{"log_format": "combined"}, body: "cut /?sig=x", wantBody: "cut /?sig=REDACTED", want: raw{reasonKey: "bad_record"}},
		{
			name: "columns", settings: only("url.full", raw{"log_format": w3c, "log_scheme": "https"}),
			body: "h /a token=x -", wantBody: "h /a token=REDACTED -", want: raw{"url.full": "https://h/a?token=REDACTED"},
		},
		{
			name: "a path that is secret on its host", settings: only("url.path", raw{"log_format": w3c}),
			body: "hooks.slack.com /services/T0/B0/hunter2hunter2hunter2hun - -", wantBody: "hooks.slack.com /services/T0/B0/REDACTED - -",
			want: raw{"url.path": "/services/T0/B0/REDACTED"},
		},
		{name: "a byte that is no UTF-8", settings: raw{"log_format": "combined"}, body: start + `"GET /caf\xE9/\xC3\xA9 HTTP/1.1" 200 5`, want: raw{"url.path": "/caf%E9/é"}},
		{
			name: "a bad host", settings: raw{"log_format": w3c, "keep_only": list{"p"}},
			body: "a/b@c /x e=1&p=2 -", wantBody: "a/b@c /x e=REDACTED&p=2 -", want: raw{reasonKey: "bad_record"},
		},
		{name: "a directive", settings: raw{"log_format": w3c}, body: "#Fields: a b c d", want: raw{}},
	})
}

func TestPolicy(t *testing.T) {
	const url = "http://me:pw@h/reset/1?a=1&b=2&sig=3"
	var cases []logCase
	for want, settings := range map[string]raw{
		"http://me:REDACTED@h/reset/1?a=1&b=2&sig=3":                                  {"public_keys": list{"sig"}},
		"http://me:REDACTED@h/reset/1?a=1&b=REDACTED&sig=REDACTED":                    {"keep_only": list{"a"}},
		"http://me:REDACTED@h/reset/1?a=REDACTED&b=REDACTED&sig=REDACTED":             {"keep_only": list{}},
		"http://me:REDACTED@h/reset/REDACTED?a=1&b=2&sig=REDACTED":                    {"secret_paths": list{"/reset/{secret}"}},
		"http://REDACTED:REDACTED@h/reset/1?a=1&b=2&sig=REDACTED":                     {"hide_user": true},
		"http://me:REDACTED-4c9e69b68b9d@h/reset/1?a=1&b=2&sig=REDACTED-73ad098009fd": {"hash": true, "hash_key": "k\n"},
	} {
		cases = append(cases, logCase{name: want, settings: only("url.domain", settings), body: url, wantBody: want, want: raw{"url.domain": "h"}})
	}
	// These are the keys that the conventions name.
	for _, key := range []string{"X-Amz-Signature", "X-Amz-Credential", "X-Amz-Security-Token", "sig", "X-Goog-Signature", "AWSAccessKeyId", "Signature"} {
		cases = append(cases, logCase{
			name: key, settings: only("url.query", nil), body: "x:?" + key + "=a", wantBody: "x:?" + key + "=REDACTED", want: raw{"url.query": key + "=REDACTED"},
		})
	}
	checkLogCases(t, cases)
}

func TestFullURLKeepsNoUser(t *testing.T) {
	for _, url := range []string{"http://ann:pw@h/", "http://ann@h/", "http://ann:pw@h/a b", "postgres://ann:pw@h/db"} {
		for _, settings := range []raw{
			{"from_attribute": "url.full"},
			{"from_attribute": "url.full", "grammar": "rfc1738"},
			{"from_attribute": "url.full", "attributes": list{"url.path"}},
			{"from_attribute": "url.full", "find": true},
			{"sources": list{"body", "url.full"}, "prefix": "other"},
			{"redact_attributes": list{"url.full"}, "attributes": list{}},
			{"redact_all": true, "attributes": list{}},
			{"grammar": "rfc1738", "overwrite": false},
		} {
			logs, record := batchOf("")
			record.Body().SetStr(url)
			record.Attributes().PutStr("url.full", url)
			consumeLogs(t, settings, logs)
			for key, value := range record.Attributes().All() {
				if contentOf(key) == fullURL && strings.Contains(value.Str(), "ann") {
					t.Errorf("%v: %s is %s", settings, key, value.Str())
				}
			}
		}
	}
}

func TestSeveralLogFormats(t *testing.T) {
	const method, status = "http.request.method", "http.response.status_code"
	const start = `192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] `
	settings := raw{"log_formats": list{"logfmt", "caddy", "envoy", "haproxy", "s3", "combined"}, "attributes": list{"url.path", method, status}}
	checkLogCases(t, []logCase{
		{
			name: "JSON", settings: settings,
			body:     `{"request":{"method":"PUT","host":"h","uri":"/a?b\u0026sig=x"},"status":201}`,
			wantBody: `{"request":{"method":"PUT","host":"h","uri":"/a?b\u0026sig=REDACTED"},"status":201}`,
			want:     raw{"url.path": "/a", method: "PUT", status: int64(201)},
		},
		{
			name: "pairs at a line's end", settings: settings, body: start + `"BREW /b HTTP/1.1" 418 5 "-" "-" took=3`,
			want: raw{"url.path": "/b", method: "_OTHER", status: int64(418)},
		},
		{name: "no request", settings: settings, body: start + `"-" 408 0 "-" "-"`, want: raw{status: int64(408)}},
		{name: "none fits", settings: settings, body: "see /?sig=x", wantBody: "see /?sig=REDACTED", want: raw{reasonKey: "bad_record"}},
	})
}

func TestKnownMethods(t *testing.T) {
	const method = "http.request.method"
	check := func(name string, known list, written, want string) {
		settings := raw{"log_format": "request", "attributes": list{method}}
		if known != nil {
			settings["known_methods"] = known
		}
		checkLogCases(t, []logCase{{name: name, settings: settings, body: "INFO " + written + " /a HTTP/1.1", want: raw{method: want}}})
	}
	t.Setenv(knownMethodsVariable, "")
	check("an empty variable is unset", nil, "GET", "GET")
	check("the defaults", nil, "PROPFIND", "_OTHER")
	t.Setenv(knownMethodsVariable, "PROPFIND, put")
	check("the variable", nil, "PROPFIND", "PROPFIND")
	check("it replaces the defaults", nil, "GET", "_OTHER")
	check("case matters", nil, "PUT", "_OTHER")
	check("the setting", list{"MKCOL"}, "MKCOL", "MKCOL")
	check("it replaces the variable", list{"MKCOL"}, "PROPFIND", "_OTHER")
	check("it may be empty", list{}, "PROPFIND", "_OTHER")
}

func TestCopiesKeepNoSecret(t *testing.T) {
	checkLogCases(t, []logCase{
		{
			name: "a URL", settings: only("url.path", nil), body: "http://h/a",
			attributes: raw{"url.original": "http://h/?sig=x", "http.target": "/?sig=x", originalRecordKey: "got http://h/?sig=x"},
			want:       raw{"url.path": "/a", "url.original": "http://h/?sig=REDACTED", "http.target": "/?sig=REDACTED", originalRecordKey: "got http://h/?sig=REDACTED"},
		},
		{
			name: "a log line", settings: only("url.path", raw{"log_format": "#Fields: cs-uri-stem cs-uri-query"}),
			body: "/a sig=x", wantBody: "/a sig=REDACTED", attributes: raw{originalRecordKey: "/a sig=x"},
			want: raw{"url.path": "/a", originalRecordKey: "/a sig=REDACTED"},
		},
	})
}

func TestRoutesPastTheCapBecomeOne(t *testing.T) {
	settings := only("url.template", raw{"max_routes": 2, "routes": list{"GET /p/{name}"}, "grammar": "target"})
	records, _ := run(t, settings, "/a/1", "/b", "/c", "/a/2", "/p/ann", "/d")
	var got []string
	for _, record := range records.All() {
		route, _ := record.Attributes().Get("url.template")
		got = append(got, route.Str())
	}
	if want := "/a/{id} /b /{other} /a/{id} /p/{name} /{other}"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
