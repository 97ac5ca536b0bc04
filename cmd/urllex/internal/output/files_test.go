package output

import (
	"errors"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

func openFile(t *testing.T, name string) *File {
	t.Helper()
	file, err := newFiles(t, &input.Opener{}).Open("--valid", name)
	must(t, err)
	return file
}

func TestAJobThatIsRefusedChangesNoFile(t *testing.T) {
	for name, cause := range map[string]string{
		"./in":   "is an input",
		"./new":  "name the same file",
		"new.xz": "can be read, but not written",
	} {
		inNewDir(t, "in", "old")
		files := newFiles(t, &input.Opener{}, "in")
		for _, accepted := range []string{"old", "new"} {
			_, err := files.Open("--valid", accepted)
			must(t, err)
		}
		_, err := files.Open("--invalid", name)
		wantError(t, files.Close(err), cause)
		wantText(t, "in", "in")
		wantText(t, "old", "old")
		if exists("new") {
			t.Errorf("%s: a new file is left", name)
		}
	}
}

func TestAnIncompleteFileEndsWithAWholeRecord(t *testing.T) {
	inNewDir(t, "an old file")
	file := openFile(t, "an old file")
	must(t, file.files.Start())
	must(t, file.WriteRecords([]byte("a\nbb"), 2))
	must(t, file.WriteRecords([]byte("bb"), 4))
	wantError(t, file.files.Close(errors.New("stopped")), "an old file is incomplete")
	wantText(t, "an old file", "a\n")
}

func TestOnlyTheFirstInputStartsAFile(t *testing.T) {
	inNewDir(t)
	file := openFile(t, "out")
	must(t, file.Accepts("a", nil))
	for _, want := range []bool{true, false} {
		if isNew, err := file.Begin("a", nil); isNew != want || err != nil {
			t.Errorf("Begin gives %v, %v, want %v", isNew, err, want)
		}
		if isDiscarded, err := file.End(false); isDiscarded || err != nil {
			t.Errorf("End gives %v, %v", isDiscarded, err)
		}
	}
}

func TestAFileRefusesWhatItCannotHold(t *testing.T) {
	inNewDir(t)
	binary := &input.Container{Name: "Binary", Extension: ".bin"}
	for _, c := range []struct {
		name   string
		inputs []*input.Container
		cause  string
	}{
		{"a", []*input.Container{nil, nil, binary}, "text and Binary cannot share a"},
		{"b", []*input.Container{binary, binary, nil}, "--include '*.bin'"},
		{"c.gz", []*input.Container{binary}, "compressed inside"},
		{"d" + input.Parquet.Extension, []*input.Container{nil}, "this is text"},
	} {
		file, last := openFile(t, c.name), len(c.inputs)-1
		for _, container := range c.inputs[:last] {
			must(t, file.Accepts("in", container))
		}
		wantError(t, file.Accepts("in", c.inputs[last]), c.cause)
		_, err := file.Begin("in", c.inputs[last])
		wantError(t, err, c.cause)
	}
}
