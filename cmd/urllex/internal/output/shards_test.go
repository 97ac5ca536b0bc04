package output

import (
	"errors"
	"os"
	"runtime"
	"testing"
)

func TestAShardHasItsNameOnlyWhenItIsComplete(t *testing.T) {
	inNewDir(t, "in/a", "in/b", "in/c", "o/.a.partial")
	j := startJob(t, cleanJob, "in", "o")
	j.begin(t, j.plan[0])
	if exists("o/a") {
		t.Error("a shard has its name too soon")
	}
	j.EndWith(func() []byte { return []byte(" ends") })
	j.end(t, true)
	wantText(t, "o/a", "in/a ends")
	j.begin(t, j.plan[1])
	j.end(t, false)
	j.begin(t, j.plan[2])
	wantError(t, j.files.Close(errors.New("stopped")), "stopped; o is incomplete")
	if left, _ := os.ReadDir("o"); len(left) != 2 {
		t.Errorf("the folder holds %v, want the record and one shard", left)
	}
}

func TestAPartialThatIsReplacedIsNotPublished(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows removes no file that is open")
	}
	inNewDir(t, "in/a")
	j := startJob(t, cleanJob, "in", "o")
	j.begin(t, j.plan[0])
	must(t, os.Remove("o/.a.partial"))
	write(t, "o/.a.partial", "cut")
	_, err := j.End(true)
	wantError(t, j.files.Close(err), errTakenOver.Error())
	wantText(t, "o/.a.partial", "cut")
}

func TestLinksCannotGiveTwoShardsOneName(t *testing.T) {
	inNewDir(t, "in/x/a", "in/y/a", "o/x/other")
	link(t, "x", "o/y")
	wantRefused(t, "in", "o", "is another shard of --out-dir too")
}
