package output

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// File is one of [Files]: a file, a standard stream, or a folder of shards.
type File struct {
	files *Files
	flag  string
	// shards is set for a folder. All below it is then about the shard in hand.
	shards *shards

	stream *Stream
	info   fs.FileInfo
	// isOurs is set for a regular file that was named, which may be truncated.
	isOurs bool
	// created is the path of the file, if it did not exist.
	created string
	// size is how much was written, and whole how much of that is whole records.
	size, whole int64

	compressor *compressor // nil if the text is written as it is
	// hasText and hasParquet say which kinds of input have begun.
	hasText, hasParquet bool
	ending              func() []byte
}

// IsFolder reports whether each input starts a file of its own. A nil File is none.
func (file *File) IsFolder() bool { return file != nil && file.shards != nil }

// Begin must come before the records of each input. It refuses those that the file cannot hold.
func (file *File) Begin(name string, isParquet bool) error {
	file.files.lock <- struct{}{}
	defer func() { <-file.files.lock }()
	if file.IsFolder() {
		if err := file.beginShard(name, isParquet); err != nil {
			return err
		}
	}
	file.hasParquet = file.hasParquet || isParquet
	file.hasText = file.hasText || !isParquet
	if err := file.refuseContent(); err != nil {
		return fmt.Errorf("%s: %w", input.ShownName(name), err)
	}
	return nil
}

func (file *File) refuseContent() error {
	const onlyParquet = "; under -r, --include '*.parquet' leaves the other files out"
	switch name := file.stream.name; {
	case file.IsFolder():
	case file.hasText && file.hasParquet:
		return errors.New("text and Parquet cannot share " + name + ", but --out-dir keeps each in its form" + onlyParquet)
	case file.hasText && strings.EqualFold(filepath.Ext(name), ".parquet"):
		return errors.New("this is text, whose records are written as text, and so not to " + name + onlyParquet)
	case file.hasParquet && file.stream.isTerminal:
		return errors.New("its rows are written as Parquet, and so not to a terminal; redirect " + file.flag + ", or give --out-dir")
	case file.hasParquet && file.compressor != nil:
		return errors.New("its rows are written as Parquet, which is compressed inside, and so not to " + name)
	}
	return nil
}

// End must follow the records of each input that has begun.
func (file *File) End(isComplete bool) error {
	file.files.lock <- struct{}{}
	defer func() { <-file.files.lock }()
	switch {
	case !file.IsFolder():
		return nil
	case isComplete:
		return file.commitShard()
	}
	return file.discardShard()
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
