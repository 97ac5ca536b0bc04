package input

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var errDirectory = errors.New("this is a directory; give -r to read the files in it")

// Entry is a file that a job reads.
type Entry struct {
	Name string
	// Below is its path below the directory that was named, or else its last name. It is
	// empty if the file has no safe one.
	Below string
	// IsUnnamed is set if it was come upon, in a tree or an archive.
	IsUnnamed bool
}

// Named returns the entry for a file that the user has named.
func Named(name string) Entry {
	if name == Stdin {
		return Entry{Name: name}
	}
	return Entry{Name: name, Below: filepath.Base(name)}
}

// Tree lists the files under directories, by the rules of grep -r. Symbolic links,
// pipes and devices in a tree are passed over, so a walk neither loops nor waits.
type Tree struct {
	// Admit reports whether a file or a directory that was come upon is to be read.
	Admit func(path string, info fs.FileInfo) bool
	// Fail gets each directory that cannot be read.
	Fail func(path string, err error)
}

// Expand returns the names with each directory replaced by its files. No names
// stand for the working directory.
func (t *Tree) Expand(names []string) (files []Entry, hadDirectory bool) {
	if len(names) == 0 {
		return t.appendFiles(nil, ".", "", ""), true
	}
	for _, name := range names {
		info, err := os.Stat(name)
		if name == Stdin || err != nil || !info.IsDir() {
			files = append(files, Named(name)) // opening it reports the error
			continue
		}
		hadDirectory = true
		top := strings.TrimRight(strings.TrimRight(name, "/"), separator) + separator
		files = t.appendFiles(files, name, top, "")
	}
	return files, hadDirectory
}

const separator = string(os.PathSeparator)

// appendFiles does not clean its paths as filepath.WalkDir would, for "link/../a" need not be "a".
func (t *Tree) appendFiles(files []Entry, dir, top, below string) []Entry {
	entries, err := os.ReadDir(dir) // sorted by name
	if err != nil {
		t.Fail(dir, err)
	}
	for _, entry := range entries {
		path := top + below + entry.Name()
		if path == Stdin {
			path = "." + separator + path
		}
		if !entry.IsDir() && !entry.Type().IsRegular() {
			continue
		}
		switch info, err := os.Lstat(path); { // on Windows, entry.Info may lack what os.SameFile needs
		case err == nil && !t.Admit(path, info):
		case entry.IsDir():
			files = t.appendFiles(files, path, top, below+entry.Name()+separator)
		default:
			files = append(files, Entry{Name: path, Below: below + entry.Name(), IsUnnamed: true})
		}
	}
	return files
}
