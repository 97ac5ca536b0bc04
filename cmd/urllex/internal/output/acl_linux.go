package output

import (
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/sys/unix"
)

// accessList reports whether a file has a POSIX access list, and what all its entries permit,
// as the bits for others. The group bits of such a file are only a mask.
func accessList(path string) (common fs.FileMode, exists bool) {
	const headerSize, entrySize, permissionAt = 4, 8, 2
	var list [headerSize + 64*entrySize]byte
	size, err := unix.Getxattr(path, "system.posix_acl_access", list[:])
	if err != nil || size < headerSize {
		return 0, errors.Is(err, unix.ERANGE)
	}
	common = 0o7
	for entry := range slices.Chunk(list[headerSize:size], entrySize) {
		common &= fs.FileMode(entry[permissionAt])
	}
	return common, true
}
