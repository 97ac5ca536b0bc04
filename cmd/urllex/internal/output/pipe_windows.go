package output

import "golang.org/x/sys/windows"

var errClosedPipe error = windows.ERROR_NO_DATA
