package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
)

// outputOptions holds the flags that say where records are written.
type outputOptions struct {
	outDir, invalid, dropped string
	resume                   bool
	summary                  summaryFormat
}

func (o *outputOptions) addOutDir(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.outDir, "out-dir", "", "write the records of each input to a file of its own, in this `directory`; --invalid DIR/ and --dropped DIR/ then do the same")
	cmd.Flags().BoolVar(&o.resume, "resume", false, "pass over the inputs whose file in --out-dir exists")
	cobra.CheckErr(cmd.MarkFlagDirname("out-dir"))
}

// isFolder reports whether the value of --invalid or --dropped names a directory of shards.
func (o *outputOptions) isFolder(name string) bool {
	return o.outDir != "" && name != "" && os.IsPathSeparator(name[len(name)-1])
}

// folders returns the directories that are written to.
func (o *outputOptions) folders() []string {
	return slices.DeleteFunc([]string{o.outDir, o.invalid, o.dropped}, func(name string) bool {
		return name == "" || name != o.outDir && !o.isFolder(name)
	})
}

// destinations are where a job's records go. Each is nil if those are not wanted.
type destinations struct {
	files                  *output.Files
	main, invalid, dropped *output.File
}

// openOutputs opens the files that the flags name. Unless there is an --out-dir, openMain opens
// the main one. Under --resume, it takes the inputs that are done out of the job.
func (a *app) openOutputs(j *job, o *options, openMain func() (*output.File, error)) (destinations, error) {
	d := destinations{files: j.outputs}
	if err := o.refuseOddOutputs(); err != nil {
		return d, err
	}
	err := d.openFiles(o, openMain)
	if err == nil && o.outDir != "" {
		err = d.openFolders(j, o)
	}
	if err != nil {
		return d, j.outputs.Close(err)
	}
	if o.resume {
		a.passOverDone(j, o, d.main)
	}
	return d, nil
}

func (o *options) refuseOddOutputs() error {
	for _, flag := range []string{"valid", "fail-fast", "count", "check"} {
		if o.isGiven("out-dir") && o.isGiven(flag) {
			return errors.New("--out-dir cannot go with --" + flag)
		}
	}
	switch {
	case o.isGiven("out-dir") && o.outDir == "":
		return errors.New("--out-dir is empty")
	case o.resume && o.outDir == "":
		return errors.New("--resume needs --out-dir")
	}
	for _, name := range []string{o.invalid, o.dropped} {
		switch info, err := os.Stat(name); {
		case o.isFolder(name):
		case name != "" && os.IsPathSeparator(name[len(name)-1]), err == nil && info.IsDir():
			return fmt.Errorf("%s is a directory, which takes records only beside --out-dir, and with a final /", name)
		case o.resume && err == nil && info.Mode().IsRegular() && info.Size() > 0:
			return fmt.Errorf("--resume would empty %s, and so lose the records of the inputs that are done; name a new file, or a directory with a final /", name)
		}
	}
	return nil
}

func (d *destinations) openFiles(o *options, openMain func() (*output.File, error)) (err error) {
	if o.outDir == "" {
		d.main, err = openMain()
	}
	if err == nil && !o.isFolder(o.invalid) {
		d.invalid, err = d.files.Open("--invalid", o.invalid)
	}
	if err == nil && !o.isFolder(o.dropped) {
		d.dropped, err = d.files.Open("--dropped", o.dropped)
	}
	return err
}

func (d *destinations) openFolders(j *job, o *options) error {
	plan, err := output.PlanShards(j.Opener, j.entries)
	if err != nil {
		return fmt.Errorf("--out-dir: %w", err)
	}
	d.main, err = d.files.OpenFolder("--out-dir", o.outDir, plan)
	if err == nil && o.isFolder(o.invalid) {
		d.invalid, err = d.files.OpenFolder("--invalid", o.invalid, plan)
	}
	if err == nil && o.isFolder(o.dropped) {
		d.dropped, err = d.files.OpenFolder("--dropped", o.dropped, plan)
	}
	return err
}

func (a *app) passOverDone(j *job, o *options, folder *output.File) {
	all := len(j.Names)
	j.Names = slices.DeleteFunc(j.Names, folder.Has)
	j.inputs.Resumed = all - len(j.Names)
	if j.inputs.Resumed > 0 && o.summary != summaryJSON {
		a.remark(fmt.Sprintf("inputs that are passed over, as their outputs exist: %d of %d", j.inputs.Resumed, all))
	}
}

func (j *job) openStdout() (*output.File, error) { return j.outputs.Open("standard output", "-") }

// openPlainStdout is for a job that users end with Ctrl-C, which needs no message.
func (j *job) openPlainStdout() (*output.File, error) { return j.outputs.Stdout(), nil }

func (d destinations) areUnused() bool { return d.main == nil && d.invalid == nil && d.dropped == nil }

// split returns the sink that copies text to each of them.
func (d destinations) split() *sink.Split {
	return &sink.Split{Files: d.files, Valid: d.main, Invalid: d.invalid, Dropped: d.dropped}
}

// sink returns the one that writes to all of them. It takes the sink of Parquet for the
// main output, and those of text for all.
func (d destinations) sink(main *rows.Sink, text ...sink.Sink) sink.Sink {
	// The main shard gets its name last, as that marks an input as done.
	s := &sink.Outputs{Files: []*output.File{d.invalid, d.dropped, d.main}, Text: text}
	main.To = d.main
	for _, each := range []*rows.Sink{{To: d.invalid, Side: rows.Invalid}, {To: d.dropped, Side: rows.Dropped}, main} {
		if each.To != nil {
			each.Files = d.files
			s.Parquet = append(s.Parquet, each)
		}
	}
	return s
}
