package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// shell runs a script in a folder that holds "in", under a limit on the size of files.
func shell(t *testing.T, in, script string) (out string, read func(name string) string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "in"), []byte(in), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -f 100000; "+script)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput() // the script prints the status that matters
	return string(output), func(name string) string { return readFile(filepath.Join(dir, name)) }
}

func readFile(name string) string {
	data, _ := os.ReadFile(name) // a missing file reads as empty
	return string(data)
}

const good, bad = "http://a/\n", "http://a/~\n"

func TestClashWithAStandardStreamIsRefused(t *testing.T) {
	for _, args := range []string{
		"--valid - --invalid o in >> o", "--valid o in >> o", "--valid - --invalid /dev/stdout in >> o", "o >> o", "-g o in >> o",
		"--valid o < o", "--valid link --invalid o in", "--valid new --invalid dangling in", "--valid dangling in new",
	} {
		const before = "@import rfc3986\n"
		out, read := shell(t, good+bad, "echo '@import rfc3986' > o; ln -s o link; ln -s new dangling; urllex check "+args+"; echo $?; ls")
		if !strings.HasPrefix(out, "urllex: ") || !strings.Contains(out, "\n2\n") || strings.Contains(out, "\nnew\n") || read("o") != before {
			t.Errorf("%s printed %q, and left %q", args, out, read("o"))
		}
	}
}

func TestDescriptorsAreAppendedTo(t *testing.T) {
	for _, args := range []string{"/dev/stdout in >> log", "/dev/stderr -q in 2>> log", "/dev/fd/3 in 3>> log"} {
		if _, read := shell(t, good+bad, "echo old > log; urllex check --valid "+args); read("log") != "old\n"+good {
			t.Errorf("%s left %q", args, read("log"))
		}
	}
}

func TestClosedStdoutDoesNotCutFilesShort(t *testing.T) {
	const count = 100_000
	for _, valid := range []string{"ok", "-"} {
		out, read := shell(t, strings.Repeat(good+bad, count), "urllex check --valid "+valid+" --invalid no in | head -1")
		if read("no") != strings.Repeat(bad, count) || valid == "ok" && read("ok") != strings.Repeat(good, count) || !strings.Contains(out, "200000 URLs") {
			t.Errorf("--valid %s: %d and %d bytes, and %q", valid, len(read("ok")), len(read("no")), out)
		}
	}
}

func TestFailedWriteLeavesWholeRecords(t *testing.T) {
	out, read := shell(t, strings.Repeat(good+bad, 100_000), "ulimit -f 1001; urllex check -q --valid ok --invalid no in; echo $?")
	if !strings.HasSuffix(out, "ok and no are incomplete\n2\n") || read("no") == "" || strings.ReplaceAll(read("no"), bad, "") != "" {
		t.Errorf("printed %q, and left %d bytes", out, len(read("no")))
	}
}

func TestSignalEndsFilesAtAWholeRecord(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		name := filepath.Join(t.TempDir(), "no")
		var complaints bytes.Buffer
		cmd := command(t, "check", "--invalid", name)
		cmd.Stderr = &complaints
		in, _ := cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// The second record is too long to hold, so the file has half of it when the signal comes.
		_, _ = io.WriteString(in, bad)
		_, _ = bufio.NewReader(out).ReadString('\n')
		_, _ = io.WriteString(in, "http://a/"+strings.Repeat("b", 8<<20))
		if len(readFile(name)) <= len(bad) {
			t.Error("the long record was not being written")
		}
		for range 1000 { // those that follow the first must not cut its work short
			_ = cmd.Process.Signal(signal)
		}
		_ = cmd.Wait()
		status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
		if status.Signal() != signal || readFile(name) != bad || !strings.Contains(complaints.String(), name+" is incomplete") {
			t.Errorf("%v: %v, %d bytes, and %q", signal, cmd.ProcessState, len(readFile(name)), &complaints)
		}
	}
}
