package cli

// Where a job's records go.

import (
	"fmt"
	"os"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

// mainOutput says where the main output goes if there is no --out-dir, and what it holds.
type mainOutput struct {
	// open returns nil if those records are not wanted.
	open     func() (*output.File, error)
	contents format.Contents
}

func (j *job) openStdout() (*output.File, error) { return j.files.Open("standard output", "-") }

// openPlainStdout is for a job that users end with Ctrl-C, which needs no message.
func (j *job) openPlainStdout() (*output.File, error) { return j.files.Stdout(), nil }

func openNothing() (*output.File, error) { return nil, nil }

// openOutputs opens the files that the flags name, and gives the job its sink of records.
// Under --resume, it takes the inputs that are done out of the job.
func (j *job) openOutputs(main mainOutput) error {
	if err := j.refuseOddOutputs(); err != nil {
		return err
	}
	outputs, err := j.openEach(main)
	if err != nil {
		return j.files.Close(err)
	}
	if len(outputs) == 0 {
		return nil
	}
	j.records = &sink.Records{Files: j.files, Outputs: outputs, Note: j.note}
	j.noteOthersShards()
	if j.Resume {
		j.passOverDone()
	}
	if err := j.records.LookAhead(j.entries, j.openAhead); err != nil {
		return j.files.Close(err)
	}
	return nil
}

func (j *job) refuseOddOutputs() error {
	for _, name := range []string{j.Invalid, j.Dropped} {
		switch info, err := os.Stat(name); {
		case j.IsFolder(name):
		case name != "" && os.IsPathSeparator(name[len(name)-1]), err == nil && info.IsDir():
			return fmt.Errorf("%s is a directory, which takes records only beside --out-dir, and with a final /", name)
		case j.Resume && err == nil && info.Mode().IsRegular() && info.Size() > 0:
			return fmt.Errorf("--resume would empty %s, and so lose the records of the inputs that are done; name a new file, or a directory with a final /", name)
		}
	}
	return nil
}

// openEach opens the single files first, as a folder is checked against them. The main output ends last.
func (j *job) openEach(main mainOutput) (outputs []*sink.Output, err error) {
	main.contents.Fate = record.ToMain
	flags := []string{"--invalid", "--dropped", "--out-dir"}
	names := []string{j.Invalid, j.Dropped, j.OutDir}
	outputs = []*sink.Output{
		{Contents: format.Contents{Fate: record.ToInvalid, DropsRecords: true}},
		{Contents: format.Contents{Fate: record.ToDropped, DropsRecords: true}},
		{Contents: main.contents},
	}
	const mainIndex = 2
	if j.OutDir == "" {
		outputs[mainIndex].File, err = main.open()
	}
	for i := 0; i < mainIndex && err == nil; i++ {
		if !j.IsFolder(names[i]) {
			outputs[i].File, err = j.files.Open(flags[i], names[i])
		}
	}
	if err != nil {
		return nil, err
	}
	if j.OutDir != "" {
		shards, err := output.PlanShards(j.Opener, j.entries)
		if err != nil {
			return nil, fmt.Errorf("--out-dir: %w", err)
		}
		for _, i := range []int{mainIndex, 0, 1} {
			if i == mainIndex || j.IsFolder(names[i]) {
				outputs[i].File, err = j.files.OpenFolder(flags[i], names[i], shards, output.Job{Command: string(j.Command), Digest: j.Digest})
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(outputs, func(o *sink.Output) bool { return o.File == nil }), nil
}

// noteOthersShards keeps a folder from passing for this job's work when only a part of it is.
func (j *job) noteOthersShards() {
	for _, o := range j.records.Outputs {
		if !o.File.IsFolder() {
			continue
		}
		if paths := o.File.OthersShards(); paths != nil {
			j.remark(fmt.Sprintf("shards that a different job made, of other inputs, stay as they are: %d, the first is %s", len(paths), input.ShownName(paths[0])))
		}
	}
}

func (j *job) passOverDone() {
	all := len(j.entries)
	j.entries = slices.DeleteFunc(slices.Clone(j.entries), func(entry input.Entry) bool {
		return !slices.ContainsFunc(j.records.Outputs, func(o *sink.Output) bool { return o.File.IsFolder() && !o.File.IsDone(entry.Name) })
	})
	j.unread.Resumed = all - len(j.entries)
	if j.unread.Resumed > 0 && j.Summary != plan.SummaryJSON {
		j.remark(fmt.Sprintf("inputs that are passed over, as their shards are up to date: %d of %d", j.unread.Resumed, all))
	}
}

// openAhead returns nil for a pipe, which can be read only once, and for an input that cannot be read.
func (j *job) openAhead(name string) *format.Input {
	if info, err := j.Opener.Stat(name); err != nil || !info.Mode().IsRegular() || name == input.Stdin {
		return nil
	}
	in, _ := format.Open(j.FormatOf(name), j.Opener, name) // the job reports the error in its turn
	j.Opener.BytesRead.Store(0)
	return in
}
