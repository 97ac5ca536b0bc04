package output

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

const anotherInput = "was made from another input"

func writeZip(t *testing.T, name, member, text string) {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	file, err := w.Create(member)
	must(t, err)
	_, err = file.Write([]byte(text))
	must(t, err)
	must(t, w.Close())
	write(t, name, archive.String())
}

func TestAShardIsKeptUntilSomethingChanges(t *testing.T) {
	inNewDir(t, "in/a", "in/sub/b", "o/a")
	writeZip(t, "in/c.zip", "d", "one")
	wantMade(t, 3, cleanJob, "in", "o")
	for _, change := range []func(){
		func() { write(t, "in/a", "same") },
		func() { write(t, "o/sub/b", "edited") },
		func() { must(t, os.Remove("o/a")) },
		func() { writeZip(t, "in/c.zip", "d", "two") },
	} {
		wantMade(t, 0, cleanJob, "in", "o")
		change()
		wantMade(t, 1, cleanJob, "in", "o")
	}
	wantMade(t, 3, redactJob, "in", "o")
	wantMade(t, 3, Job{Command: "redact", Digest: [32]byte{31: 1}}, "in", "o")
}

func TestAnInputThatChangesWhileItIsReadIsNotDone(t *testing.T) {
	inNewDir(t, "in/a")
	j := startJob(t, cleanJob, "in", "o")
	write(t, "in/a", "same")
	j.begin(t, j.plan[0])
	j.end(t, true)
	must(t, j.files.Close(nil))
	wantMade(t, 1, cleanJob, "in", "o")
}

func TestAnInputIsKnownByAnySpellingAndAfterAMove(t *testing.T) {
	inNewDir(t, "job/in/a", "job/other/a")
	wantMade(t, 1, cleanJob, "job/in", "job/o")
	absolute, err := filepath.Abs("job/in/a")
	must(t, err)
	wantMade(t, 0, cleanJob, absolute, "job/other/../o/")
	wantRefused(t, "job/other", "job/o", anotherInput)

	must(t, os.Rename("job/o", "alone"))
	wantMade(t, 0, cleanJob, "job/in", "alone")
	must(t, os.Rename("alone", "job/o"))

	must(t, os.Rename("job", "moved"))
	write(t, "job/in/a", "in its place")
	wantRefused(t, "job/in", "moved/o", anotherInput)
	t.Chdir("moved/in")
	wantMade(t, 0, cleanJob, ".", "../o")

	must(t, os.Remove("../o/a"))
	wantMade(t, 1, cleanJob, "../other", "../o")
}

func TestALinkToAnotherBlobIsTheSameInputChanged(t *testing.T) {
	inNewDir(t, "blobs/1", "blobs/2")
	link(t, "../blobs/1", "in/a")
	link(t, "../blobs/1", "same/a")
	link(t, "../blobs/1", "stale/a")
	wantMade(t, 1, cleanJob, "in", "o")
	wantMade(t, 0, cleanJob, "same", "o")
	must(t, os.Remove("in/a"))
	link(t, "../blobs/2", "in/a")
	wantMade(t, 1, cleanJob, "in", "o")
	wantRefused(t, "stale", "o", anotherInput)
}

func TestNestedFoldersKeepEachOthersShards(t *testing.T) {
	inNewDir(t, "outer/sub/a", "inner/a")
	wantMade(t, 1, cleanJob, "outer", "o")
	wantRefused(t, "inner", "o/sub", anotherInput)
	must(t, os.Remove("o/sub/a"))
	wantMade(t, 1, cleanJob, "inner", "o/sub")
	wantMade(t, 0, cleanJob, "inner", "o/sub")
	wantRefused(t, "outer", "o", anotherInput)
}

func TestAShardThatAJobFailsToReplaceDoesNotPassForItsOwn(t *testing.T) {
	for _, hasBegun := range []bool{false, true} {
		inNewDir(t, "in/a", "more/b")
		wantMade(t, 1, cleanJob, "in", "o")
		j := startJob(t, redactJob, "in", "o")
		if hasBegun {
			j.begin(t, j.plan[0])
			j.end(t, false)
		}
		wantError(t, j.files.Close(nil), "another job made")
		wantText(t, "o/a", "in/a")
		wantError(t, startJob(t, redactJob, "more", "o").files.Close(nil), "another job made")
		wantMade(t, 0, cleanJob, "in", "o")
		wantMade(t, 1, redactJob, "in", "o")
	}
}
