package main

import (
	"io"
	"os"
	"os/signal"
	"strings"
	"testing"
)

func TestInterruptedStatsPrintsWhatItHas(t *testing.T) {
	if signal.Ignored(os.Interrupt) {
		t.Skip("interrupts are ignored here, as in a shell's background job")
	}
	var stdout, stderr strings.Builder
	cmd := command(t, "stats", "--format", "json")
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil { // far more than a pipe and the workers hold
		_, err = io.WriteString(stdin, strings.Repeat("http://a.example/\n", 2_000_000))
	}
	if err == nil {
		err = cmd.Process.Signal(os.Interrupt)
	}
	if err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait() // it ends by the signal
	isWhole := strings.Contains(stdout.String(), `"a.example"`) && strings.Contains(stdout.String(), `"partial":true`)
	if !isWhole || !strings.Contains(stderr.String(), "partial") || cmd.ProcessState.Exited() {
		t.Errorf("%v: %s%s", cmd.ProcessState, &stdout, &stderr)
	}
}
