package sink

// A container says at once what it holds. So a job that writes its rows looks at all inputs
// first, and refuses those that cannot share an output before anything is written.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// LookAhead comes before the job runs. An input for which open returns nil is left for the job to report.
func (s *Records) LookAhead(entries []input.Entry, open func(name string) *format.Input) error {
	if !slices.ContainsFunc(entries, func(e input.Entry) bool { return e.Container != nil }) {
		return nil
	}
	lost := make([][]string, len(s.Outputs))
	for i, o := range s.Outputs {
		lost[i] = lostPartitions(entries, o.File.IsFolder())
	}
	for _, entry := range entries {
		in := open(entry.Name)
		if in == nil {
			continue
		}
		var err error
		for i := 0; err == nil && i < len(s.Outputs); i++ {
			err = s.Outputs[i].lookAt(in, lost[i])
		}
		in.File.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *Output) lookAt(in *format.Input, lostPartitions []string) error {
	if err := o.File.Accepts(in.Name, in.Container); err != nil || in.Container == nil {
		return err
	}
	for _, partition := range partitionsOf(in.Name) {
		key, _, _ := strings.Cut(partition, "=")
		if slices.Contains(lostPartitions, key) && !slices.Contains(in.Head.Columns, key) {
			return aboutInput(in.Name, fmt.Errorf("the column %q is only in the name of its folder, a hive partition, and would be lost; "+
				"give -r and --out-dir with the folder above the partitions", key))
		}
	}
	writer := o.next
	switch {
	case o.File.IsFolder():
		writer = in.Writing.NewWriter(nowhere{}, &o.Contents)
	case writer == nil:
		writer = in.Writing.NewWriter(o.File, &o.Contents)
		o.next = writer
	}
	return aboutInput(in.Name, writer.Admit(in))
}

// nowhere is the [format.Output] of a writer that is only asked whether it would admit an input.
type nowhere struct{}

func (nowhere) WriteRecords([]byte, int) error { return nil }
func (nowhere) EndWith(func() []byte)          {}

// partitionsOf returns the folders of a path that are named as hive partitions, KEY=VALUE.
func partitionsOf(path string) []string {
	folders := strings.Split(filepath.ToSlash(filepath.Dir(path)), "/")
	return slices.DeleteFunc(folders, func(folder string) bool { return strings.IndexByte(folder, '=') < 1 })
}

// lostPartitions returns the keys whose values an output would not show. A partition that the
// user has named, and that all containers lie in, is no loss.
func lostPartitions(entries []input.Entry, keepsFolders bool) (keys []string) {
	containers, counts := 0, map[string]int{}
	for _, entry := range entries {
		if entry.Container == nil {
			continue
		}
		containers++
		all, below := partitionsOf(entry.Name), partitionsOf(entry.Below)
		named := all[:max(len(all)-len(below), 0)]
		for _, partition := range slices.Compact(slices.Sorted(slices.Values(named))) {
			counts[partition]++
		}
		for i := 0; i < len(below) && !keepsFolders; i++ {
			counts[below[i]] = -len(entries) // so that it never reaches all
		}
	}
	for partition, count := range counts {
		if key, _, _ := strings.Cut(partition, "="); count != containers && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
