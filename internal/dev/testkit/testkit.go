// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Rows decodes a JSON Lines file in testdata.
func Rows[Row any](tb testing.TB, name string) (rows []Row) {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(root(), "testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var row Row
		if err := json.Unmarshal(line, &row); err != nil {
			tb.Fatalf("%s: %v", name, err)
		}
		rows = append(rows, row)
	}
	return rows
}

// Shared reads a file of other people's data from the folder "shared" beside
// the checkout, and skips the test if it is not there.
func Shared(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(root(), "..", "shared", name))
	if os.IsNotExist(err) {
		tb.Skipf("../shared/%s is not here", name)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// SharedLines is [Shared], split into lines.
func SharedLines(tb testing.TB, name string) []string {
	tb.Helper()
	return strings.Split(strings.TrimSuffix(string(Shared(tb, name)), "\n"), "\n")
}

// NoAllocs fails the test if f allocates.
func NoAllocs(tb testing.TB, name string, f func()) {
	tb.Helper()
	// The race detector makes sync.Pool drop what it holds.
	if allocs := testing.AllocsPerRun(20, f); allocs != 0 && !raceEnabled {
		tb.Errorf("%s: %v allocations, want none", name, allocs)
	}
}
