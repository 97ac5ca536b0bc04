package output

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

const sharedLock, exclusiveLock = 0, windows.LOCKFILE_EXCLUSIVE_LOCK

func tryLock(file *os.File, kind uint32) error {
	err := windows.LockFileEx(windows.Handle(file.Fd()), kind|windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, new(windows.Overlapped))
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return errLocked
	}
	return err
}

// releaseLock closes the file first, as Windows removes none that any job has open.
func releaseLock(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name()) // one that stays means nothing
}
