package output

// The system holds a folder's lock for the process, and so lets go of it however that ends.
// The file that a killed job leaves means nothing.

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

var errLocked = errors.New("another job is writing to this directory")

// The files of the state directory are hidden too, as Spark's dir/* looks into it.
var (
	lockName   = filepath.Join(input.StateDir, ".lock")
	recordName = filepath.Join(input.StateDir, ".record")
)

type folderLock struct {
	file *os.File
	// created holds the directories that were made for it, the outermost first.
	created []string
}

// lockFolder creates the folder if it must, and does not wait.
func lockFolder(dir string) (*folderLock, error) {
	const attempts = 10
	l := &folderLock{}
	var err error
	for range attempts { // a job that ends removes the file, and maybe the folder
		err = l.take(dir)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err != nil {
		l.removeEmptyDirs()
		return nil, err
	}
	return l, nil
}

func (l *folderLock) take(dir string) error {
	if err := l.makeDir(inFolder(dir, input.StateDir)); err != nil {
		return err
	}
	path := inFolder(dir, lockName)
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	err = tryLock(file, exclusiveLock)
	if err != nil && !errors.Is(err, errLocked) {
		releaseLock(file)
		return fmt.Errorf("its file system cannot lock it against other jobs: %w", err)
	}
	if err == nil && !isAt(file, path) {
		err = fs.ErrNotExist
	}
	if err != nil {
		_ = file.Close() // it is empty
		return err
	}
	l.file = file
	return nil
}

func isAt(file *os.File, path string) bool {
	info, err := file.Stat()
	return err == nil && hasName(info, path)
}

func hasName(file fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(file, other)
}

// makeDir is os.MkdirAll, but notes what it creates.
func (l *folderLock) makeDir(dir string) error {
	err := os.Mkdir(dir, 0o777)
	parent, name := filepath.Split(strings.TrimRight(filepath.FromSlash(dir), separator))
	if errors.Is(err, fs.ErrNotExist) && parent != "" && name != "" {
		if err := l.makeDir(parent); err != nil {
			return err
		}
		err = os.Mkdir(dir, 0o777)
	}
	if err == nil {
		l.created = append(l.created, dir)
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// release also removes the directories that it made, unless they are now in use.
func (l *folderLock) release() {
	releaseLock(l.file)
	l.removeEmptyDirs()
}

func (l *folderLock) removeEmptyDirs() {
	for _, dir := range slices.Backward(l.created) {
		_ = os.Remove(dir) // this fails if it holds anything
	}
}

// isLocked reports whether a job is writing to a folder.
func isLocked(dir string) bool {
	file, err := os.Open(inFolder(dir, lockName))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it is only read
	return errors.Is(tryLock(file, sharedLock), errLocked)
}
