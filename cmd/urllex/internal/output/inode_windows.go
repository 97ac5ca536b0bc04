package output

import (
	"io/fs"
	"os"
	"syscall"
	"time"
)

// hasPermissions is false, as a new file takes the access list of its folder.
const hasPermissions = false

// stampOf takes the time of creation for that of the last change, as Git for Windows does.
func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, err
	}
	attributes, isFile := info.Sys().(*syscall.Win32FileAttributeData)
	if !isFile || !info.Mode().IsRegular() {
		return stamp{}, errIrregular
	}
	return stamp{size: info.Size(), modified: info.ModTime(), changed: time.Unix(0, attributes.CreationTime.Nanoseconds())}, nil
}

func groupOf(fs.FileInfo) groupID { return noGroup }
