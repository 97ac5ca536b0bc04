package input

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Entry is a file that a job reads.
type Entry struct {
	Name string
	// Below is its path below the directory that was named, or else its last name. It is
	// empty if the file has no safe one.
	Below string
	// IsUnnamed is set if it was come upon, in a tree or an archive.
	IsUnnamed bool
	// Container is nil for text, and for a pipe or a member of an archive, which can only be text.
	Container *Container
	// IsUnreadable is set if it could not be opened, so that its format is unknown. The job
	// reports the error in its turn.
	IsUnreadable bool

	compression Compression
}

func namedEntry(name string) Entry {
	if name == Stdin {
		return Entry{Name: name}
	}
	return Entry{Name: name, Below: filepath.Base(name)}
}

// Listing says which files [Opener.List] finds, and takes its messages.
type Listing struct {
	Recursive bool
	// Include holds patterns for the names of the files that are come upon. Nil admits all.
	Include []string
	// SkipsDir and IsOutput keep a directory or a file of a tree from being read. Either may be nil.
	SkipsDir func(info fs.FileInfo) bool
	IsOutput func(info fs.FileInfo) bool
	// Note gets a message about one file, and Remark one about all.
	Note   func(file, note string)
	Remark func(note string)
	// Fail gets each directory, link or archive that cannot be read.
	Fail func(file string, err error)
}

// Inputs are the files that a job reads.
type Inputs struct {
	Entries []Entry
	// Read names the files on disk that are read, and so archives in place of their members.
	Read []string
	// AreSeveral is set if more than one file was named, a directory or an archive.
	AreSeveral bool
}

// List finds the files that some names stand for. No names stand for standard input, or under
// Recursive for the working directory. It must come before any output is created, so that none is read.
func (o *Opener) List(names []string, l Listing) (Inputs, error) {
	if err := l.refuseBadPatterns(); err != nil {
		return Inputs{}, err
	}
	names = ExpandWildcards(names)
	files, hadDirectory := l.expand(names)
	var inputs Inputs
	hasArchive := false
	for _, file := range files {
		inputs.Read = append(inputs.Read, file.Name)
		members, isZip, err := o.probe(&file)
		hasArchive = hasArchive || isZip
		switch {
		case err != nil:
			l.Fail(file.Name, err)
		case !isZip:
			inputs.Entries = append(inputs.Entries, file)
		case l.includes(file.Name):
			inputs.Entries = append(inputs.Entries, members...)
		default:
			inputs.Entries = append(inputs.Entries, slices.DeleteFunc(members, func(m Entry) bool { return !l.includes(m.Name) })...)
		}
	}
	switch {
	case l.Include != nil && !l.Recursive && !hasArchive:
		return Inputs{}, errors.New("--include needs -r, or a zip archive")
	case l.Include != nil && len(inputs.Entries) == 0:
		return Inputs{}, errors.New("no file's name matches --include")
	}
	inputs.AreSeveral = hadDirectory || hasArchive || len(names) > 1
	o.rememberUnnamed(inputs.Entries, names)
	return inputs, nil
}

func (l *Listing) expand(names []string) (files []Entry, hadDirectory bool) {
	if l.Recursive {
		return l.walk(names)
	}
	if len(names) == 0 {
		names = []string{Stdin}
	}
	for _, name := range names {
		files = append(files, namedEntry(name))
	}
	return files, false
}

func (o *Opener) rememberUnnamed(entries []Entry, named []string) {
	o.unnamed = map[string]bool{}
	for _, entry := range entries {
		o.unnamed[entry.Name] = entry.IsUnnamed
	}
	for _, name := range named {
		delete(o.unnamed, name)
	}
}

func (l *Listing) refuseBadPatterns() error {
	for _, pattern := range l.Include {
		_, err := filepath.Match(pattern, "")
		if err != nil || pattern == "" || strings.Contains(pattern, "/") {
			return fmt.Errorf("--include: %q is no pattern for a file's name, such as '*%s'", pattern, containers[0].Extension)
		}
	}
	return nil
}

func (l *Listing) includes(path string) bool {
	return l.Include == nil || slices.ContainsFunc(l.Include, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, filepath.Base(path)) // it has been checked
		return matches
	})
}
