package input

import (
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// ExpandWildcards does on Windows what its shells leave to the program. A name that
// matches nothing stays, so that opening it gives the error.
func ExpandWildcards(names []string) (expanded []string) {
	if runtime.GOOS != "windows" {
		return names
	}
	for _, name := range names {
		volume := filepath.VolumeName(name) // which may be \\?\C:
		var matches []string
		if strings.ContainsAny(name[len(volume):], "*?") {
			matches, _ = filepath.Glob(volume + windowsPattern(name[len(volume):])) // the pattern is well formed
		}
		if matches == nil {
			matches = []string{name}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// windowsPattern writes a path so that only * and ? are special, and letter case does not matter beside them.
func windowsPattern(path string) string {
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
