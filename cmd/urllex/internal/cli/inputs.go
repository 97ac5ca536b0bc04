package cli

// Which files a job reads.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// listInputs comes before any output is created, so none of those is read. It returns the
// names of the archives too.
func (a *app) listInputs(j *job, o *options, names []string) (read []string, err error) {
	if err := o.refuseBadPatterns(); err != nil {
		return nil, err
	}
	names = input.ExpandWildcards(names)
	var files []input.Entry
	if o.recursive {
		tree := input.Tree{Fail: j.Fail, Admit: func(path string, info fs.FileInfo) bool { return a.admits(o, path, info) }}
		files, j.hasSeveral = tree.Expand(names)
	} else {
		for _, name := range orStdin(names) {
			files = append(files, input.Named(name))
		}
	}
	hasArchive := false
	for _, file := range files {
		read = append(read, file.Name)
		members, isZip, err := j.Opener.Unzip(file)
		hasArchive = hasArchive || isZip
		switch {
		case err != nil:
			j.Fail(file.Name, err)
		case !isZip:
			j.entries = append(j.entries, file)
		case o.includes(file.Name):
			j.entries = append(j.entries, members...)
		default:
			j.entries = append(j.entries, slices.DeleteFunc(members, func(m input.Entry) bool { return !o.includes(m.Name) })...)
		}
	}
	switch {
	case o.include != nil && !o.recursive && !hasArchive:
		return nil, errors.New("--include needs -r, or a zip archive")
	case o.include != nil && len(j.entries) == 0:
		return nil, errors.New("no file's name matches --include")
	}
	j.hasSeveral = j.hasSeveral || hasArchive || len(names) > 1
	j.noteEntries(names)
	return read, nil
}

func (j *job) noteEntries(named []string) {
	j.unnamed = map[string]bool{}
	for _, entry := range j.entries {
		j.Names = append(j.Names, entry.Name)
		j.unnamed[entry.Name] = entry.IsUnnamed
	}
	for _, name := range named {
		delete(j.unnamed, name)
	}
}

func (a *app) admits(o *options, path string, info fs.FileInfo) bool {
	switch {
	case info.IsDir():
		// Under --resume, nothing that exists in it is overwritten.
		return !o.resume || !slices.ContainsFunc(o.folders(), func(folder string) bool {
			other, err := os.Stat(folder)
			return err == nil && os.SameFile(info, other)
		})
	case !o.includes(path):
		return false
	case a.screen.WritesTo(info):
		a.note(path, "this is where the output goes, so it is not read")
		return false
	}
	return true
}

func (o *inputOptions) refuseBadPatterns() error {
	for _, pattern := range o.include {
		_, err := filepath.Match(pattern, "")
		if err != nil || pattern == "" || strings.Contains(pattern, "/") {
			return fmt.Errorf("--include: %q is no pattern for a file's name, such as '*.parquet'", pattern)
		}
	}
	return nil
}

func (o *inputOptions) includes(path string) bool {
	return o.include == nil || slices.ContainsFunc(o.include, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, filepath.Base(path)) // it has been checked
		return matches
	})
}

func orStdin(names []string) []string {
	if len(names) == 0 {
		return []string{input.Stdin}
	}
	return names
}
