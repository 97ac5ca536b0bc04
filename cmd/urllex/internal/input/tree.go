package input

// A walk follows links to files, as a Hugging Face snapshot holds nothing else. It passes
// over links to directories, pipes and devices, so it neither loops nor waits.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var errDirectory = errors.New("this is a directory; give -r to read the files in it")

// nameRank orders the names of one file. It is read under the first that has the highest rank.
type nameRank uint8

const (
	// blobName is a hash in a cache, whose links have the names that tell what the files are.
	blobName nameRank = iota
	linkName
	ownName
	givenName
)

type foundFile struct {
	Entry
	realPath string
	rank     nameRank
}

type walker struct {
	*Listing
	found []foundFile
	// linkedDirs are the links to directories that were passed over.
	linkedDirs []string
}

// walk returns the names with each directory replaced by its files.
func (l *Listing) walk(names []string) (files []Entry, hadDirectory bool) {
	w := walker{Listing: l}
	if len(names) == 0 {
		hadDirectory = true
		w.visitDir(".", "", "", RealPath("."))
	}
	for _, name := range names {
		if name == Stdin {
			w.found = append(w.found, foundFile{Entry: namedEntry(name), rank: givenName})
			continue
		}
		if info, err := os.Stat(name); err != nil || !info.IsDir() { // opening it reports the error
			w.found = append(w.found, foundFile{namedEntry(name), RealPath(name), givenName})
			continue
		}
		hadDirectory = true
		top := strings.TrimRight(strings.TrimRight(name, "/"), separator) + separator
		w.visitDir(name, top, "", RealPath(name))
	}
	if len(w.linkedDirs) > 0 {
		l.Remark(fmt.Sprintf("links to directories are not followed: %d, the first is %s; name one to read it",
			len(w.linkedDirs), ShownName(w.linkedDirs[0])))
	}
	return w.eachOnce(), hadDirectory
}

// visitDir does not clean its paths as filepath.WalkDir would, for "link/../a" need not be "a".
func (w *walker) visitDir(dir, top, below, realDir string) {
	entries, err := os.ReadDir(dir) // sorted by name
	if err != nil {
		w.Fail(dir, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		file := foundFile{Entry{Name: top + below + name, Below: below + name, IsUnnamed: true}, filepath.Join(realDir, name), ownName}
		if file.Name == Stdin {
			file.Name = "." + separator + file.Name
		}
		switch {
		case entry.IsDir():
			if name != StateDir && !w.skipsDir(file.Name) {
				w.visitDir(file.Name, top, file.Below+separator, file.realPath)
			}
		case entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a junction on Windows is irregular
			w.visitLink(file)
		case entry.Type().IsRegular() && w.wants(name):
			if filepath.Base(realDir) == "blobs" && filepath.Ext(name) == "" {
				file.rank = blobName
			}
			w.add(file)
		}
	}
}

func (w *walker) skipsDir(path string) bool {
	info, err := os.Stat(path) // on Windows, an entry's Info may lack what os.SameFile needs
	return err == nil && w.SkipsDir != nil && w.SkipsDir(info)
}

func (w *walker) wants(name string) bool { return !isMarker(name) && w.includes(name) }

func (w *walker) visitLink(link foundFile) {
	switch target, err := os.Stat(link.Name); {
	case err == nil && target.IsDir():
		w.linkedDirs = append(w.linkedDirs, link.Name)
	case !w.wants(filepath.Base(link.Name)):
	case err != nil:
		w.Fail(link.Name, fmt.Errorf("this link cannot be followed: %w", WithoutPath(err)))
	case target.Mode().IsRegular():
		link.realPath, link.rank = RealPath(link.realPath), linkName
		w.add(link)
	}
}

func (w *walker) add(file foundFile) {
	if info, err := os.Stat(file.Name); err == nil && w.IsOutput != nil && w.IsOutput(info) {
		w.Note(file.Name, "this is where the output goes, so it is not read")
		return
	}
	w.found = append(w.found, file)
}

// eachOnce keeps one name of each file, but all that the user gave.
func (w *walker) eachOnce() (files []Entry) {
	found := w.found
	var twins []string
	best := make(map[string]int, len(found))
	for i, file := range found {
		if other, isSeen := best[file.realPath]; !isSeen || file.rank > found[other].rank {
			best[file.realPath] = i
		}
	}
	for i, file := range found {
		if file.rank == givenName || best[file.realPath] == i {
			files = append(files, file.Entry)
		} else if file.rank == linkName && found[best[file.realPath]].rank == linkName {
			twins = append(twins, file.Name)
		}
	}
	if twins != nil {
		w.Remark(fmt.Sprintf("links to a file that an earlier link leads to are not read again: %d, the first is %s", len(twins), ShownName(twins[0])))
	}
	return files
}
