package benchmark

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/dev/corpus"
)

// version1 returns a stored result that every release must read. Never renew it.
func version1(t *testing.T) string {
	t.Helper()
	document, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(document), "\r\n", "\n")
}

func mustRead(t *testing.T, document string) *Report {
	t.Helper()
	r, err := Read(strings.NewReader(document))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVersion1KeepsItsKeys(t *testing.T) {
	r := mustRead(t, version1(t))
	want := Result{
		Grammar: "rfc3986", Kernel: "avx2", Call: checkOneCore, Cores: 1, Lines: 900000, Valid: 894375,
		NanosPerURL: 56.3282, Spread: 0.0823, TimesNetURL: 19.078, Samples: []float64{47.1635, 65.7072, 56.3282},
	}
	if diff := cmp.Diff(want, r.Results[7]); diff != "" {
		t.Error(diff)
	}
	written, err := r.JSON()
	if diff := cmp.Diff(version1(t), written); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

// If a list changed, no stored result could be compared with a new one.
func TestListsStayTheSame(t *testing.T) {
	got := fmt.Sprintf("%x", sha256.Sum256([]byte(corpus.Web().Text)))
	if want := mustRead(t, version1(t)).Data.SHA256; got != want {
		t.Errorf("SHA-256 %s, want %s", got, want)
	}
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(corpus.Traffic().Text))); got != "1c0fac4ae03ed4ea6ca5723b092e0fa2637688e73ae9398e18faa9a192bab708" {
		t.Errorf("the default list has the SHA-256 %s", got)
	}
}

func TestJSONIsASCII(t *testing.T) {
	r := mustRead(t, version1(t))
	r.Label = "é 東京 🚀 \x1b\x7f\u009b \\u00e9"
	written, err := r.JSON()
	if err != nil || strings.ContainsFunc(written, func(c rune) bool { return c > '~' || c < ' ' && c != '\n' }) {
		t.Errorf("%v: %.200q", err, written)
	}
	if got := mustRead(t, written).Label; got != r.Label {
		t.Errorf("the label came back as %q", got)
	}
}

func TestReadIgnoresAddedKeys(t *testing.T) {
	added := strings.ReplaceAll(version1(t), `"cores"`, `"watts": [1], "cores"`)
	if diff := cmp.Diff(mustRead(t, version1(t)), mustRead(t, added)); diff != "" {
		t.Error(diff)
	}
}

func TestReadRefuses(t *testing.T) {
	good := version1(t)
	with := func(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }
	for _, c := range []struct{ document, message string }{
		{" \r\n", "it is empty"},
		{"goos: linux\n", "not a result"},
		{"[" + good + "]", "not a result"},
		{`{"total": 3, "format": 7}`, "not a result"},
		{`{"format": "urllex-bench", "format_version": 2, "results": "changed"}`, "version 2, and this urllex reads only up to 1"},
		{with(`"format_version": 1,`, ""), "format_version is not a number"},
		{good[:len(good)/2], "cut short"},
		{good + good, "a file of its own"},
		{good + "}", "not valid JSON"},
		{with(`"xeon"`, "xeon"), "line 4 is not valid JSON"},
		{with("xeon", "x\xe9on"), "not UTF-8"},
		{with(`"sha256"`, `"md5"`), "data.sha256 is missing"},
		{with(`"urllex_version"`, `"version"`), "urllex_version is missing"},
		{with(`"results"`, `"rows"`), "results is missing"},
		{with(`"results": [`, `"results": [null,`), "results[0] has no grammar"},
		{with(`"results": [`, `"results": [`+strings.Repeat("{},", maxResults)), "limit of 1000"},
		{with(`"ns_per_url": 56.3282`, `"ns_per_url": "56"`), "ns_per_url cannot be a JSON string"},
		{with(`"ns_per_url": 56.3282`, `"ns_per_url": 0`), "results[7].ns_per_url"},
		{with(`"ns_per_url": 56.3282`, `"ns_per_url": 1e300`), "results[7].ns_per_url"},
		{with(`"spread": 0.0823`, `"spread": -1`), "results[7].spread"},
		{with(`"lines": 900000,`, ""), "results[7].lines"},
		{good + strings.Repeat(" ", maxReportBytes), "over 16 MiB"},
	} {
		if _, err := Read(strings.NewReader(c.document)); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %q", err, c.message)
		}
	}
}
