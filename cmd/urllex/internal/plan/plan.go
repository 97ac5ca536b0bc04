// Package plan turns a command line into all that a job needs to know: its inputs, their
// format and the steps. A plan is checked once, as it is made, and is never changed.
package plan

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"hash"
	"io/fs"
	"os"
	"runtime"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// Env is what a plan needs of the process.
type Env struct {
	Stdin *os.File
	// Redactor is the result of [Flags.NewRedactor], which must come first so that it can mask all messages.
	Redactor *redact.Redactor
	// IsOutput reports whether a standard stream writes to a file.
	IsOutput func(fs.FileInfo) bool
	// Remark gets a message, Note one about a file, and Fail each file that cannot be listed.
	Remark func(note string)
	Note   func(file, note string)
	Fail   func(file string, err error)
}

// Plan is a job, less its sinks.
type Plan struct {
	// Flags are those that it was made of. A Summary that --quiet turns off is SummaryNone.
	Flags

	Opener *input.Opener
	Inputs input.Inputs
	// Lists names the other files that the job reads. No output may overwrite them.
	Lists   []string
	Workers int

	// FormatOf returns the format of an input.
	FormatOf func(name string) format.Format
	Steps    []step.Step

	// Judge is nil in a job that has no grammar.
	Judge  judge.Judge
	Policy *step.Policy
	// Explains is set if the rejects get their reasons, and PrintsRejects if each is to be printed.
	Explains, PrintsRejects bool
	// Filter is set for that command.
	Filter *step.Filter

	Show masked.Options
	// Printed is the format of a job that prints fields or groups by them, and Added the columns of one that adds them.
	Printed *render.Format
	Added   []record.AddedColumn
	// MeasureCell is the index of the cell that is summed up for each group, or -1.
	MeasureCell int

	// Digest stands for the Shaping flags, and the content of the lists that they name.
	Digest [sha256.Size]byte
}

// planner makes a plan.
type planner struct {
	Plan
	Env

	// cells are the other cells of a record that the steps and sinks read.
	cells []format.CellName
	// digest takes the content of each list as it is read.
	digest hash.Hash
}

// New checks a command line, and loads the files that its flags name.
func New(flags Flags, env Env) (Plan, error) {
	if flags.Command == Redact && !flags.hasCells() && slices.ContainsFunc([]string{"delimiter", "quotes", "no-quotes"}, flags.Has) {
		flags.Columns = []string{format.AllColumns} // only a table has those
	}
	if err := flags.check(); err != nil {
		return Plan{}, err
	}
	p := &planner{Plan: Plan{Flags: flags}, Env: env, digest: sha256.New()}
	p.Workers = cmp.Or(int(p.Jobs), runtime.GOMAXPROCS(0))
	if p.Quiet && !p.Has("summary") {
		p.Summary = SummaryNone
	}
	for _, stage := range []func() error{p.planFields, p.planInputs, p.planJudge, p.planSteps, p.finishDigest} {
		if err := stage(); err != nil {
			return Plan{}, err
		}
	}
	return p.Plan, nil
}

func (p *planner) planInputs() (err error) {
	p.Opener = &input.Opener{
		Stdin:                p.Stdin,
		Refangs:              p.Command == Find && p.Refang,
		TakesContainers:      p.Command != Find,
		RefusesUnnamedBinary: p.judgesRecords(),
	}
	p.Opener.Encoding, err = p.encoding()
	if err != nil {
		return err
	}
	p.Inputs, err = p.Opener.List(p.Files, input.Listing{
		Recursive: p.Recursive, Include: p.Include, SkipsDir: p.isResumedFolder, IsOutput: p.IsOutput,
		Note: p.Note, Remark: p.Remark, Fail: p.Fail,
	})
	p.Lists = slices.Concat(p.HostFiles, p.URLFiles, p.RouteFiles)
	if p.HashKeyFile != "" {
		p.Lists = append(p.Lists, p.HashKeyFile)
	}
	return err
}

// judgesRecords reports whether the command takes each record for one URL.
func (f *Flags) judgesRecords() bool {
	return f.Command != Find && f.Command != Redact && f.Command != Bench
}

// IsFolder reports whether the value of --invalid or --dropped names a folder of shards.
func (f *Flags) IsFolder(name string) bool {
	return f.OutDir != "" && name != "" && os.IsPathSeparator(name[len(name)-1])
}

// isResumedFolder picks the job's own folders, whose files are not to be taken for inputs of a second run.
func (f *Flags) isResumedFolder(dir fs.FileInfo) bool {
	return f.Resume && slices.ContainsFunc([]string{f.OutDir, f.Invalid, f.Dropped}, func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && os.SameFile(info, dir)
	})
}

func (p *planner) planJudge() (err error) {
	if p.judgesRecords() && (p.ReadsLog() || p.HostColumn != "") && p.Command != Clean && !p.Has("grammar") {
		p.Grammar = "target"
	}
	if p.Command == Redact || p.Command == Bench {
		return nil
	}
	p.Judge, err = loadJudge(p.Grammar, p.digest)
	if err != nil {
		return err
	}
	if !slices.Contains(judge.BuiltIn(), p.Judge) {
		p.Lists = append(p.Lists, p.Grammar)
	}
	switch {
	case p.Judge.Repairs() && p.Partial:
		return errors.New("--partial needs another grammar: a browser reads all of a URL, or nothing")
	case p.Judge.Repairs() && p.Command == Find:
		return errors.New("find cannot use --grammar whatwg; pipe its output to urllex clean")
	}
	p.Show = masked.Options{
		Grammar: p.Judge.Splitter(), Redactor: p.Redactor, Decode: p.Decode, Normalize: p.Normalize, ICANNOnly: p.ICANNOnly, Partial: p.Partial,
	}
	p.Show.Routes, err = p.loadRoutes()
	return err
}

// finishDigest adds the flags to the lists that the digest has taken. A sample mask stands for the key of --hash.
func (p *planner) finishDigest() error {
	if p.OutDir == "" {
		return nil
	}
	p.digest.Write(p.Redactor.AppendMask([]byte(p.Command), "secret"))
	err := json.NewEncoder(p.digest).Encode(p.Shaping)
	p.digest.Sum(p.Digest[:0])
	return err
}
