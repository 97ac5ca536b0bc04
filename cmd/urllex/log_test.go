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
