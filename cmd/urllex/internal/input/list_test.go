package input

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// makeTree moves the test to a new directory. A text that starts with "-> " makes a link.
func makeTree(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			_ = os.Symlink(filepath.FromSlash(target), name) // wine reports no error
			if info, err := os.Lstat(name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
				t.Skip("this system makes no symbolic links")
			}
		} else if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// wantListed compares the names that are listed, after those that fail, which are marked by a "!".
func wantListed(t *testing.T, want string, include []string, names ...string) (remarks []string) {
	t.Helper()
	var listed []string
	inputs, err := new(Opener).List(names, Listing{
		Recursive: true, Include: include,
		Remark: func(note string) { remarks = append(remarks, note) },
		Fail:   func(file string, _ error) { listed = append(listed, "!"+file) },
	})
	for _, entry := range inputs.Entries {
		listed = append(listed, entry.Name)
	}
	if got := filepath.ToSlash(strings.Join(listed, " ")); got != want || err != nil {
		t.Errorf("%v lists %q, %v; want %q", names, got, err, want)
	}
	return remarks
}

func TestMarkersAreReadOnlyIfNamed(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	files := map[string]string{}
	for _, name := range []string{"_SUCCESS", "d/_metadata", "_common_metadata", ".a.crc", ".a.partial", "d/.urllex/.record", "_a", "a.partial"} {
		files[name] = ""
		if _, err := w.Create(name); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	files["z.zip"] = archive.String()
	makeTree(t, files)
	wantListed(t, "_a a.partial z.zip/_a z.zip/a.partial", nil)
	wantListed(t, "_SUCCESS .a.crc", nil, "_SUCCESS", "d", ".a.crc")
}

func TestEachFileIsListedOnce(t *testing.T) {
	makeTree(t, map[string]string{
		"in/a": "-> b.txt", "in/b.txt": "", "in/c": "-> ../outside", "in/d": "-> c", "outside": "",
		"cache/blobs/1": "", "cache/blobs/2": "", "cache/snapshots/train.txt": "-> ../blobs/1",
	})
	wantListed(t, "in/b.txt in/c", nil, "in")
	wantListed(t, "in/b.txt in/c", nil, "in", "./in")
	wantListed(t, "in/b.txt outside outside", nil, "in", "outside", "outside")
	wantListed(t, "in/a", []string{"a"}, "in")
	wantListed(t, "cache/blobs/2 cache/snapshots/train.txt", nil, "cache")
}

func TestLinksThatAreNotFollowedAreReported(t *testing.T) {
	makeTree(t, map[string]string{"a.txt": "", "broken": "-> missing", "loop": "-> loop", "here": "-> .", "up": "-> .."})
	remarks := wantListed(t, "!broken !loop a.txt", nil)
	if len(remarks) != 1 || !strings.Contains(remarks[0], ": 2, the first is here") {
		t.Errorf("got the remarks %q", remarks)
	}
	wantListed(t, "a.txt", []string{"*.txt"})
}

func TestListTellsHowAFileIsStored(t *testing.T) {
	c := containers[0]
	cut := "cut" + strings.ToUpper(c.Extension)
	makeTree(t, map[string]string{"container": c.magic, "gzip": gzipMagic, "text": c.magic[:4], cut: c.magic[:4]})
	opener := &Opener{TakesContainers: true}
	for _, want := range []Entry{
		{Name: "container", Container: c},
		{Name: "gzip", compression: Gzip},
		{Name: "text"},
		{Name: "missing", IsUnreadable: true},
		{Name: cut, IsUnreadable: true},
	} {
		want.Below = want.Name
		if inputs, err := opener.List([]string{want.Name}, Listing{}); err != nil || inputs.Entries[0] != want {
			t.Errorf("got %+v, %v; want %+v", inputs.Entries, err, want)
		}
	}
	if _, err := opener.Open(cut); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("opening %s gives %v", cut, err)
	}
}
