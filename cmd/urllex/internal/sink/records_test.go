package sink_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/detect"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/pipeline"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
)

// cleanUnique cleans the files under in/ into "out", a file or a folder, and their rejects into "bad".
func cleanUnique(t *testing.T, inputs map[string]string, isSharded bool, others ...sink.Sink) (failed []string, err error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range inputs {
		path := filepath.Join("in", name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	opener := &input.Opener{TakesContainers: true}
	listed, err := opener.List([]string{"in"}, input.Listing{Recursive: true})
	must(t, err)
	files, err := output.NewScreen(os.Stdout, os.Stderr).NewFiles(opener, listed.Read)
	must(t, err)
	main := &sink.Output{Contents: format.Contents{Fate: record.ToMain, DropsRecords: true, DecidesLate: true}}
	bad := &sink.Output{Contents: format.Contents{Fate: record.ToInvalid, DropsRecords: true}}
	bad.File, err = files.Open("bad", "bad")
	must(t, err)
	if isSharded {
		shards, _ := output.PlanShards(opener, listed.Entries)
		main.File, err = files.OpenFolder("out", "out", shards, output.Job{Command: "clean"})
	} else {
		main.File, err = files.Open("out", "out")
	}
	must(t, err)

	records := &sink.Records{Files: files, Outputs: []*sink.Output{bad, main}, Unique: &sink.Unique{Seen: seen.NewSet(), Max: 1 << 20}}
	kind := &detect.ByContent{Format: &table.Format{Options: format.Options{MaxLine: 1 << 20, Need: format.Records}, Column: "url"}, Columns: []string{"url"}}
	job := pipeline.Job{
		Names: listed.Read, Opener: opener, FormatOf: func(string) format.Format { return kind }, Workers: 3,
		Steps: []step.Step{step.Judge(judge.Browser{}, false), step.KeepRewritten.Step}, Sinks: append(others, records),
		Fail: func(file string, _ error) { failed = append(failed, filepath.Base(file)) },
	}
	err = records.LookAhead(listed.Entries, func(name string) *format.Input {
		in, _ := format.Open(kind, opener, name)
		return in
	})
	if err == nil {
		err = job.Run()
	}
	return failed, files.Close(err)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requireFiles(t *testing.T, want map[string]string) {
	t.Helper()
	for name, content := range want {
		got, err := os.ReadFile(name)
		if content == "" && !os.IsNotExist(err) || string(got) != content {
			t.Errorf("%s holds %d bytes, %.100q (%v); want %d, %.100q", name, len(got), got, err, len(content), content)
		}
	}
}

func TestAFileHasOneWriterAndEachShardItsOwn(t *testing.T) {
	inputs := map[string]string{"a": "id,url\n1,HTTP://A/\n2,no\n", "b": "id,url\n3,http://a/\n4,http://b/\n5,nor"}
	_, err := cleanUnique(t, inputs, false)
	must(t, err)
	requireFiles(t, map[string]string{"out": "id,url\n1,http://a/\n4,http://b/\n", "bad": "id,url\n2,no\n5,nor\n"})
	_, err = cleanUnique(t, inputs, true)
	must(t, err)
	requireFiles(t, map[string]string{"out/a": "id,url\n1,http://a/\n", "out/b": "id,url\n4,http://b/\n", "bad": "id,url\n2,no\n5,nor\n"})
}

func TestAFailedShardTakesNoRecordsFromTheOthers(t *testing.T) {
	whole := []byte("url\n")
	for i := range 60_000 {
		whole = fmt.Appendf(whole, "http://a.example/%d\n", i)
	}
	var stored bytes.Buffer
	w := gzip.NewWriter(&stored)
	_, _ = w.Write(whole) // a buffer takes all
	must(t, w.Close())
	const first = "http://a.example/0\n"
	failed, err := cleanUnique(t, map[string]string{"a": "url\n" + first, "b": stored.String()[:stored.Len()/2], "c": string(whole)}, true)
	if err != nil || len(failed) != 1 {
		t.Fatalf("%v, and these have failed: %q", err, failed)
	}
	requireFiles(t, map[string]string{"out/a": "url\n" + first, "out/b": "", "out/c": strings.Replace(string(whole), first, "", 1)})
}

func TestInputsThatCannotShareAnOutputAreRefusedAhead(t *testing.T) {
	stored, err := os.ReadFile("../../testdata/parquet/arrow.parquet")
	must(t, err)
	sample := string(stored)
	for _, c := range []struct {
		inputs    map[string]string
		isSharded bool
		want      string
	}{
		{map[string]string{"a": sample, "b": "url\nhttp://a/\n"}, false, "cannot share"},
		{map[string]string{"week=1/a": sample, "week=2/a": sample}, false, `"week" is only in the name of its folder`},
		{map[string]string{"week=1/a": sample}, false, `"week" is only in the name of its folder`},
		{map[string]string{"week=1/a": sample, "week=2/a": sample}, true, `"week" is only in the name of its folder`}, // in the one file of rejects
		{map[string]string{"lang=de/a": sample, "lang=en/a": sample}, false, ""},                                      // which has that column
		{map[string]string{"week=1/a": "url\nhttp://a/\n", "week=2/a": "url\nhttp://b/\n"}, false, ""},
	} {
		_, err := cleanUnique(t, c.inputs, c.isSharded)
		switch {
		case c.want == "":
			must(t, err)
		case err == nil || !strings.Contains(err.Error(), c.want):
			t.Errorf("got %v, want %s", err, c.want)
		default:
			requireFiles(t, map[string]string{"out": "", "bad": ""})
		}
	}
}
