package input

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

var errNoMatch = fmt.Errorf("nothing matches this pattern: %w", fs.ErrNotExist)

// ExpandWildcards does on Windows what its shells leave to the program. A name that
// matches nothing stays, so that opening it gives the error.
func ExpandWildcards(names []string) (expanded []string) {
	for _, name := range names {
		volume := filepath.VolumeName(name)
		var matches []string
		if isPattern(name) {
			matches, _ = filepath.Glob(volume + windowsPattern(name[len(volume):])) // the pattern is well formed
		}
		if matches == nil {
			matches = []string{name}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// isPattern passes over a volume such as \\?\C:. No file on Windows has these bytes in its name.
func isPattern(name string) bool {
	return runtime.GOOS == "windows" && strings.ContainsAny(name[len(filepath.VolumeName(name)):], "*?")
}

// windowsPattern writes a path so that only * and ? are special, and letter case does not matter beside them.
func windowsPattern(path string) string {
	if strings.HasSuffix(path, "*.*") { // which also means the names with no dot
		path = strings.TrimSuffix(path, ".*")
	}
	var pattern strings.Builder
	for part := range strings.SplitAfterSeq(filepath.FromSlash(path), separator) {
		hasWildcard := strings.ContainsAny(part, "*?[")
		for _, char := range part {
			if char == '[' || hasWildcard && unicode.ToLower(char) != unicode.ToUpper(char) {
				pattern.WriteString("[" + string(unicode.ToLower(char)) + string(unicode.ToUpper(char)) + "]")
			} else {
				pattern.WriteRune(char)
			}
		}
	}
	return pattern.String()
}
