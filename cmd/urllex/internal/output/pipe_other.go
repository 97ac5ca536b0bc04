//go:build !windows

package output

import "syscall"

var errClosedPipe error = syscall.EPIPE
