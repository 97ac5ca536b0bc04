package output

// A folder holds one file, a shard, for each input. A shard is written under a hidden name,
// and gets its own only when it is complete. So whatever has its name need not be made again.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

type shards struct {
	dir string
	// byInput has the shard of each input's name.
	byInput  map[string]Shard
	hasBegun bool
}

// OpenFolder adds an output with a shard for each input. It writes nothing yet.
func (f *Files) OpenFolder(flag, dir string, plan []Shard) (*File, error) {
	folder := &File{files: f, flag: flag, shards: &shards{dir: dir, byInput: map[string]Shard{}}}
	for _, shard := range plan {
		folder.shards.byInput[shard.Input] = shard
	}
	f.folders = append(f.folders, folder)
	return folder, f.refuseShardClashes(folder, plan)
}

// Has reports whether the shard of an input exists.
func (file *File) Has(name string) bool {
	info, err := os.Stat(file.shards.pathOf(name))
	return err == nil && info.Mode().IsRegular()
}

func (s *shards) pathOf(name string) string { return inFolder(s.dir, s.byInput[name].Path) }

// inFolder does not clean the folder's path, for "link/../a" need not be "a".
func inFolder(dir, below string) string {
	if os.IsPathSeparator(dir[len(dir)-1]) {
		return dir + below
	}
	return dir + string(os.PathSeparator) + below
}

// hiddenName starts with a dot, so that Spark and the shell's * pass over it.
func hiddenName(path string) string {
	dir, name := filepath.Split(path)
	return dir + "." + name + ".partial"
}

func (file *File) beginShard(name string, isParquet bool) error {
	s := file.shards
	s.hasBegun = true
	path := s.pathOf(name)
	dir, _ := filepath.Split(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return named(dir, err)
	}
	// A job that was killed leaves one behind.
	if err := os.Remove(hiddenName(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return named(hiddenName(path), err)
	}
	opened, err := os.OpenFile(hiddenName(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return named(path, err)
	}
	file.stream = file.files.screen.newStream(opened, path)
	if !isParquet { // a name such as a.parquet.gz tells of its pages
		file.compressor = newCompressor(s.byInput[name].Compression)
	}
	return nil
}

func (file *File) commitShard() error {
	if err := file.finish(); err != nil {
		return err
	}
	stream := file.stream
	// Without Sync, a machine that loses power may keep the name, and lose the data.
	if err := errors.Join(stream.file.Sync(), stream.file.Close()); err != nil {
		return named(stream.name, err)
	}
	if err := os.Rename(hiddenName(stream.name), stream.name); err != nil {
		return named(stream.name, errors.Unwrap(err))
	}
	file.forgetShard()
	return nil
}

func (file *File) discardShard() error {
	stream := file.stream
	if stream == nil {
		return nil
	}
	file.forgetShard()
	_ = stream.file.Close() // its data is not wanted
	return named(stream.name, os.Remove(hiddenName(stream.name)))
}

func (file *File) forgetShard() {
	file.stream = nil
	file.compressor = nil
	file.ending = nil
}
