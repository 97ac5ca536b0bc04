package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOddInputs(t *testing.T) {
	const (
		request = ` - - [17/May/2025:10:05:31 +0000] "GET /a HTTP/1.1" 200 1` + "\n"
		blocked = "filter -v --host bad.example "
		client  = "parse --log combined --template {cell:client}"
		url     = "parse --template {url} "
		entry   = "<url><loc>http://a/</loc></url>"
	)
	docker := wrappers["docker"]("stdout", "http://a/", false) + wrappers["docker"]("stdout", "http://b", true)
	for _, c := range []struct {
		args, stdin, stdout string
		status              int
		note                string
	}{
		{"clean", "<urlset><url><loc>http://a/</loc>" + entry + "</urlset>", "http://a/\n", 2, "<url> closed by </urlset>"},
		{"clean", "<urlset>" + entry + "\n<br>" + entry + "</urlset>", "http://a/\n", 2, "line 2: the sitemap is not valid XML"},
		{"clean", "<urlset><url><loc>http://a/</url></urlset>", "", 2, "<loc> closed by </url>"},

		{blocked + "--column url", "id,url,n\n1,http://a/,\"12\n2,http://bad.example/?a=1,2,3\"\n3,http://b/,x\n", "id,url,n\n3,http://b/,x\n", 0, "--no-quotes"},
		{blocked + "--column url", "n,url,m\n1,http://a/,\"12\na,b,http://bad.example/,3\"\n3,http://b/,x\n", "n,url,m\n3,http://b/,x\n", 0, "--no-quotes"},
		{blocked + "--column url", "n,url,m\n1,http://a/,\"12\n2,http://bad.example/\n3\"\n3,http://b/,x\n", "n,url,m\n3,http://b/,x\n", 0, "--no-quotes"},
		{"check --column url", "url,text\nhttp://a/,\"See\nhttp://b/\none, two, http://c/\"\n", "", 0, "1 valid"},
		{blocked + "--log request", "started\nGET http://bad.example/cut HTT\nGET /cut H\n", "started\n", 0, "left out: 2"},

		{client, "access.log:192.0.2.5" + request + "0.log:12:192.0.2.5" + request + "2001:192.0.2.5" + request + "a.log-13-192.0.2.5" + request, strings.Repeat("192.0.2.5\n", 4), 0, ""},
		{client, "2001:db8::1" + request + "a.log:2001:db8::1" + request + "a.log:7:2001:db8::1" + request, strings.Repeat("2001:db8::1\n", 3), 0, ""},
		{client, "::1" + request + "a.log:::1" + request + "a.log:7:::1" + request, "::1\n::1\n::1\n", 0, ""},
		{client, "0:0:0:0:0:0:0:1" + request + "fe80::1" + request + "192.0.2.5:80" + request + "a.log:b.example" + request, "0:0:0:0:0:0:0:1\nfe80::1\n192.0.2.5:80\nb.example\n", 0, ""},
		{client, "a.log:2001:2001:db8::1" + request, "\n", 0, ""},
		{url + "--log vhost_combined --valid-only", "a.log:3:a.example:80 192.0.2.5" + request + "Jun 14 15:58:13 web apache: 192.0.2.5" + request + "apache: 192.0.2.5" + request, "http://a.example/a\n", 1, ""},

		{url + "--log traefik", `{"RequestAddr":"a","RequestPort":"443","RequestPath":"/"}`, "https://a/\n", 0, ""},
		{url + "--log logfmt", "path=/ host=a port=443\npath=/ host=a port=80\n", "https://a/\nhttp://a/\n", 0, ""},
		{url + "--log vhost_combined --default-scheme http", "a:443 192.0.2.5" + request, "http://a:443/a\n", 0, ""},
		{url + "--log request", `INFO "req" GET /a\x41 HTTP/1.1` + "\n" + `5" "GET /a\x41 HTTP/1.1"` + "\n" + `"a \"b\" GET /a\x41 HTTP/1.1"`, `/a\x41` + "\n/aA\n/aA\n", 0, ""},

		{"check --field url", `{"url":NaN}`, "", 0, "1 empty"},
		{"check --field [].url", `[{"url": NaN}]`, "", 0, "1 empty"},
		{"redact --log w3c --max-line 40", "#Fields: cs-uri-stem cs-uri-query\n/" + strings.Repeat("a", 50) + " sig=1", "#Fields: cs-uri-stem cs-uri-query\n/" + strings.Repeat("a", 50) + " sig=REDACTED", 0, ""},

		{url + "--log request --envelope json:m", `{"m":"Error in\nGET /a HTTP/1.1\n\tat main"}`, "/a\n", 0, ""},
		{"check -q --envelope json:m", `{"m":"http://a/\nhttp://b/"}`, "", 1, ""},
		{url + "--envelope json:MESSAGE", `{"MESSAGE":[102,116,112,58,47,47,97,10]}`, "ftp://a\n", 0, ""},
		{"clean -q --envelope json:MESSAGE", `{"MESSAGE":[102,116,112,58,47,47,97,10]}`, `{"MESSAGE":[102,116,112,58,47,47,97,47,10]}` + "\n", 0, ""},
		{"redact", `{"MESSAGE":[27,47,63,115,105,103,61, 49 ,38],"u":"/?sig=1"}`, `{"MESSAGE":[27,47,63,115,105,103,61, 82,69,68,65,67,84,69,68 ,38],"u":"/?sig=REDACTED"}`, 0, ""},
		{url + "--envelope json:log", `{"log":"http://a/","stream":"stdout","time":"1","pod":"p"}` + "\n" + `{"log":"http://b/"}`, "http://a/\nhttp://b/\n", 0, ""},
		{"redact --envelope cri --max-line 1KiB", "1 stdout F /?sig=1\n", "1 stdout F /?sig=REDACTED\n", 0, ""},
		{"check --field log --where stream=stdout -q", docker, "", 2, "give --envelope docker"},
		{url + `--log $x"$request"`, `1 stdout F "GET /a HTTP/1.1"` + "\n" + `1 stdout P "GET /b HTTP/1.1"` + "\n", "/a\n", 2, "--envelope cri"},
		{"find", "1 stdout F http://a/\n1 stdout P http://b/ http://cut.exa\n", "http://a/\nhttp://b/\n", 0, "the word at the cut is left out"},
	} {
		got := runIn(t, "", c.stdin, strings.Fields(c.args)...)
		if got.stdout != c.stdout || got.status != c.status || !strings.Contains(got.stderr, c.note) {
			t.Errorf("%s on %q:\ngot  %q, status %d, note %q\nwant %q, status %d, note %q", c.args, c.stdin, got.stdout, got.status, got.stderr, c.stdout, c.status, c.note)
		}
	}
}

