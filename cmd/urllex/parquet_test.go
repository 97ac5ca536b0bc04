package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/testkit"
)

var python = flag.String("python", "", "also test with pyarrow, DuckDB and Spark, by the `path` of a Python that has those")

// runPython puts the Python's own folder on the PATH, as Java lies beside it.
func runPython(t *testing.T, args ...string) {
	t.Helper()
	if *python == "" {
		t.Skip("needs -python")
	}
	cmd := exec.CommandContext(t.Context(), *python, args...)
	cmd.Env = append(os.Environ(), "PATH="+os.Getenv("PATH")+string(os.PathListSeparator)+filepath.Dir(*python))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out[max(len(out)-4000, 0):])
	}
}

func TestParquetWithOtherPrograms(t *testing.T) {
	runPython(t, "testdata/parquet/interop.py", "check", t.TempDir())
}

func TestSharedDatasetsWithOtherPrograms(t *testing.T) {
	cases := filepath.Join(t.TempDir(), "datasets.py")
	if err := os.WriteFile(cases, testkit.Shared(t, "cases/datasets.py"), 0o666); err != nil {
		t.Fatal(err)
	}
	program, err := exec.LookPath("urllex")
	if err != nil {
		t.Fatal(err)
	}
	// Arrow's threads now and then abort a Python that shuts down in the usual way.
	const run = "import os, runpy, sys; sys.exit = os._exit; sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')"
	runPython(t, "-u", "-c", run, cases, program)
}

func TestSparkExample(t *testing.T) { runPython(t, "../../examples/spark/check.py", t.TempDir()) }

// The samples hold one table, as each of these has written it; see testdata/parquet/interop.py.
var parquetSamples = []string{"arrow", "arrow-deltas", "duckdb"}

// inParquetFolder returns a function that runs the command beside in.parquet, and expects no failure.
func inParquetFolder(t *testing.T, sample string) (dir string, run func(line string) ran) {
	t.Helper()
	dir = t.TempDir()
	stored, err := os.ReadFile("testdata/parquet/" + sample + ".parquet")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "in.parquet"), stored, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir, func(line string) ran {
		t.Helper()
		got := runIn(t, dir, "", strings.Fields(line)...)
		if got.status > 1 {
			t.Fatalf("%s: %s: %s", sample, line, got.stderr)
		}
		return got
	}
}

// Each job must leave in Parquet the rows that it leaves in the same table as CSV.
func TestParquetJobsAgreeWithText(t *testing.T) {
	const show = "parse -g whatwg --show-secrets --column url --format csv --fields url,cell:id,cell:status,cell:ok,cell:big,cell:score,cell:lang "
	const asTable = "parse --show-secrets --column url --format csv --fields url,cell:id,cell:status,cell:ok,cell:big,cell:score,cell:lang in.parquet"
	var tables []string
	for _, sample := range parquetSamples {
		dir, run := inParquetFolder(t, sample)
		table := strings.ReplaceAll(run(asTable).stdout, "cell:", "")
		table = regexp.MustCompile(`(.*)%09ab%0A(\d)`).ReplaceAllString(table, "\"${1}\tab\n${2}\"") // as the samples have it
		tables = append(tables, table)
		if err := os.WriteFile(filepath.Join(dir, "in.csv"), []byte(table), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, job := range []string{"check -q", "clean -q", "clean -q --unique --drop-key n", "filter -v --host a.example --where status=5*", "redact", "parse --append host"} {
			run(job + " --column url --out-dir out in.parquet")
			run(job + " --column url --out-dir out in.csv")
			got, want := run(show+"out/in.parquet").stdout, run(show+"out/in.csv").stdout
			if got != want || strings.Count(got, "\n") < 3 {
				t.Errorf("%s: %s:\n%s\nwant\n%s", sample, job, got, want)
			}
		}
	}
	if tables[0] != tables[1] || tables[0] != tables[2] {
		t.Errorf("the samples differ:\n%s", strings.Join(tables, "\n"))
	}
}

func TestParquetColumnsAndRows(t *testing.T) {
	dir, run := inParquetFolder(t, "arrow-deltas")
	const lines = "parse --template {line}:{cell:id}:{url} in.parquet --column "
	flat := run(lines + "URL").stdout
	if nested, numbered := run(lines+"page.link").stdout, run(lines+"2").stdout; nested != flat || numbered != flat {
		t.Errorf("url gives\n%s\npage.link\n%s\nand 2\n%s", flat, nested, numbered)
	}
	if !strings.Contains(flat, "\n22:21:") {
		t.Errorf("the rows of the last group are not numbered on:\n%s", flat)
	}
	if got := run("parse --template {url} --column tags in.parquet").stdout; !strings.Contains(got, "tag0\ntag1\n") {
		t.Errorf("a list gives %q", got)
	}
	run("parse --append valid,line,host --column url --out-dir added in.parquet")
	if got := run("parse --template {cell:valid}:{cell:line}:{cell:host} --column url added/in.parquet").stdout; got != run("parse --template {valid}:{line}:{host} --column url in.parquet").stdout {
		t.Errorf("the added columns are\n%s", got)
	}
	run("check -q --column url --valid twice.parquet in.parquet in.parquet")
	if once, twice := run("filter -c --scheme http --column url in.parquet").stdout, run("filter -c --scheme http --column url twice.parquet").stdout; once == twice {
		t.Errorf("two inputs give %s rows, as one does", twice)
	}

	stored, _ := os.ReadFile(filepath.Join(dir, "in.parquet"))
	for name, content := range map[string][]byte{"in.parquet.gz": stored, "cut.parquet": stored[:len(stored)/2], "list": []byte("url\nhttp://a/\n")} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run("clean -q --column nothing --out-dir nulls in.parquet")
	run("check -q --column url --out-dir named in.parquet.gz")
	run("check -q --column url named/in.parquet.gz nulls/in.parquet")
	for line, want := range map[string]string{
		"check in.parquet":                                          `name the column of its URLs with --column; the columns of text are "url", "page.link"`,
		"check --column id in.parquet":                              `"id" is no text, but INT64`,
		"check --column page in.parquet":                            `holds others: "page.n", "page.link"`,
		"check --column link in.parquet":                            `there is no column "link"`,
		"check --column url --where seen=1 in.parquet":              `--where: the column "seen" is TIMESTAMP`,
		"clean --column tags in.parquet":                            "lies in a list",
		"check --column url cut.parquet":                            "cut short",
		"check --column url":                                        "not from a pipe",
		"find in.parquet":                                           "this is a Parquet file",
		"redact --field url in.parquet":                             "this is a Parquet file",
		"parse --append host --column url added/in.parquet":         `already a column "host"`,
		"clean --column url in.parquet list":                        "text and Parquet cannot share",
		"clean --column url in.parquet added/in.parquet":            `the column "valid" is in this file`,
		"check -q --column url --valid out.parquet.gz in.parquet":   "compressed inside",
		"check -q --column url --valid out.parquet list in.parquet": "this is text",
	} {
		if got := runIn(t, dir, string(stored), strings.Fields(line)...); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: status %d, %q; want %q", line, got.status, got.stderr, want)
		}
	}
}
