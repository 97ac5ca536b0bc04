//go:build !linux

package output

import "io/fs"

// accessList finds none, as only on Linux does one change what the group bits mean.
func accessList(string) (common fs.FileMode, exists bool) { return 0, false }