func TestPiecesAreJoinedWithNoEnvelopeFlag(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	lines := make([]string, 5000) // several blocks
	for i := range lines {
		lines[i] = fmt.Sprintf("GET http://a.example/%d?token=ZZZZ&b=1 HTTP/1.1", i)
	}
	sorted := func(text string) []string { return slices.Sorted(strings.Lines(text)) }
	for kind := range wrappers {
		wrapped, plain := splitAtRandom(random, kind, lines)
		redactions := []string{"redact", "redact --log request", "redact --log combined --mixed", "redact --field url --mixed"}
		if kind == "docker" {
			redactions = append(redactions, "redact --field log", "redact --envelope json:log")
		}
		for _, top := range []string{"", "\n", "==> 0.log <==\n", "of a cut line\n"} {
			for _, job := range redactions {
				got := runIn(t, "", top+wrapped, strings.Fields(job)...)
				rest, _ := strings.CutPrefix(got.stdout, top)
				if got.status != 0 || joinAll(t, kind, rest) != strings.ReplaceAll(plain, "ZZZZ", "REDACTED") {
					t.Errorf("%s in %s after %q: %.300q, %s", job, kind, top, got.stdout, got.stderr)
				}
			}
			for _, job := range []string{"find -j3", "parse -j3 --log request --template {url}"} {
				got, want := runIn(t, "", top+wrapped, strings.Fields(job)...), runIn(t, "", plain, strings.Fields(job)...)
				if !slices.Equal(sorted(got.stdout), sorted(want.stdout)) || want.stdout == "" {
					t.Errorf("%s in %s after %q: %.300q, %s", job, kind, top, got.stdout, got.stderr)
				}
			}
		}
	}
}

func TestFluentBitsPieces(t *testing.T) {
	const log = `{"stream":"stdout","TAG":"P","log":"/?token=%s"}` + "\n" + `{"stream":"stderr","TAG":"F","log":"other"}` + "\n" + `{"log":"%s&b","stream":"stdout","TAG":"F"}` + "\n"
	for _, tag := range []string{"logtag", "_p"} {
		tagged := strings.ReplaceAll(log, "TAG", tag)
		for _, job := range []string{"redact", "redact --envelope json:log", "redact --field log"} {
			if got := runIn(t, "", fmt.Sprintf(tagged, "Z", "Z"), strings.Fields(job)...); got.stdout != fmt.Sprintf(tagged, "REDACTED", "") {
				t.Errorf("%s: %q, %s", job, got.stdout, got.stderr)
			}
		}
	}
}

func TestRedactStopsAtARotationInsideAURL(t *testing.T) {
	for kind, wrap := range wrappers {
		dir := t.TempDir()
		for name, content := range map[string]string{
			"old": wrap("stdout", strings.Repeat("x ", 8<<10)+"/?token=A", true), "new": wrap("stdout", "ZZ", false), "prompt": wrap("stdout", "Name: ", true),
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got := runIn(t, dir, "", "redact", "old", "new"); got.status != 2 || strings.Contains(got.stdout, "ZZ") || !strings.Contains(got.stderr, "cat OLD NEW") {
			t.Errorf("%s: status %d, %s", kind, got.status, got.stderr)
		}
		if got := runIn(t, dir, "", "redact", "prompt", "new"); got.status != 0 {
			t.Errorf("%s: a prompt gives status %d, %s", kind, got.status, got.stderr)
		}
	}
}

func TestALongLineKeepsItsQueryColumn(t *testing.T) {
	log := "#Fields: cs-uri-stem cs-uri-query\n/a -\n/" + strings.Repeat("a", 2<<20) + " sig=%s\n/b -\n"
	if got := runIn(t, "", fmt.Sprintf(log, "ZZ"), "redact", "--log", "w3c"); got.stdout != fmt.Sprintf(log, "REDACTED") {
		t.Errorf("got %q, %s", got.stdout[max(len(got.stdout)-40, 0):], got.stderr)
	}
}
