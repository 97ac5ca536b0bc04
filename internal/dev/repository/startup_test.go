package repository

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestScanningSetsUpLittle(t *testing.T) {
	const (
		module    = "github.com/urllex/urllex"
		mostBytes = 2 << 10
	)
	program := filepath.Join(t.TempDir(), "scanonly.exe")
	runGo(t, "build", "-o", program, "./internal/dev/repository/testdata/scanonly")

	symbols := runGo(t, "tool", "nm", program)
	if !strings.Contains(symbols, " "+module+"/tables.RFC3986") {
		t.Fatal("the grammar in use is not among the symbols")
	}
	for _, unused := range []string{
		module + "/internal/secret.", module + "/internal/secret/", module + "/internal/engine/diagnosis.", module + "/gen.",
		module + "/tables.RFC1738", module + "/tables.Reference", module + "/tables.Lenient", module + "/tables.Target", "fmt.",
	} {
		if strings.Contains(symbols, " "+unused) {
			t.Errorf("a program that only scans links %s", unused)
		}
	}

	run := exec.CommandContext(t.Context(), program, "https://example.com/")
	run.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := run.CombinedOutput()
	inits := regexp.MustCompile(`init `+regexp.QuoteMeta(module)+`.* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1)
	if err != nil || len(inits) == 0 {
		t.Fatalf("no trace of the start-up: %v\n%s", err, trace)
	}
	allocated := 0
	for _, line := range inits {
		bytes, _ := strconv.Atoi(line[1])
		allocated += bytes
	}
	if allocated > mostBytes {
		t.Errorf("the start-up allocates %d bytes:\n%s", allocated, trace)
	}
}
