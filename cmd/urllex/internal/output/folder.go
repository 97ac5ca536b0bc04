package output

// A folder holds one file, a shard, for each input. This file settles what a job may keep
// and replace there; shards.go writes the shards.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

const separator = string(os.PathSeparator)

// Job says what makes the shards of a folder.
type Job struct {
	Command string
	// Digest is of the flags that shape a shard, and of the lists that they name. It may
	// derive from a secret, such as a hash key, so it is stored only with a salt.
	Digest [32]byte
}

type folder struct {
	dir, realDir string
	shards       []plannedShard
	byInput      map[string]*plannedShard
	// command and job are as the record writes them.
	command, job string
	lock         *folderLock
	record       *record
	inHand       *plannedShard
}

// plannedShard is a shard, and what was known of it before any input was read.
type plannedShard struct {
	Shard
	path, realPath string
	input          location
	inputStamp     stamp
	// oldStamp is empty if there is no shard yet.
	oldStamp string
	readers  audience
}

// OpenFolder adds an output with a shard for each input, and locks it against other jobs. It must
// come after [Files.Open], and before any input is read. After an error, call [Files.Close].
func (f *Files) OpenFolder(flag, dir string, plan []Shard, job Job) (*File, error) {
	d := f.newFolder(dir, plan)
	file := &File{files: f, flag: flag, folder: d}
	f.folders = append(f.folders, file)
	if err := f.refuseShardClashes(file); err != nil {
		return nil, err
	}
	if err := f.takeFolder(d, flag, job); err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return file, nil
}

func (f *Files) newFolder(dir string, plan []Shard) *folder {
	d := &folder{dir: dir, realDir: input.RealPath(dir), shards: make([]plannedShard, len(plan)), byInput: map[string]*plannedShard{}}
	for i, shard := range plan {
		path := inFolder(dir, shard.Path)
		d.shards[i] = plannedShard{Shard: shard, path: path, realPath: f.realDirs.parentResolved(path)}
		d.byInput[shard.Input] = &d.shards[i]
	}
	return d
}

// inFolder does not clean the folder's path, for "link/../a" need not be "a".
func inFolder(dir, below string) string {
	if os.IsPathSeparator(dir[len(dir)-1]) {
		return dir + below
	}
	return dir + separator + below
}

func (f *Files) takeFolder(d *folder, flag string, job Job) (err error) {
	d.lock, err = lockFolder(d.dir)
	if err != nil {
		return named(d.dir, err)
	}
	overlapping := d.overlappingFolders()
	if err := f.refuseBusy(overlapping); err != nil {
		return err
	}
	d.record, err = readRecord(d.realDir)
	if err != nil {
		return err
	}
	// The flag counts, as one job writes other records to each of its folders.
	d.command, d.job = job.Command, d.record.digest(job.Command+"\x00"+flag+"\x00"+string(job.Digest[:]))
	f.survey(d)
	return d.refuseOthersShards(overlapping)
}

// survey stamps the inputs before they are read, so that any later change shows.
func (f *Files) survey(d *folder) {
	dirs := dirAudiences{}
	var wait time.Duration
	for i := range d.shards {
		s := &d.shards[i]
		s.input = f.locate(s.Input)
		s.inputStamp, _ = stampOf(s.input.target) // an input with none is never done
		old, _ := stampOf(s.path)
		s.oldStamp = old.String()
		s.readers = audienceOf(s.input.target, mayRead).within(dirs.of(filepath.Dir(s.input.target), filepath.Dir(s.realPath)))
		wait = max(wait, s.inputStamp.untilSettled(time.Now()))
	}
	time.Sleep(wait)
}

// IsDone reports whether the shard of an input is as this job would write it: the input, the
// job and the shard are unchanged, and the input has not become more private than the shard.
func (file *File) IsDone(name string) bool {
	d := file.folder
	s := d.byInput[name]
	e := d.record.entries[entryKey(s.Path)]
	if e.job != d.job || e.shardStamp != s.oldStamp || e.inputStamp == "" || e.inputStamp != s.inputStamp.String() {
		return false
	}
	if _, excess := s.readers.excess(s.path); excess != 0 {
		return false
	}
	_ = os.Remove(input.PartialName(s.path)) // another job may have been killed while it wrote one
	return true
}

// OthersShards returns the shards in a folder that another job has made, and that this one has no input for.
func (file *File) OthersShards() (paths []string) {
	d := file.folder
	isPlanned := map[string]bool{}
	for _, s := range d.shards {
		isPlanned[entryKey(s.Path)] = true
	}
	for key, e := range d.record.entries {
		if path := inFolder(d.dir, filepath.FromSlash(e.path)); !isPlanned[key] && e.job != d.job && exists(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// claim puts the planned shards in the record, and drops those that are gone.
func (d *folder) claim() error {
	entries := make(map[string]entry, len(d.shards))
	readers := everyone
	if exists(d.record.path()) {
		readers = audienceOf(d.record.path(), mayRead)
	}
	dirs := dirAudiences{}
	for _, s := range d.shards {
		var e entry
		if s.oldStamp != "" {
			e = d.record.entries[entryKey(s.Path)]
			e.nextJob = d.job
			if mode, excess := s.readers.excess(s.path); excess != 0 && exists(s.input.target) {
				_ = os.Chmod(s.path, mode&^excess) // it may be another user's, and is to be replaced anyway
			}
		}
		e.path, e.source = filepath.ToSlash(s.Path), d.record.sourceOf(s.input)
		entries[entryKey(e.path)] = e
		readers = readers.within(s.readers).within(dirs.of(filepath.Dir(s.input.file), d.realDir))
	}
	for key, e := range d.record.entries {
		if _, isPlanned := entries[key]; isPlanned {
			continue
		}
		path := inFolder(d.dir, filepath.FromSlash(e.path))
		_ = os.Remove(input.PartialName(path)) // a job that was killed may have left one
		if exists(path) {
			entries[key] = e
		}
	}
	d.record.entries = entries
	return d.record.rewrite(readers)
}

// refuseLeftovers catches the shards of another job that this one has failed to replace, now or
// in an earlier run. They are not removed, as each may be all that is left of its input.
func (d *folder) refuseLeftovers() error {
	isAnothers := func(s plannedShard) bool { return s.oldStamp != "" && d.record.entries[entryKey(s.Path)].job != d.job }
	if d.record.log == nil && len(d.record.entries) > 0 && slices.ContainsFunc(d.shards, isAnothers) { // no input could be opened
		if err := d.claim(); err != nil {
			return err
		}
	}
	var paths []string
	for _, e := range d.record.entries {
		if e.nextJob != d.job || e.job == d.job {
			continue
		}
		if path := inFolder(d.dir, filepath.FromSlash(e.path)); exists(path) {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return nil
	}
	return fmt.Errorf("shards that another job made are still in place, as this one could not read their inputs: %d, the first is %s; mend the inputs, or remove these shards",
		len(paths), input.ShownName(slices.Min(paths)))
}

// close lets the next job in. isFinished is set if this one has tried all its inputs.
func (d *folder) close(isFinished bool) error {
	if d.lock == nil {
		return nil
	}
	defer d.lock.release()
	var leftovers error
	if isFinished && d.job != "" {
		leftovers = d.refuseLeftovers()
	}
	return errors.Join(leftovers, d.record.close())
}
