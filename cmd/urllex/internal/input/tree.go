package input

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

var errDirectory = errors.New("this is a directory; give -r to read the files in it")

// Tree lists the files under directories, by the rules of grep -r. Symbolic links,
// pipes and devices in a tree are passed over, so a walk neither loops nor waits.
type Tree struct {
	// Admit reports whether a file that was come upon is to be read.
	Admit func(path string, info fs.FileInfo) bool
	// Fail gets each directory that cannot be read.
	Fail func(path string, err error)
}

// Expand returns the names with each directory replaced by its files. No names
// stand for the working directory.
func (t *Tree) Expand(names []string) (files []string, hadDirectory bool) {
	if len(names) == 0 {
		return t.appendFiles(nil, ".", ""), true
	}
	for _, name := range names {
		info, err := os.Stat(name)
		if name == Stdin || err != nil || !info.IsDir() {
			files = append(files, name) // opening it reports the error
			continue
		}
		hadDirectory = true
		prefix := strings.TrimRight(strings.TrimRight(name, "/"), separator) + separator
		files = t.appendFiles(files, name, prefix)
	}
	return files, hadDirectory
}

const separator = string(os.PathSeparator)

// appendFiles does not clean its paths as filepath.WalkDir would, for "link/../a" need not be "a".
func (t *Tree) appendFiles(files []string, dir, prefix string) []string {
	entries, err := os.ReadDir(dir) // sorted by name
	if err != nil {
		t.Fail(dir, err)
	}
	for _, entry := range entries {
		path := prefix + entry.Name()
		if path == Stdin {
			path = "." + separator + path
		}
		switch {
		case entry.IsDir():
			files = t.appendFiles(files, path, path+separator)
		case entry.Type().IsRegular():
			if info, err := entry.Info(); err != nil || t.Admit(path, info) {
				files = append(files, path)
			}
		}
	}
	return files
}
