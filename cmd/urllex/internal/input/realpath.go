package input

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const separator = string(os.PathSeparator)

// RealPath returns an absolute path with no links, of a file that need not exist.
func RealPath(path string) string {
	if runtime.GOOS == "windows" {
		path, _ = filepath.Abs(path) // with no working directory, nothing can be opened either
	} else if !filepath.IsAbs(path) {
		dir, _ := os.Getwd()          // likewise
		path = dir + separator + path // Abs would clean it, but "link/../a" need not be "a"
	}
	if existing, err := filepath.EvalSymlinks(path); err == nil {
		return existing
	}
	dir, name := filepath.Split(strings.TrimRight(path, separator))
	if name == "" {
		return path
	}
	return filepath.Join(RealPath(dir), name)
}
