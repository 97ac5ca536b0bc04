package cli

import (
	"encoding/json"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/pipeline"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/redact"
)

// job is a plan, and the sinks that a subcommand gives it.
type job struct {
	plan.Plan
	*app

	// entries are the inputs that are still to be read.
	entries []input.Entry
	files   *output.Files
	// records is nil if the job writes none.
	records *sink.Records
	unread  stats.Inputs
	// stop, if it is closed, ends the job early.
	stop <-chan struct{}
}

// runsJob makes a command run a job, and returns the flags that the plan is made of.
func (a *app) runsJob(cmd *cobra.Command, run func(*job) error) *flagSet {
	flags := newFlagSet(cmd)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		j, err := a.newJob(flags.typed(files))
		if err != nil {
			return err
		}
		return run(j)
	}
	return flags
}

// readPolicy returns the redactor of a command line, which from then on masks the messages too.
func (a *app) readPolicy(flags *plan.Flags) (_ *redact.Redactor, err error) {
	if flags.Command == plan.Clean || flags.Command == plan.Filter || flags.Command == plan.Bench { // they have no flags for it
		return redact.New(), nil
	}
	a.redactor, err = flags.NewRedactor(a.remark)
	return a.redactor, err
}

func (a *app) newJob(flags plan.Flags) (*job, error) {
	redactor, err := a.readPolicy(&flags)
	if err != nil {
		return nil, err
	}
	j := &job{app: a}
	j.Plan, err = plan.New(flags, plan.Env{
		Stdin: a.stdin, Redactor: redactor, IsOutput: a.screen.WritesTo, Remark: a.remark, Note: a.note, Fail: j.failInput,
	})
	if err != nil {
		return nil, err
	}
	j.entries = j.Inputs.Entries
	j.files, err = a.screen.NewFiles(j.Opener, slices.Concat(j.Inputs.Read, j.Lists))
	return j, err
}

func (j *job) failInput(file string, err error) {
	j.unread.Failed++
	j.fail(input.FileError(file, err))
}

func (j *job) pipeline(sinks ...sink.Sink) *pipeline.Job {
	var names []string
	for _, entry := range j.entries {
		names = append(names, entry.Name)
	}
	return &pipeline.Job{
		Names: names, Opener: j.Opener, FormatOf: j.FormatOf, Steps: j.Steps, Sinks: sinks, Workers: j.Workers,
		Note: j.note, Fail: j.failInput, Stop: j.stop,
	}
}

// run runs the job to its end with some sinks, and closes its outputs.
func (j *job) run(sinks ...sink.Sink) error {
	if len(j.entries) == 0 { // a tree with no files is an empty input, unless it could not be read
		if j.status == statusFailed {
			return j.files.Close(nil)
		}
		return j.files.Close(j.files.Start())
	}
	if j.records != nil {
		sinks = slices.Insert(sinks, 0, sink.Sink(j.records))
	}
	if j.Where != nil {
		wanted := new(sink.Wanted)
		sinks = append(sinks, wanted)
		defer j.noteIfSkippedAll(wanted)
	}
	run := j.pipeline(sinks...)
	runtime.GOMAXPROCS(j.Workers)
	debug.SetGCPercent(50) // little is garbage, but lines near the limit leave large pieces of it
	defer j.files.Guard(j.report)()
	defer j.screen.ShowProgress(run.Names, j.Opener)()
	return j.files.Close(run.Run())
}

func (j *job) noteIfSkippedAll(wanted *sink.Wanted) {
	if wanted.SkippedAll() {
		j.remark("--where has selected no record")
	}
}

// newTally returns a tally that also tries other judges on the rejects.
func (j *job) newTally() *sink.Tally {
	return &sink.Tally{Judge: j.Judge, Policy: j.Policy, HasReasons: j.Explains}
}

// summary is the counts of a job, with the keys of its JSON.
type summary interface{ Text() string }

func (j *job) printSummary(counts summary) (err error) {
	switch j.Summary {
	case plan.SummaryJSON:
		err = json.NewEncoder(j.stderr).Encode(counts)
	case plan.SummaryText:
		_, err = io.WriteString(j.stderr, counts.Text())
	}
	return err
}

// suggestWiderGrammar is for a user who has not chosen one.
func (j *job) suggestWiderGrammar(summary stats.Summary) {
	if advice := summary.Advice(); advice != "" && !j.Has("grammar") {
		j.remark(advice)
	}
}
