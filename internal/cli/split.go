package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urllex/urllex/internal/input"
)

// splitter writes the records of the input to one file or another, as they are.
type splitter struct {
	valid, invalid recordFile
	header         []byte // the one that was written
}

type recordFile struct {
	name     string
	out      io.Writer // nil if these records are not wanted
	file     *os.File
	unclosed bool // the last line has no line end yet
}

func (a *app) newSplitter(validName, invalidName string, inputs []string) (*splitter, error) {
	s := &splitter{valid: recordFile{name: validName}, invalid: recordFile{name: invalidName}}
	if validName == invalidName {
		return nil, errors.New("--valid and --invalid name the same file")
	}
	// Nothing is emptied until all is known to be in order.
	for _, f := range s.files() {
		if info, err := os.Stat(f.name); err == nil && a.isInput(info, inputs) || f.name != input.Stdin && slices.Contains(inputs, f.name) {
			return nil, fmt.Errorf("%s is an input, and would be overwritten", f.name)
		}
	}
	for _, name := range inputs {
		if _, err := stat(name, a.stdin); err != nil && len(inputs) == 1 {
			return nil, fileError(name, err)
		}
	}
	var opened []os.FileInfo
	for _, f := range s.files() {
		if f.name == input.Stdin {
			f.out = a.stdout
		} else if f.name != "" {
			info, err := f.open(a.screen)
			if err != nil {
				return nil, fileError(f.name, err)
			}
			if info.Mode().IsRegular() {
				opened = append(opened, info)
			}
		}
	}
	if len(opened) == 2 && os.SameFile(opened[0], opened[1]) {
		return nil, errors.New("--valid and --invalid name the same file")
	}
	for _, f := range s.files() {
		if err := f.empty(); err != nil {
			return nil, fileError(f.name, err)
		}
	}
	return s, nil
}

func (s *splitter) files() []*recordFile { return []*recordFile{&s.valid, &s.invalid} }

func (s *splitter) write(b *input.Batch, valid, invalid []byte) error {
	// Several files of one kind get one header.
	header := b.Header
	switch plain := bytes.TrimSpace(header); {
	case header == nil:
	case s.header == nil:
		s.header = plain
	case bytes.EqualFold(withoutQuotes(plain), withoutQuotes(s.header)):
		header = nil
	default:
		return fileError(b.File, errors.New("its header differs from the earlier files', so their rows cannot share --valid or --invalid"))
	}
	return errors.Join(s.valid.write(b.Last, header, valid), s.invalid.write(b.Last, header, invalid))
}

func withoutQuotes(row []byte) []byte { return bytes.ReplaceAll(row, []byte(`"`), nil) }

func (s *splitter) close() (err error) {
	for _, f := range s.files() {
		if f.file == nil {
			continue
		}
		if closeErr := f.file.Close(); closeErr != nil {
			err = fileError(f.name, closeErr)
		}
	}
	return err
}

func (f *recordFile) open(s *screen) (info os.FileInfo, err error) {
	if f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	f.out = s.writer(f.file, f.name)
	return f.file.Stat()
}

func (f *recordFile) empty() error {
	if f.file == nil {
		return nil
	}
	if info, err := f.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return f.file.Truncate(0)
}

// write adds a line end where a file stops without one, so that the next file's
// first record stays apart.
func (f *recordFile) write(endOfFile bool, pieces ...[]byte) error {
	for _, piece := range pieces {
		if f.out == nil || len(piece) == 0 {
			continue
		}
		if _, err := f.out.Write(piece); err != nil {
			return err
		}
		f.unclosed = piece[len(piece)-1] != '\n'
	}
	if endOfFile && f.unclosed {
		return f.write(false, []byte("\n"))
	}
	return nil
}

func (a *app) isInput(output os.FileInfo, inputs []string) bool {
	return output.Mode().IsRegular() && slices.ContainsFunc(inputs, func(name string) bool {
		info, err := stat(name, a.stdin)
		return err == nil && os.SameFile(info, output)
	})
}

// refuseLoop catches "urllex find log >> log", which would read its own output for ever.
func (a *app) refuseLoop(inputs []string) error {
	if info, err := a.screen.stdout.Stat(); err == nil && a.isInput(info, inputs) {
		return errors.New("standard output is also an input")
	}
	return nil
}
