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

func (o *outputOptions) addOutDir(cmd *cobra.Command, what string) {
	cmd.Flags().StringVar(&o.outDir, "out-dir", "", "write "+what+" of each input to a file of its own, in this `directory`")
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

// openOutputs opens them. Unless there is an --out-dir, openMain opens the main one. Under
// --resume, it takes the inputs that are done out of the job.
func (a *app) openOutputs(j *job, o *options, openMain func() (*output.File, error)) (d destinations, err error) {
	d.files = j.outputs
	switch {
	case o.isGiven("out-dir") && o.outDir == "":
		err = errors.New("--out-dir is empty")
	case o.resume && o.outDir == "":
		err = errors.New("--resume needs --out-dir")
	case o.outDir == "":
		d.main, err = openMain()
	}
	sides := []side{{"--invalid", o.invalid, &d.invalid}, {"--dropped", o.dropped, &d.dropped}}
	for _, s := range sides {
		if err == nil && !o.isFolder(s.name) {
			*s.file, err = o.openSide(j.outputs, s)
		}
	}
	if err == nil && o.outDir != "" {
		err = o.openFolders(j, append(sides, side{"--out-dir", o.outDir, &d.main}))
	}
	if err != nil {
		return d, j.outputs.Close(err)
	}
	if o.resume {
		a.passOverDone(j, o, d.main)
	}
	return d, nil
}

// side is an output that a flag names.
type side struct {
	flag, name string
	file       **output.File
}

func (o *outputOptions) openSide(files *output.Files, s side) (*output.File, error) {
	if info, err := os.Stat(s.name); o.resume && err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		return nil, fmt.Errorf("%s: --resume would empty %s, and so lose the records of the inputs that are done; "+
			"name a new file, or a directory with a final /", s.flag, s.name)
	}
	return files.Open(s.flag, s.name)
}

// openFolders opens the last of the sides, and those of the others that are folders too.
func (o *outputOptions) openFolders(j *job, sides []side) error {
	plan, err := output.PlanShards(j.Opener, j.entries)
	if err != nil {
		return fmt.Errorf("--out-dir: %w", err)
	}
	for i, s := range sides {
		if err == nil && (o.isFolder(s.name) || i == len(sides)-1) {
			*s.file, err = j.outputs.OpenFolder(s.flag, s.name, plan)
		}
	}
	return err
}

func (a *app) passOverDone(j *job, o *options, folder *output.File) {
	all := len(j.Names)
	j.Names = slices.DeleteFunc(j.Names, folder.Has)
	j.resumed = all - len(j.Names)
	if j.resumed > 0 && o.summary != summaryJSON {
		a.remark(fmt.Sprintf("inputs that are passed over, as their outputs exist: %d of %d", j.resumed, all))
	}
}

func (j *job) openStdout() (*output.File, error) { return j.outputs.Open("standard output", "-") }

// openPlainStdout is for a job that is often left by an interrupt, and then has nothing to say.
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
