package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

var cleanJob, redactJob = Job{Command: "clean"}, Job{Command: "redact"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got the error %v, want one with %q", err, text)
	}
}

// inNewDir moves the test to a directory with some files, each of which holds its name.
func inNewDir(t *testing.T, names ...string) {
	t.Chdir(t.TempDir())
	for _, name := range names {
		write(t, name, name)
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(t, os.WriteFile(name, []byte(text), 0o666))
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

func wantText(t *testing.T, name, want string) {
	t.Helper()
	if got := read(t, name); got != want {
		t.Fatalf("%s holds %.80q, want %.80q", name, got, want)
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	err := os.Symlink(filepath.FromSlash(target), name)
	if info, statErr := os.Lstat(name); err != nil || statErr != nil || info.Mode()&fs.ModeSymlink == 0 {
		t.Skip("this system makes no symbolic links")
	}
}

func newFiles(t *testing.T, opener *input.Opener, inputs ...string) *Files {
	t.Helper()
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	must(t, err)
	files, err := NewScreen(null, null).NewFiles(opener, inputs)
	must(t, err)
	t.Cleanup(func() { _, _ = files.Close(nil), null.Close() })
	return files
}

// shardJob writes each input's name to its shard.
type shardJob struct {
	*File
	plan []Shard
}

// openJob closes the job if it is refused.
func openJob(t *testing.T, job Job, from, to string) (shardJob, error) {
	t.Helper()
	opener := &input.Opener{}
	inputs, err := opener.List([]string{from}, input.Listing{Recursive: true, Fail: func(_ string, err error) { t.Fatal(err) }})
	must(t, err)
	plan, err := PlanShards(opener, inputs.Entries)
	must(t, err)
	files := newFiles(t, opener, inputs.Read...)
	folder, err := files.OpenFolder("--out-dir", to, plan, job)
	if err != nil {
		return shardJob{}, files.Close(err)
	}
	return shardJob{folder, plan}, nil
}

func startJob(t *testing.T, job Job, from, to string) shardJob {
	t.Helper()
	j, err := openJob(t, job, from, to)
	must(t, err)
	return j
}

func (j shardJob) begin(t *testing.T, shard Shard) {
	t.Helper()
	isNew, err := j.Begin(shard.Input, nil)
	must(t, err)
	if !isNew {
		t.Fatal("a shard is no new file")
	}
	must(t, j.WriteRecords([]byte(filepath.ToSlash(shard.Input)), 0))
}

func (j shardJob) end(t *testing.T, isComplete bool) {
	t.Helper()
	isDiscarded, err := j.End(isComplete)
	must(t, err)
	if isDiscarded == isComplete {
		t.Fatalf("End(%v) says that the shard is discarded: %v", isComplete, isDiscarded)
	}
}

// wantMade runs a job as under --resume, and checks how many shards it makes.
func wantMade(t *testing.T, want int, job Job, from, to string) {
	t.Helper()
	j, made := startJob(t, job, from, to), 0
	for _, shard := range j.plan {
		if !j.IsDone(shard.Input) {
			j.begin(t, shard)
			j.end(t, true)
			made++
		}
	}
	must(t, j.files.Close(nil))
	if made != want {
		t.Fatalf("%s from %s to %s makes %d shards, want %d", job.Command, from, to, made, want)
	}
}

func wantRefused(t *testing.T, from, to, text string) {
	t.Helper()
	_, err := openJob(t, cleanJob, from, to)
	wantError(t, err, text)
}
