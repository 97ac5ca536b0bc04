package output

// Where the shards go is settled, and checked, before any is written.

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// Shard is the output of one input.
type Shard struct {
	Input string
	// Path is below the folder.
	Path        string
	Compression input.Compression
}

// PlanShards gives each input a shard of its own.
func PlanShards(opener *input.Opener, inputs []input.Entry) (plan []Shard, err error) {
	for _, entry := range inputs {
		if entry.Below == "" {
			return nil, fmt.Errorf("%s has no name that an output could take", input.ShownName(entry.Name))
		}
		plan = append(plan, shardOf(opener, entry))
	}
	return plan, refuseSharedPaths(plan)
}

func shardOf(opener *input.Opener, entry input.Entry) Shard {
	shard := Shard{Input: entry.Name, Path: entry.Below}
	byName, err := compressionFor(shard.Path)
	switch {
	case err != nil: // the name is that of a compression that cannot be written
		shard.Path = strings.TrimSuffix(shard.Path, filepath.Ext(shard.Path)) + ".zst"
		shard.Compression = input.Zstd
		return shard
	case byName != input.Uncompressed:
		shard.Compression = byName
		return shard
	}
	shard.Compression = opener.Compression(entry)
	if shard.Compression == input.Bzip2 || shard.Compression == input.XZ {
		shard.Path += ".zst"
		shard.Compression = input.Zstd
	}
	return shard
}

// sameSpelling folds the letter case where file systems usually do.
func sameSpelling(path string) string {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(path)
	}
	return path
}

func refuseSharedPaths(plan []Shard) error {
	owners := map[string]string{}
	shared := func(first, second, path string) error {
		return fmt.Errorf("%s and %s would share the output %s; name the directory that holds both, with -r", first, second, path)
	}
	for _, shard := range plan {
		if other, isTaken := owners[sameSpelling(shard.Path)]; isTaken {
			return shared(other, shard.Input, shard.Path)
		}
		owners[sameSpelling(shard.Path)] = shard.Input
	}
	for _, shard := range plan {
		needed := []string{input.PartialName(shard.Path)}
		for dir := filepath.Dir(shard.Path); len(dir) > 1 || dir != "." && !os.IsPathSeparator(dir[0]); dir = filepath.Dir(dir) {
			needed = append(needed, dir)
		}
		for _, path := range needed {
			if other, isTaken := owners[sameSpelling(path)]; isTaken {
				return shared(other, shard.Input, path)
			}
		}
	}
	return nil
}

// fileSet finds a file among many, whatever its name.
type fileSet map[[2]int64][]fs.FileInfo

func keyOf(info fs.FileInfo) [2]int64 { return [2]int64{info.Size(), info.ModTime().UnixNano()} }

func (s fileSet) add(info fs.FileInfo, err error) {
	if err == nil && info.Mode().IsRegular() {
		s[keyOf(info)] = append(s[keyOf(info)], info)
	}
}

func (s fileSet) has(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(s[keyOf(info)], func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

// refuseShardClashes must come after the single files are open.
func (f *Files) refuseShardClashes(file *File) error {
	dir := file.folder.dir
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: %s is no directory", file.flag, dir)
	}
	inputs, outputs := fileSet{}, fileSet{}
	for _, name := range f.inputs {
		inputs.add(f.opener.Stat(name))
	}
	outputs.add(f.screen.Stdout.file.Stat())
	outputs.add(f.screen.Stderr.file.Stat())
	for _, single := range f.files {
		outputs.add(single.info, nil)
	}
	for _, shard := range file.folder.shards {
		switch path := shard.path; {
		case sameSpelling(strings.SplitN(shard.Path, separator, 2)[0]) == input.StateDir:
			return fmt.Errorf("%s: %s is where the record of the shards is kept", file.flag, inFolder(dir, input.StateDir))
		case inputs.has(path), inputs.has(input.PartialName(path)):
			return fmt.Errorf("%s: %w", file.flag, errIsInput(path))
		case outputs.has(path):
			return fmt.Errorf("%s: %s is another output too", file.flag, path)
		}
	}
	return f.refuseSharedShards(file)
}

// refuseSharedShards goes by real paths, as links can give two shards one name.
func (f *Files) refuseSharedShards(last *File) error {
	owners := map[string]*File{}
	for _, file := range f.folders {
		if file != last && sameSpelling(file.folder.realDir) == sameSpelling(last.folder.realDir) {
			return fmt.Errorf("%s and %s name the same directory", file.flag, last.flag)
		}
		for _, shard := range file.folder.shards {
			if other, isTaken := owners[sameSpelling(shard.realPath)]; isTaken {
				return fmt.Errorf("%s: %s is another shard of %s too", file.flag, shard.path, other.flag)
			}
			owners[sameSpelling(shard.realPath)] = file
		}
	}
	return nil
}
