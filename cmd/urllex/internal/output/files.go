package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// Files is the files to which a job copies records. Their life has three stages.
// [Files.Open] opens each without changing it, and refuses a clash. [Files.Start]
// empties them, once an input has been accepted. [Files.Close] ends them.
type Files struct {
	screen *Screen
	opener *input.Opener
	// inputs names all that the job reads.
	inputs []string
	files  []*File
	// folders are the outputs that have a file for each input; see folder.go.
	folders  []*File
	stdout   *File
	realDirs realDirs

	// lock is held for each change. It is a channel so that a wait can time out.
	lock      chan struct{}
	isStarted bool
}

// NewFiles returns an empty set of outputs for a job that reads the named inputs.
// It refuses "urllex find log >> log", which would read its own output for ever.
func (s *Screen) NewFiles(opener *input.Opener, inputs []string) (*Files, error) {
	f := &Files{screen: s, opener: opener, inputs: inputs, realDirs: realDirs{}, lock: make(chan struct{}, 1)}
	if info, err := s.Stdout.file.Stat(); err == nil && f.isInput(info) {
		return nil, errors.New("standard output is also an input")
	}
	return f, nil
}

func (f *Files) isInput(output fs.FileInfo) bool {
	return canClash(output) && slices.ContainsFunc(f.inputs, func(name string) bool {
		info, err := f.opener.Stat(name)
		return err == nil && os.SameFile(info, output)
	})
}

// canClash is false for a terminal, a socket and the null device, which any
// number of readers and writers can share.
func canClash(info fs.FileInfo) bool {
	return info.Mode().IsRegular() || pipesHaveIDs && info.Mode()&fs.ModeNamedPipe != 0
}

// descriptorName matches the names of files that the shell has opened. It has
// already emptied them, unless they were to be appended to.
var descriptorName = regexp.MustCompile(`^/(dev/(stdout|stderr|fd/\d+)|proc/[^/]+/fd/\d+)$`)

// Open adds the output that a flag names, and returns nil if the name is empty.
// After an error, call [Files.Close].
func (f *Files) Open(flag, name string) (*File, error) {
	if name == "" {
		return nil, nil
	}
	compression, err := compressionFor(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	file := &File{files: f, flag: flag, stream: f.screen.Stdout, compressor: newCompressor(compression)}
	if name != "-" {
		if err := f.open(file, name); err != nil {
			return nil, err
		}
	}
	f.files = append(f.files, file)
	info, err := file.stream.file.Stat()
	if err != nil {
		return nil, named(name, err)
	}
	file.info = info
	return file, f.refuseClash(file, name)
}

// Stdout returns standard output. Unlike one from [Files.Open], it gets no message if the job ends early.
func (f *Files) Stdout() *File {
	f.stdout = &File{files: f, flag: "standard output", stream: f.screen.Stdout}
	return f.stdout
}

func (f *Files) open(file *File, name string) error {
	isDescriptor := descriptorName.MatchString(filepath.Clean(name))
	info, statErr := os.Stat(name)
	switch {
	case statErr == nil && f.isInput(info):
		return errIsInput(name) // opening a pipe that nobody reads yet would wait for ever
	case statErr == nil && isDescriptor && strings.HasSuffix(name, "stderr"):
		file.stream = f.screen.Stderr
		return nil
	case statErr == nil && isDescriptor && f.screen.Stdout.is(info):
		return nil
	case statErr == nil && isDescriptor && f.screen.Stderr.is(info):
		file.stream = f.screen.Stderr
		return nil
	}
	flags := os.O_WRONLY | os.O_CREATE
	if isDescriptor {
		flags = os.O_WRONLY | os.O_APPEND
	}
	opened, err := os.OpenFile(name, flags, 0o666)
	if err != nil {
		return named(name, err)
	}
	file.stream = f.screen.newStream(opened, name)
	file.isOurs = statErr != nil || info.Mode().IsRegular() && !isDescriptor
	if statErr != nil {
		file.created, _ = filepath.EvalSymlinks(name) // if this fails, the empty file stays
	}
	return nil
}

func errIsInput(name string) error {
	return fmt.Errorf("%s is an input, and would be overwritten", name)
}

// refuseClash compares files, not names. An output that did not exist has been
// created by now, so that it can be compared too.
func (f *Files) refuseClash(file *File, name string) error {
	if f.isInput(file.info) {
		return errIsInput(name)
	}
	for _, other := range f.files[:len(f.files)-1] {
		if other.stream == file.stream || canClash(file.info) && os.SameFile(other.info, file.info) {
			return fmt.Errorf("%s and %s name the same file", other.flag, file.flag)
		}
	}
	for _, standard := range []*Stream{f.screen.Stdout, f.screen.Stderr} {
		if file.isOurs && standard.is(file.info) {
			return fmt.Errorf("%s and %s are the same file", file.flag, standard.name)
		}
	}
	return nil
}

// UseStdout reports whether records go to standard output.
func (f *Files) UseStdout() bool {
	return slices.ContainsFunc(f.files, func(file *File) bool { return file.stream == f.screen.Stdout })
}

// Start empties the files, unless it has done so before.
func (f *Files) Start() error {
	f.lock <- struct{}{}
	defer func() { <-f.lock }()
	if f.isStarted {
		return nil
	}
	f.isStarted = true
	for _, file := range f.files {
		if err := file.dropUnfinished(); err != nil {
			return err
		}
	}
	return nil
}

// Close closes the files. It returns the error that ended the job, if any, and
// adds to it that they are incomplete.
func (f *Files) Close(cause error) error {
	f.lock <- struct{}{}
	defer func() { <-f.lock }()
	return f.close(cause)
}

func (f *Files) close(cause error) error {
	var errs []error
	var names []string
	if f.stdout != nil && cause == nil {
		cause = f.stdout.finish()
	}
	for _, file := range f.files {
		if cause == nil && f.isStarted {
			cause = file.finish()
		}
	}
	for _, file := range slices.Backward(f.folders) { // a later one may lie in a directory that an earlier one made
		errs = append(errs, file.discardShard(), file.folder.close(cause == nil))
	}
	for _, file := range f.folders {
		if cause != nil && file.hasBegun {
			names = append(names, file.folder.dir)
		}
	}
	for _, file := range f.files {
		if cause != nil && f.isStarted {
			_ = file.flush() // the cause may well be that this file takes no more
			errs = append(errs, file.dropUnfinished())
			names = append(names, file.stream.name)
		}
		if file.stream != f.screen.Stdout && file.stream != f.screen.Stderr {
			errs = append(errs, named(file.stream.name, file.stream.file.Close()))
		}
	}
	for _, file := range f.files { // Windows removes no file that is open under another flag
		if !f.isStarted && file.created != "" {
			errs = append(errs, os.Remove(file.created))
		}
	}
	if len(names) > 0 && (!IsClosedPipe(cause) || len(names) > 1) {
		cause = incomplete(cause, names)
	}
	f.files = nil
	f.folders = nil
	return errors.Join(cause, errors.Join(errs...))
}

// incomplete does not wrap the cause, as even a closed pipe now needs a message.
func incomplete(cause error, names []string) error {
	verb := "is"
	if len(names) > 1 {
		verb = "are"
	}
	return fmt.Errorf("%s; %s %s incomplete", cause.Error(), strings.Join(names, " and "), verb)
}
