package input

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// FileError puts a file's name before an error in reading it.
func FileError(name string, err error) error {
	if strings.Contains(name, "://") && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is a URL, not a file; for one URL use urllex explain", name)
	}
	return fmt.Errorf("%s: %w", ShownName(name), WithoutPath(err))
}
