package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestLogCases(t *testing.T) {
	type row struct {
		Log, Text, Field string
		URLs             []string
	}
	for _, c := range testkit.Rows[row](t, "logs.jsonl") {
		args := []string{"parse", "--template", "{url}", "--log", c.Log}
		if c.Field != "" {
			args = append(args, "--field", c.Field)
		}
		want := ""
		for _, url := range c.URLs {
			want += url + "\n"
		}
		if got := output(t, c.Text, args...); got != want {
			t.Errorf("%s on %s: got %q, want %q", c.Log, c.Text, got, want)
		}
	}
}

func TestRealLogsAreReadWhole(t *testing.T) {
	for _, c := range []struct{ format, name, want string }{
		{"combined", "access.log", "9999 URLs: 9999 valid"},
		{"zeek", "zeek-http.log", "197 URLs: 197 valid"},
		{"w3c", "iis-advanced.log", "3 URLs: 3 valid"},
	} {
		got := output(t, string(testkit.Shared(t, "corpus/"+c.name)), "check", "-q", "--summary", "text", "--log", c.format)
		if !strings.HasPrefix(got, c.want) || strings.Contains(got, "bad_record") {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}

// The log spans many blocks, some with many directives and some with none.
func TestDirectivesInAnyBlock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var log, urls strings.Builder
	for i := range 40 {
		header, row := "#Fields: cs-uri-stem cs-uri-query x\n", "/%[1]d token=%[2]s %[3]s\n"
		if i%2 == 1 {
			header, row = "#Fields: x cs-uri-query cs-uri-stem\n", "%[3]s token=%[2]s /%[1]d\n"
		}
		log.WriteString(header)
		for n := range []int{0, 1, 7, 3000}[random.IntN(4)] {
			fmt.Fprintf(&log, row, n, "hunter2", strings.Repeat("#x", 50)[1:])
			fmt.Fprintf(&urls, "/%d?token=REDACTED\n", n)
		}
	}
	file := filepath.Join(t.TempDir(), "iis.log")
	if err := os.WriteFile(file, []byte(log.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"parse", "--template", "{url}"}, urls.String()},
		{[]string{"check", "-q", "--valid", "-"}, log.String()},
		{[]string{"redact"}, strings.ReplaceAll(log.String(), "hunter2", "REDACTED")},
	} {
		for _, rest := range [][]string{{"-j1", file}, {"-j7", file}, {"-j3", "-"}} {
			args := append(append(c.args, "--log", "w3c"), rest...)
			if diff := cmp.Diff(c.want, output(t, log.String(), args...)); diff != "" {
				t.Errorf("%v: %.500s", args, diff)
			}
		}
	}
}

func TestCellsOfARecord(t *testing.T) {
	const table = "host,path,status\nhooks.slack.com,/services/T0/B0/hunter2hunter2hunter2hun,500\n,/b,503\na/b@c,/c,500\nh,//d,200\nh,,502\n"
	for args, want := range map[string]string{
		"parse --host-column host --template {cell:status}={url}{reason}":                    "500=http://hooks.slack.com/services/T0/B0/REDACTED\n503=/b\n500=bad_record\n200=http://h//d\n",
		"parse --host-column 1 --where status=500 --where host=*.com --template {cell:path}": "/services/T0/B0/REDACTED\n",
		"parse -g target --where status=502 --append valid,cell:host":                        "host,path,status,valid,cell:host\nh,,502,,h\n",
		"filter -g target --where status=*2":                                                 "host,path,status\nh,,502\n",
		"clean -q --host-column host --default-scheme https --where status=2*":               "host,path,status\nh,https://h//d,200\n",
		"redact --host-column host":                                                          strings.Replace(table, "hunter2hunter2hunter2hun", "REDACTED", 1),
	} {
		if got := runIn(t, "", table, append(strings.Fields(args), "--column", "path")...); got.stdout != want {
			t.Errorf("%s:\ngot  %q, %s\nwant %q", args, got.stdout, got.stderr, want)
		}
	}
}

func TestLogFlagsThatCannotWorkAreRefused(t *testing.T) {
	const line = `h - - [14/Jun/2026:15:58:13 +0000] "GET / HTTP/1.1" 200 5` + "\n"
	for _, c := range []struct{ args, input, want string }{
		{"check --where a=b", line, "--where needs"},
		{"check --log combined --where colour=red", line, `--where: the log has no field "colour"`},
		{"check --log combined --where status", line, "is not NAME=PATTERN"},
		{"parse --log w3c --fields cell:status", "#Fields: cs-uri\n/\n", `no field "status"`},
		{"find --fields cell:a", line, "no cells"},
		{"filter -v --log combined --where status=5*", line, "does not invert"},
		{"check --mixed", line, "--mixed needs"},
		{"check --log combined", wrapAll("docker", line), "try --envelope docker"},
		{"check --log combined --envelope cri", wrapAll("docker", line), "try --envelope docker"},
		{"check --log caddy --envelope cri", wrapAll("cri", line), "try --log combined"},
		{"check --log combined", `{"RequestPath":"/"}` + "\n", "try --log traefik"},
	} {
		if got := runIn(t, "", c.input, strings.Fields(c.args)...); got.status != 2 || !strings.Contains(got.stderr, c.want) {
			t.Errorf("%s: status %d, %s", c.args, got.status, got.stderr)
		}
	}
}

func TestCellsAndOtherLinesInJSON(t *testing.T) {
	const row, caddy = `{"u":"http://a/","s":500}` + "\n", `{"request":{"host":"hooks.slack.com","uri":"/services/T0/B0/hunter2"},"status":500,"a":"b c"}`
	split := func(line string) string {
		return wrappers["cri"]("stdout", line, true) + wrappers["cri"]("stdout", "", false)
	}
	for _, c := range []struct{ args, input, want, note string }{
		{"filter --field u --where s=5*", row, row, ""},
		{"parse --field [].u --where [].s=5* --template {cell:[].s}", "[" + row + "]", "500\n", ""},
		{"redact --field u --mixed", `{"u":null,"m":"/?sig=1"}` + "\n" + `{"u":"","m":"/?sig=1"}` + "\n" + `{"u":5,"m":"/?sig=1"}` + "\n",
			`{"u":null,"m":"/?sig=REDACTED"}` + "\n" + `{"u":"","m":"/?sig=REDACTED"}` + "\n" + `{"u":5,"m":"/?sig=REDACTED"}` + "\n", ""},
		{"redact --log caddy --envelope cri", split(caddy + " "), split(strings.Replace(caddy, "hunter2", "REDACTED", 1) + " "), ""},
		{"check -q --log caddy --where stauts=5*", caddy, "", `no entry has the field "stauts"`},
		{"check --field u --mixed --where s=4*", row + "text\n", "", "\n2 lines skipped by --mixed or --where\n"},
		{"check", caddy, "", "give --log caddy"},
		{"parse --log combined --template {cell:client}", wrapAll("cri", `h - - [t] "GET / HTTP/1.1" 200 5`), "", "try --envelope cri"},
	} {
		if got := runIn(t, "", c.input, strings.Fields(c.args)...); got.stdout != c.want || !strings.Contains(got.stderr, c.note) {
			t.Errorf("%s gives %q, %s", c.args, got.stdout, got.stderr)
		}
	}
}
