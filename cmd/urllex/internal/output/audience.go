package output

// A shard is no more readable than its input. To read that, a user must get through each
// directory above it, and then at the file. Directories that are above the shard too guard
// both alike, and do not count.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

type groupID int64

const noGroup groupID = -1

// audience says who may read a file, beside its owner. The zero audience is nobody.
type audience struct {
	// members is about the users in group, and others about the rest.
	members, others bool
	group           groupID
}

var everyone = audience{members: true, others: true}

// The permissions that take a user to a file's text, as the bits for others.
const mayRead, maySearch fs.FileMode = 0o4, 0o1

func audienceOf(path string, permission fs.FileMode) audience {
	if !hasPermissions {
		return everyone
	}
	info, err := os.Stat(path)
	if err != nil {
		return audience{}
	}
	if common, exists := accessList(path); exists {
		return audience{members: common&permission != 0, others: common&permission != 0}
	}
	return audience{members: info.Mode()&(permission<<3) != 0, others: info.Mode()&permission != 0, group: groupOf(info)}
}

// within returns those who are in both audiences, or fewer if one group cannot describe them.
func (a audience) within(b audience) audience {
	switch {
	case a.members == a.others:
		a.group = b.group
	case b.members != b.others && a.group != b.group:
		return audience{}
	}
	return audience{members: a.members && b.members, others: a.others && b.others, group: a.group}
}

// mode returns the most that a file of a certain group may permit.
func (a audience) mode(group groupID) fs.FileMode {
	if group != a.group && a.members != a.others {
		return 0o600
	}
	mode := fs.FileMode(0o600)
	if a.members {
		mode |= 0o060
	}
	if a.others {
		mode |= 0o006
	}
	return mode
}

// modeFor is mode for a file that exists. With an access list, its group bits admit other users too.
func (a audience) modeFor(path string, info fs.FileInfo) fs.FileMode {
	if a.members != a.others {
		if _, exists := accessList(path); exists {
			return a.mode(noGroup)
		}
	}
	return a.mode(groupOf(info))
}

// excess returns the mode of a file, and those of its bits that let in more than the audience.
func (a audience) excess(path string) (mode, excess fs.FileMode) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, 0
	}
	return info.Mode().Perm(), info.Mode() & 0o066 &^ a.modeFor(path, info)
}

// create replaces a file by an empty one that only the audience could ever open. Its group
// is known only once it exists. If that is the wrong one, a chmod would be too late for
// whoever has opened it, so it is made again.
func (a audience) create(path string) (*os.File, error) {
	file, err := createAnew(path, a.mode(a.group))
	if err != nil || a.members == a.others {
		return file, err
	}
	if _, excess := a.excess(path); excess == 0 {
		return file, nil
	}
	_ = file.Close() // it is empty
	return createAnew(path, a.mode(noGroup))
}

func createAnew(path string, mode fs.FileMode) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := os.OpenFile(path, flags, mode)
	if !errors.Is(err, fs.ErrExist) {
		return file, err
	}
	if err := os.Remove(path); err != nil {
		return nil, err
	}
	return os.OpenFile(path, flags, mode)
}

// dirAudiences remembers who gets through to a directory, among those who get through to another.
type dirAudiences map[[2]string]audience

// of takes real paths.
func (known dirAudiences) of(dir, shardDir string) audience {
	parent := filepath.Dir(dir)
	if parent == dir || strings.HasPrefix(shardDir+separator, dir+separator) {
		return everyone
	}
	key := [2]string{dir, shardDir}
	if _, isKnown := known[key]; !isKnown {
		known[key] = audienceOf(dir, maySearch).within(known.of(parent, shardDir))
	}
	return known[key]
}
