//go:build !windows

package output

import "syscall"

var closedPipeErrors = []error{syscall.EPIPE}

const pipesHaveIDs = true
