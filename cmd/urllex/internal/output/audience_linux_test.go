package output

import (
	"io/fs"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func wantMode(t *testing.T, name string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(name)
	must(t, err)
	if info.Mode() != want {
		t.Errorf("%s has the mode %v, want %v", name, info.Mode(), want)
	}
}

func TestAShardIsNoMoreReadableThanItsInput(t *testing.T) {
	defer unix.Umask(unix.Umask(0o022))
	chmod := func(name string, mode fs.FileMode) func(*testing.T) {
		return func(t *testing.T) { must(t, os.Chmod(name, mode)) }
	}
	for name, c := range map[string]struct {
		prepare func(*testing.T)
		want    fs.FileMode
	}{
		"below a directory that guards both": {chmod(".", 0o700), 0o644},
		"private":                            {chmod("in/sub/a", 0o400), 0o600},
		"for its group":                      {chmod("in/sub/a", 0o640), 0o640},
		"in a private directory":             {chmod("in", 0o700), 0o600},
		"in a directory of its group":        {chmod("in/sub", 0o750), 0o640},
		"for another group": {func(t *testing.T) {
			if os.Chown("in/sub/a", -1, os.Getegid()+1) != nil {
				t.Skip("this user cannot give a file to another group")
			}
			chmod("in/sub/a", 0o640)(t)
		}, 0o600},
		"for one more user": {func(t *testing.T) {
			const owner, user, group, mask, others = "\x01\x00\x06\x00", "\x02\x00\x04\x00", "\x04\x00\x00\x00", "\x10\x00\x04\x00", "\x20\x00\x00\x00"
			const id = "\x07\x00\x00\x00"
			if unix.Setxattr("in/sub/a", "system.posix_acl_access", []byte("\x02\x00\x00\x00"+owner+id+user+id+group+id+mask+id+others+id), 0) != nil {
				t.Skip("this file system has no access lists")
			}
		}, 0o600},
		"behind a link": {func(t *testing.T) {
			must(t, os.Mkdir("private", 0o700))
			must(t, os.Rename("in/sub/a", "private/a"))
			link(t, "../../private/a", "in/sub/a")
		}, 0o600},
		"in a private archive": {func(t *testing.T) {
			must(t, os.RemoveAll("in/sub"))
			writeZip(t, "in/sub.zip", "a", "text")
			chmod("in/sub.zip", 0o600)(t)
		}, 0o600},
	} {
		t.Run(name, func(t *testing.T) {
			inNewDir(t, "in/sub/a")
			c.prepare(t)
			j := startJob(t, cleanJob, "in", "o")
			j.begin(t, j.plan[0])
			wantMode(t, "o/sub/.a.partial", c.want)
			j.end(t, true)
			wantMode(t, "o/sub/a", c.want)
			wantMode(t, testRecord, c.want)
		})
	}
}

func TestAShardFollowsAnInputThatBecomesPrivate(t *testing.T) {
	defer unix.Umask(unix.Umask(0o022))
	inNewDir(t, "in/a", "public/b")
	wantMade(t, 1, cleanJob, "in", "o")
	must(t, os.Chmod("in", 0o700))
	wantMade(t, 1, cleanJob, "in", "o")
	wantMode(t, "o/a", 0o600)
	wantMade(t, 1, cleanJob, "public", "o")
	wantMode(t, "o/b", 0o644)
	wantMode(t, testRecord, 0o600)
}
