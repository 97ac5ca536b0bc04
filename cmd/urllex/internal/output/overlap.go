package output

// One job's folder may lie inside another's, so that both could write the same shard. Each
// takes its own lock before it looks at the other's, and so one of them at least is refused.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// overlappingFolders returns the real paths of the other folders that would hold some of the shards.
func (d *folder) overlappingFolders() (dirs []string) {
	isSeen := map[string]bool{}
	for _, s := range d.shards {
		for dir := filepath.Dir(s.realPath); !isSeen[dir]; dir = filepath.Dir(dir) {
			isSeen[dir] = true
			if sameSpelling(dir) != sameSpelling(d.realDir) && exists(filepath.Join(dir, input.StateDir)) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func (f *Files) refuseBusy(dirs []string) error {
	for _, dir := range dirs {
		isOurs := slices.ContainsFunc(f.folders, func(own *File) bool { return sameSpelling(own.folder.realDir) == sameSpelling(dir) })
		if !isOurs && isLocked(dir) {
			return named(dir, errLocked)
		}
	}
	return nil
}

// refuseOthersShards refuses to replace a shard of another input. If the folder's own record does not
// vouch for the shard as it is, the job of an overlapping folder may have made it.
func (d *folder) refuseOthersShards(overlapping []string) error {
	var doubtful []plannedShard
	for _, s := range d.shards {
		if s.oldStamp == "" {
			continue
		}
		if err := d.record.refuseOtherSource(s, s.Path); err != nil {
			return err
		}
		if d.record.entries[entryKey(s.Path)].shardStamp != s.oldStamp {
			doubtful = append(doubtful, s)
		}
	}
	for _, dir := range overlapping {
		if err := refuseShardsOf(dir, doubtful); err != nil {
			return err
		}
	}
	return nil
}

func refuseShardsOf(realDir string, shards []plannedShard) (err error) {
	var r *record
	prefix := inFolder(realDir, "")
	for _, s := range shards {
		below, isInside := strings.CutPrefix(s.realPath, prefix)
		if !isInside {
			continue
		}
		if r == nil {
			r, err = readRecord(realDir)
			if err != nil {
				return err
			}
		}
		if err := r.refuseOtherSource(s, below); err != nil {
			return err
		}
	}
	return nil
}

func (r *record) refuseOtherSource(s plannedShard, below string) error {
	e, isKnown := r.entries[entryKey(below)]
	if !isKnown || e.source.isNow(r.sourceOf(s.input), r.realDir) {
		return nil
	}
	other := filepath.FromSlash(e.source.String())
	if !filepath.IsAbs(other) {
		other = filepath.Join(r.realDir, other)
	}
	return fmt.Errorf("%s was made from another input, %s, and %s would replace it; remove it, or write to another directory",
		input.ShownName(s.path), input.ShownName(other), input.ShownName(s.Input))
}
