package output

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// source says which input a shard is made from, however that was spelled.
type source struct {
	// file is where the input is. If that is a link, target is where it leads: a link that
	// now leads elsewhere is the same input, and so is another link to the same file.
	file, target place
	// member is the path in an archive.
	member string
}

// place is found again by its relative path if input and folder move together, and by
// its absolute path if the folder moves alone.
type place struct {
	// relative is from the folder, with slashes.
	relative string
	// absolute is a digest, as a folder that is passed on should not tell where it was made.
	absolute string
}

func (s source) String() string {
	if s.member == "" {
		return s.file.relative
	}
	return s.file.relative + "/" + s.member
}

// isNow reports whether a source from the record of a folder is a certain one of today.
func (s source) isNow(current source, realDir string) bool {
	if s.member != current.member {
		return false
	}
	for _, old := range []place{s.file, s.target} {
		for _, now := range []place{current.file, current.target} {
			if old.relative == "" || now.relative == "" {
				continue
			}
			if sameSpelling(old.relative) == sameSpelling(now.relative) {
				return true
			}
			// If the input has moved with the folder, what took its place is another.
			if old.absolute == now.absolute && !exists(filepath.Join(realDir, old.relative)) {
				return true
			}
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// location is where an input is today, by real paths. target is file, unless that is a link.
type location struct{ file, target, member string }

func (f *Files) locate(name string) location {
	stored, member := f.opener.Origin(name)
	file := f.realDirs.parentResolved(stored)
	if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return location{file, input.RealPath(file), member}
	}
	return location{file, file, member}
}

// sourceOf returns a location as this record writes it.
func (r *record) sourceOf(at location) source {
	s := source{file: r.placeOf(at.file), member: at.member}
	if at.target != at.file {
		s.target = r.placeOf(at.target)
	}
	return s
}

func (r *record) placeOf(path string) place {
	relative, err := filepath.Rel(r.realDir, path)
	if err != nil { // it is on another drive
		relative = path
	}
	return place{filepath.ToSlash(relative), r.digest(sameSpelling(path))}
}

// realDirs remembers the real path of each directory, as many files share one.
type realDirs map[string]string

// parentResolved returns the real path of a file, but does not follow the file itself.
func (known realDirs) parentResolved(path string) string {
	dir, name := filepath.Split(path)
	if _, isKnown := known[dir]; !isKnown {
		known[dir] = input.RealPath(dir + ".")
	}
	return filepath.Join(known[dir], name)
}
