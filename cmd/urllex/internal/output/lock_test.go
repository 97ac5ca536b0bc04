package output

import (
	"os"
	"sync"
	"sync/atomic"
	"testing"
)

func TestASecondJobIsRefused(t *testing.T) {
	inNewDir(t, "in/sub/a")
	for _, c := range []struct{ first, from, to string }{
		{"o", "in", "o"},
		{"o", "in", "in/../o/"},
		{"o", "in/sub", "o/sub"},
		{"o/sub", "in", "o"},
	} {
		first := startJob(t, cleanJob, "in", c.first)
		wantRefused(t, c.from, c.to, errLocked.Error())
		wantRefused(t, "in", c.first, errLocked.Error())
		must(t, first.files.Close(nil))
		if exists("o") {
			t.Fatalf("%v: jobs that wrote nothing have left a folder", c)
		}
	}
}

func TestASecondJobIsRefusedThroughALink(t *testing.T) {
	inNewDir(t, "in/a")
	startJob(t, cleanJob, "in", "o")
	link(t, "o", "alias")
	wantRefused(t, "in", "alias", errLocked.Error())
}

func TestOneJobsFoldersMayBeNested(t *testing.T) {
	inNewDir(t, "in/a")
	j := startJob(t, cleanJob, "in", "new/o")
	_, err := j.files.OpenFolder("--invalid", "new/o/bad/", j.plan, cleanJob)
	must(t, err)
	_, err = j.files.OpenFolder("--dropped", "new/o/", j.plan, cleanJob)
	wantError(t, j.files.Close(err), "name the same directory")
	if exists("new") {
		t.Error("a job that was refused has left a folder")
	}
}

func TestTheLockOfAKilledJobMeansNothing(t *testing.T) {
	inNewDir(t, "in/a")
	killed, err := lockFolder("o")
	must(t, err)
	must(t, killed.file.Close()) // as the system does
	wantMade(t, 1, cleanJob, "in", "o")
}

func TestALockHasOneHolderWhileJobsComeAndGo(t *testing.T) {
	inNewDir(t)
	must(t, os.Mkdir("o", 0o777))
	var holders, turns atomic.Int32
	var jobs sync.WaitGroup
	for range 4 {
		jobs.Go(func() {
			for range 200 {
				lock, err := lockFolder("o")
				if err != nil {
					continue
				}
				turns.Add(1)
				if holders.Add(1) > 1 || !isLocked("o") {
					t.Error("the lock is not held alone")
				}
				holders.Add(-1)
				lock.release()
			}
		})
	}
	jobs.Wait()
	if turns.Load() == 0 {
		t.Error("no job got the lock")
	}
}
