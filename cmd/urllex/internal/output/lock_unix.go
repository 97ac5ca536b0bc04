//go:build unix

package output

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const sharedLock, exclusiveLock = unix.LOCK_SH, unix.LOCK_EX

func tryLock(file *os.File, kind int) error {
	err := unix.Flock(int(file.Fd()), kind|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return errLocked
	}
	return err
}

// releaseLock removes the file first, or it could remove one that the next job has locked.
func releaseLock(file *os.File) {
	_ = os.Remove(file.Name()) // one that stays means nothing
	_ = file.Close()
}
