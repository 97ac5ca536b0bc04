package main

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBetweenTwoPipes(t *testing.T) {
	for _, job := range []string{"check --valid -", "parse", "find", "redact", "clean", "filter --scheme http"} {
		if got := runIn(t, "", "http://a.example/\n", strings.Fields(job)...); got.status != 0 || !strings.Contains(got.stdout, "a.example") {
			t.Errorf("%s: %+v", job, got)
		}
	}
}

func TestReaderMayLeave(t *testing.T) {
	list := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(list, []byte(strings.Repeat("http://a.example/\n", 100_000)), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, job := range []string{"parse", "find", "redact", "clean"} {
		var stderr strings.Builder
		cmd := command(t, job, list)
		cmd.Stderr = &stderr
		stdout, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		first, _ := bufio.NewReader(stdout).ReadString('\n')
		_ = stdout.Close()
		_ = cmd.Wait() // it dies by a signal, where there are such
		if !strings.Contains(first, "a.example") || stderr.Len() > 0 {
			t.Errorf("%s printed %q, and said %q", job, first, stderr.String())
		}
	}
}
