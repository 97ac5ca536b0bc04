package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/testkit"
)

// ran is all that a run of the command gave.
type ran struct {
	stdout, stderr string
	status         int
}

// runIn runs the command in a folder.
func runIn(t *testing.T, dir, stdin string, args ...string) ran {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := command(t, args...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return ran{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestCommandCases(t *testing.T) {
	type row struct {
		Args                []string
		Files               map[string]string
		Stdin, Stdout, Note string
		Status              int
	}
	for _, c := range testkit.Rows[row](t, "commands.jsonl") {
		dir := t.TempDir()
		for name, content := range c.Files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		got := runIn(t, dir, c.Stdin, c.Args...)
		if got.stdout != c.Stdout || got.status != c.Status || !strings.Contains(got.stderr, c.Note) {
			t.Errorf("%q on %q:\ngot  %q, status %d, note %q\nwant %q, status %d, note %q",
				c.Args, c.Stdin, got.stdout, got.status, got.stderr, c.Stdout, c.Status, c.Note)
		}
	}
}

func TestLimitsOfNumbers(t *testing.T) {
	const columns = 70_000
	wide := strings.Repeat("c,", columns) + "url\n" + strings.Repeat(",", columns) + "http://a.example/\n"
	if got := output(t, wide, "parse", "--column", "url", "--template", "{host}"); got != "a.example\n" {
		t.Errorf("a table of %d columns: %.200q", columns, got)
	}
	if got := output(t, "http://a.example/\n", "stats", "--top", "100000"); !strings.Contains(got, "a.example") {
		t.Errorf("--top 100000: %.200q", got)
	}
}
