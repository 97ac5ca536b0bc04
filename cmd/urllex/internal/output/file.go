package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// File is one of [Files]: a file, a standard stream, or a folder of shards.
type File struct {
	files *Files
	flag  string
	// folder is set for a folder of shards. All below it is then about the shard in hand.
	folder *folder

	stream *Stream
	info   fs.FileInfo
	// isOurs is set for a regular file that was named, which may be truncated.
	isOurs bool
	// created is the path of the file, if it did not exist.
	created string
	// size is how much was written, and whole how much of that is whole records.
	size, whole int64

	compressor *compressor // nil if the text is written as it is
	// hasText and container say which kinds of input have been accepted.
	hasText   bool
	container *input.Container
	hasBegun  bool
	ending    func() []byte
}

// IsFolder reports whether each input starts a file of its own. A nil File is none.
func (file *File) IsFolder() bool { return file != nil && file.folder != nil }

// Accepts refuses an input that the file cannot hold beside those that it has accepted
// before. So a job can look at all its inputs before it writes. The container is nil for text.
func (file *File) Accepts(name string, c *input.Container) error {
	file.files.lock <- struct{}{}
	defer func() { <-file.files.lock }()
	return file.accept(name, c)
}

func (file *File) accept(name string, c *input.Container) error {
	if file.IsFolder() {
		return nil
	}
	if err := file.refuseContent(c); err != nil {
		return fmt.Errorf("%s: %w", input.ShownName(name), err)
	}
	file.hasText, file.container = c == nil, c
	return nil
}

func (file *File) refuseContent(c *input.Container) error {
	name := file.stream.name
	switch byName, only := input.ContainerNamed(name), cmp.Or(file.container, c); {
	case c != nil && file.hasText, file.container != nil && c != file.container:
		other := "text"
		if c != nil && c != only {
			other = c.Name
		}
		return fmt.Errorf("%s and %s cannot share %s, but --out-dir keeps each in its form%s", other, only.Name, name, includeAdvice(only))
	case c == nil && byName != nil:
		return errors.New("this is text, whose records are written as text, and so not to " + name + includeAdvice(byName))
	case c != nil && file.stream.isTerminal:
		return fmt.Errorf("its rows are written as %s, and so not to a terminal; redirect %s, or give --out-dir", c.Name, file.flag)
	case c != nil && file.compressor != nil:
		return fmt.Errorf("its rows are written as %s, which is compressed inside, and so not to %s", c.Name, name)
	}
	return nil
}

func includeAdvice(c *input.Container) string {
	return "; under -r, --include '*" + c.Extension + "' leaves the other files out"
}

// Begin must come before the records of each input. It refuses what [File.Accepts] does.
// It reports whether a new file starts here, as one does for the first input and for each shard.
func (file *File) Begin(name string, c *input.Container) (isNew bool, err error) {
	file.files.lock <- struct{}{}
	defer func() { <-file.files.lock }()
	if err := file.accept(name, c); err != nil {
		return false, err
	}
	isNew = file.IsFolder() || !file.hasBegun
	file.hasBegun = true
	if file.IsFolder() {
		err = file.beginShard(name, c)
	}
	return isNew, err
}

// End must follow the records of each input that has begun. It reports whether those
// are discarded, as the shard of an input that is not complete is.
func (file *File) End(isComplete bool) (isDiscarded bool, err error) {
	file.files.lock <- struct{}{}
	defer func() { <-file.files.lock }()
	switch {
	case !file.IsFolder():
		return false, nil
	case isComplete:
		return false, file.commitShard()
	}
	return true, file.discardShard()
}

// EndWith sets what is written last, unless the file is left incomplete.
func (file *File) EndWith(ending func() []byte) { file.ending = ending }

// Write is [File.WriteRecords] for whole records.
func (file *File) Write(records []byte) (int, error) {
	return len(records), file.WriteRecords(records, 0)
}

// WriteRecords writes records, of which the last unfinished bytes are not yet a
// whole one. A nil File drops them.
func (file *File) WriteRecords(records []byte, unfinished int) error {
	if file == nil || len(records) == 0 {
		return nil
	}
	file.files.lock <- struct{}{}
	defer func() { <-file.files.lock }()
	if file.compressor != nil {
		return file.compressor.write(file, records, unfinished)
	}
	return file.store(records, unfinished)
}

func (file *File) store(data []byte, unfinished int) error {
	if _, err := file.stream.Write(data); err != nil {
		return err
	}
	file.size += int64(len(data))
	if unfinished < len(data) {
		file.whole = file.size - int64(unfinished)
	}
	return nil
}

func (file *File) flush() error {
	if file.compressor == nil {
		return nil
	}
	return file.compressor.flush(file)
}

// finish makes a file complete.
func (file *File) finish() error {
	if file.ending != nil {
		return file.store(file.ending(), 0)
	}
	return file.flush()
}

// dropUnfinished cuts the file back to the whole records that this job wrote.
func (file *File) dropUnfinished() error {
	if !file.isOurs {
		return nil
	}
	return named(file.stream.name, file.stream.file.Truncate(file.whole))
}
