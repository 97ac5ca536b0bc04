package output

// A shard is written under a hidden name, and gets its own only when it is complete.

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// errTakenOver is for what no lock prevents, such as two folders with links to one directory.
var errTakenOver = errors.New("something else has replaced or removed this shard while it was written")

func (file *File) beginShard(name string, c *input.Container) error {
	d := file.folder
	if d.record.log == nil {
		if err := d.claim(); err != nil {
			return err
		}
	}
	s := d.byInput[name]
	dir, _ := filepath.Split(s.path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return named(dir, err)
	}
	partial, err := s.readers.create(input.PartialName(s.path))
	if err != nil {
		return named(s.path, err)
	}
	d.inHand = s
	file.size, file.whole = 0, 0
	file.stream = file.files.screen.newStream(partial, s.path)
	if c == nil { // a container is compressed inside, whatever its name says
		file.compressor = newCompressor(s.Compression)
	}
	file.info, err = partial.Stat()
	return named(s.path, err)
}

func (file *File) commitShard() error {
	if err := file.finish(); err != nil {
		return err
	}
	d, partial := file.folder, file.stream.file
	s := d.inHand
	// Without Sync, a machine that loses power may keep the name, and lose the data.
	if err := partial.Sync(); err != nil {
		return named(s.path, err)
	}
	if !hasName(file.info, partial.Name()) {
		return named(s.path, errTakenOver)
	}
	if err := partial.Close(); err != nil {
		return named(s.path, err)
	}
	if err := os.Rename(partial.Name(), s.path); err != nil {
		return named(s.path, errors.Unwrap(err))
	}
	file.forgetShard()
	written, err := stampOf(s.path)
	if err != nil {
		return named(s.path, err)
	}
	if written.size != file.size {
		return named(s.path, errTakenOver)
	}
	claimed := d.record.entries[entryKey(s.Path)]
	return d.record.add(entry{
		path: claimed.path, source: claimed.source, command: d.command, job: d.job,
		inputStamp: s.inputStamp.String(), shardStamp: written.String(),
	})
}

func (file *File) discardShard() error {
	stream := file.stream
	if stream == nil {
		return nil
	}
	file.forgetShard()
	isOurs := hasName(file.info, stream.file.Name())
	_ = stream.file.Close() // its data is not wanted
	if !isOurs {
		return nil
	}
	return named(stream.name, os.Remove(stream.file.Name()))
}

func (file *File) forgetShard() {
	file.stream = nil
	file.compressor = nil
	file.ending = nil
}
