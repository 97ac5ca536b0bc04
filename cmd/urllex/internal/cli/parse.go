package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/field"
)

const appendHelp = `

With --append, print each record as it was, with fields added as columns or
keys. Only those are masked: the rest is copied, secrets included.`

func (a *app) parseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parse [FILE...]",
		Short: "Print the tokens of each URL of a list",
		Long:  "Print a line for each URL, in order: its tokens, or why it is invalid." + appendHelp + listHelp + verdictHelp,
		Example: `  urllex parse links.txt
  urllex parse --grammar rfc3986 --format csv --fields url,host,effective_port links.txt
  urllex parse --decode --template '{host} {query:id}' links.txt
  urllex parse --column url --append host,registered_domain,valid pages.csv`,
	}
	flags := a.runsJob(cmd, (*job).parse)
	v := &flags.values
	flags.addList()
	flags.addFields("jsonl")
	flags.StringSliceVar(&v.Append, "append", nil, "copy each record, secrets included, and add these `fields` to it")
	flags.StringVar(&v.Prefix, "prefix", "", "start the names of the added fields with this `text`, such as url_")
	flags.BoolVar(&v.ValidOnly, "valid-only", false, "print no line for an invalid URL; the exit status still tells of them")
	flags.BoolVar(&v.Partial, "partial", false, "also print the tokens of an invalid URL that were complete before its fault")
	flags.addInvalid()
	flags.addOutDir()
	flags.addSummary(plan.SummaryNone, "with --append, "+summaryUsage)
	cmd.MarkFlagsMutuallyExclusive("partial", "valid-only")
	complete(cmd, "append", field.Names()...)
	return cmd
}

func (j *job) parse() error {
	if j.Added != nil {
		return j.parseAndAppend()
	}
	if err := j.openParseOutputs(mainOutput{open: openNothing}); err != nil {
		return err
	}
	if err := j.print(string(j.Printed.Header())); err != nil {
		return j.files.Close(err)
	}
	tally := j.newTally()
	printed := &sink.Print{To: j.stdout, Format: j.Printed, Show: j.Show, ValidOnly: j.ValidOnly}
	if err := j.run(tally, printed); err != nil {
		return err
	}
	j.negativeIf(tally.Invalid > 0)
	j.suggestWiderGrammar(stats.Summarize(j.Judge, &tally.Verdicts))
	j.noteMasked(printed.Masked)
	j.noteGuarded(printed)
	return nil
}

func (j *job) parseAndAppend() error {
	contents := format.Contents{IsWhole: true, DropsRecords: j.Where != nil, Added: j.Added, RawCells: j.RawCells}
	if err := j.openParseOutputs(mainOutput{j.openPlainStdout, contents}); err != nil {
		return err
	}
	tally := j.newTally()
	if err := j.run(tally); err != nil {
		return err
	}
	j.negativeIf(tally.Invalid > 0)
	tally.Inputs = j.unread
	summary := stats.Appended{Summary: stats.Summarize(j.Judge, &tally.Verdicts), Masked: tally.Masked}
	if j.Summary == plan.SummaryNone {
		j.suggestWiderGrammar(summary.Summary)
	}
	if j.Summary != plan.SummaryJSON {
		j.noteMasked(tally.Masked)
	}
	return j.printSummary(summary)
}

// openParseOutputs keeps standard output for the fields.
func (j *job) openParseOutputs(main mainOutput) error {
	err := j.openOutputs(main)
	if err == nil && j.OutDir == "" && j.files.UseStdout() {
		return j.files.Close(errors.New("standard output and --invalid name the same file"))
	}
	return err
}

func (j *job) noteMasked(count int64) {
	if count > 0 {
		j.remark(fmt.Sprintf("URLs whose secrets are masked: %d; --show-secrets shows them", count))
	}
}

func (j *job) noteGuarded(printed *sink.Print) {
	if printed.Guarded > 0 {
		j.remark(render.GuardNote(printed.Guarded))
	}
}
