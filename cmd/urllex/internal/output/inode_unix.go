//go:build unix

package output

import (
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const hasPermissions = true

func stampOf(path string) (stamp, error) {
	var stat unix.Stat_t // unlike that of syscall, it has the same fields on all systems
	if err := unix.Stat(path, &stat); err != nil {
		return stamp{}, err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return stamp{}, errIrregular
	}
	return stamp{size: stat.Size, modified: time.Unix(stat.Mtim.Unix()), changed: time.Unix(stat.Ctim.Unix()), inode: stat.Ino}, nil
}

func groupOf(info fs.FileInfo) groupID { return groupID(info.Sys().(*syscall.Stat_t).Gid) }
