package cli

import (
	"cmp"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/bycontent"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/pipeline"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
)

// job is a pipeline that a subcommand is putting together.
type job struct {
	pipeline.Job
	judge   judge.Judge
	outputs *output.Files
	// hasSeveral is set if more than one file was named, a directory or an archive.
	hasSeveral bool
	// entries are the files that it reads, and unnamed holds those that the user did not name.
	entries []input.Entry
	unnamed map[string]bool
	inputs  stats.Inputs
	// byContent, if it is set, is put around the Format when the job runs.
	byContent *bycontent.Format
	// firstSteps come before those of the subcommand.
	firstSteps []step.Step

	// The rest is for lists. completion, if there is one, comes before the judge.
	completion []step.Step
	policy     *step.Policy
}

// newJob returns a job that reads some files, but has no format, steps or sinks yet.
func (a *app) newJob(o *options, names []string) (*job, error) {
	opener, err := o.opener(a.stdin)
	if err != nil {
		return nil, err
	}
	if err := o.loadRoutes(); err != nil {
		return nil, err
	}
	j := &job{Job: pipeline.Job{
		Opener:  opener,
		Workers: cmp.Or(int(o.jobs), runtime.GOMAXPROCS(0)),
		Note:    a.note,
	}}
	j.Fail = func(file string, err error) {
		j.inputs.Failed++
		a.fail(fileError(file, err))
	}
	read, err := a.listInputs(j, o, names)
	if err != nil {
		return nil, err
	}
	inputs := slices.Concat(read, o.hostFiles)
	if o.grammar != "" {
		j.judge, err = loadJudge(o.grammar)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(judge.BuiltIn(), j.judge) {
			inputs = append(slices.Clone(inputs), o.grammar)
		}
	}
	if o.hashKeyFile != "" {
		inputs = append(slices.Clone(inputs), o.hashKeyFile)
	}
	j.outputs, err = a.screen.NewFiles(opener, inputs)
	return j, err
}

// newListJob returns a job that reads one URL a record. [job.judging] gives its first steps.
func (a *app) newListJob(o *options, names []string) (*job, error) {
	o.defaultToTarget()
	j, err := a.newGrammarJob(o, names)
	if err != nil {
		return nil, err
	}
	if o.partial && j.judge.Repairs() {
		return nil, errors.New("--partial needs another grammar: a browser reads all of a URL, or nothing")
	}
	j.Opener.TextOnly = j.unnamed
	j.Format, err = a.inputFormat(o)
	if err != nil {
		return nil, err
	}
	j.readByContent(o)
	if err := j.planCells(o); err != nil {
		return nil, err
	}
	if o.refang {
		j.firstSteps = append(j.firstSteps, step.Refang)
	}
	schemes, err := o.schemeNames()
	if err != nil {
		return nil, err
	}
	if o.defaultScheme != "" && !o.readsTargets(j.Format) {
		name, err := schemeName("--default-scheme", o.defaultScheme)
		if err != nil {
			return nil, err
		}
		j.completion = []step.Step{step.DefaultScheme(j.judge, name)}
	}
	j.policy = step.NewPolicy(schemes, o.ranges)
	return j, nil
}

// readByContent lets the job take Parquet and sitemaps too, as far as its flags allow.
func (j *job) readByContent(o *options) {
	j.Opener.TakesParquet = true
	j.byContent = &bycontent.Format{
		Format:        j.Format,
		Column:        o.column.value,
		TakesSitemaps: !o.plain && !o.mixed && !o.readsLog() && o.envelope == "",
	}
}

// judging returns the steps that give each URL its verdict. Unless they explain, the judge gives no reasons.
func (j *job) judging(explains bool) []step.Step {
	steps := append(slices.Clone(j.completion), step.Judge(j.judge, explains))
	if !j.policy.AllowsAll() {
		steps = append(steps, j.policy.Step)
	}
	return steps
}

// needs says how much of the files' text the sinks need, and whether the numbers of the lines.
func (j *job) needs(text format.Need, lineNumbers bool) {
	settings := j.Format.Settings()
	settings.Need = text
	settings.Unnumbered = !lineNumbers
}

// newTally returns a tally that also tries other judges on the rejects.
func (j *job) newTally(explains bool) *sink.Tally {
	return &sink.Tally{Judge: j.judge, Policy: j.policy, HasReasons: explains}
}

// newGrammarJob is newJob for a subcommand that cannot do without a grammar.
func (a *app) newGrammarJob(o *options, names []string) (*job, error) {
	if o.grammar == "" {
		return nil, errors.New("--grammar is empty")
	}
	return a.newJob(o, names)
}

// run runs a job to its end, and closes its outputs.
func (a *app) run(j *job) error {
	if len(j.Names) == 0 { // a tree with no files is an empty input, unless it could not be read
		if a.status == statusFailed {
			return j.outputs.Close(nil)
		}
		return j.outputs.Close(j.outputs.Start())
	}
	if j.byContent != nil {
		j.Format = j.byContent
	}
	j.Steps = slices.Concat(j.firstSteps, j.Steps)
	runtime.GOMAXPROCS(j.Workers)
	debug.SetGCPercent(50) // little is garbage, but lines near the limit leave large pieces of it
	defer j.outputs.Guard(a.report)()
	defer a.screen.ShowProgress(j.Names, j.Opener)()
	return j.outputs.Close(j.Run())
}
