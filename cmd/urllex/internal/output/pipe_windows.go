package output

import "golang.org/x/sys/windows"

var closedPipeErrors = []error{windows.ERROR_NO_DATA, windows.ERROR_BROKEN_PIPE, windows.ERROR_PIPE_NOT_CONNECTED}

// pipesHaveIDs is false, as os.SameFile takes any two pipes for one.
const pipesHaveIDs = false
