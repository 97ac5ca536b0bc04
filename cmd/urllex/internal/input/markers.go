package input

// Programs that write datasets leave files of their own beside the data, and so does this one.

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// StateDir is where a folder of shards keeps its record and its lock. It is a directory
// because DuckDB's dir/* takes hidden files too.
const StateDir = ".urllex"

const partialSuffix = ".partial"

// PartialName returns the name under which a shard is written. It starts with a dot, so
// that Spark and the shell's * pass over it.
func PartialName(shard string) string {
	dir, name := filepath.Split(shard)
	return dir + "." + name + partialSuffix
}

// isMarker reports whether a file with this base name is about a dataset, and no part of it.
func isMarker(name string) bool {
	isPartial := strings.HasPrefix(name, ".") && strings.HasSuffix(name, partialSuffix)
	return isPartial || name == "_SUCCESS" || name == "_metadata" || name == "_common_metadata" || strings.HasSuffix(name, ".crc")
}

// isMarkerMember is isMarker for a path in an archive, where the Finder adds files too.
func isMarkerMember(inner string) bool {
	dir, name := path.Split(inner)
	isFromFinder := strings.HasPrefix(dir, "__MACOSX/") || name == ".DS_Store"
	return isFromFinder || isMarker(name) || slices.Contains(strings.Split(dir, "/"), StateDir)
}
