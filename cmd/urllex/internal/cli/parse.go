package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
)

func (a *app) parseCommand() *cobra.Command {
	var o options
	var validOnly bool
	var added appendOptions
	cmd := &cobra.Command{
		Use:   "parse [FILE...]",
		Short: "Print the tokens of each URL of a list",
		Long:  "Print a line for each URL, in order: its tokens, or why it is invalid." + appendHelp + listHelp + verdictHelp,
		Example: `  urllex parse links.txt
  urllex parse --grammar rfc3986 --format csv --fields url,host,effective_port links.txt
  urllex parse --decode --template '{host} {query:id}' links.txt
  urllex parse --column url --append host,registered_domain,valid pages.csv`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := added.refuseIdleFlags(cmd); err != nil {
				return err
			}
			if added.fields != nil {
				return a.parseAndAppend(&o, &added, files)
			}
			return a.parse(&o, files, validOnly)
		},
	}
	o.addList(cmd)
	a.addSecrets(cmd, &o.secretOptions)
	o.addFormat(cmd, "jsonl")
	added.add(cmd)
	cmd.Flags().BoolVar(&validOnly, "valid-only", false, "print no line for an invalid URL; the exit status still tells of them")
	o.addPartial(cmd)
	cmd.Flags().StringVar(&o.invalid, "invalid", "", "write the invalid records to this `file`, secrets and all")
	o.addOutDir(cmd)
	return cmd
}

func (a *app) parse(o *options, files []string, validOnly bool) error {
	printed, err := o.outputFormat()
	if err != nil {
		return err
	}
	if err := o.refuseUnusedRoutes(printed); err != nil {
		return err
	}
	j, err := a.newListJob(o, files)
	if err != nil {
		return err
	}
	if err := j.bindCells(o, printed); err != nil {
		return err
	}
	explains := !validOnly && showsReasons(printed.Has)
	j.Steps = j.judging(explains)
	tally := j.newTally(explains)
	out := &sink.Print{To: a.stdout, Format: printed, Show: o.show(j.judge), ValidOnly: validOnly}
	j.Sinks = []sink.Sink{tally, out}
	j.needs(format.OnlyURLs, printed.Has("line") || printed.Has("col") || printed.Has("message"))
	to, err := a.openParseOutputs(j, o, func() (*output.File, error) { return nil, nil })
	if err != nil {
		return err
	}
	if to.invalid != nil {
		j.Sinks = append(j.Sinks, to.sink(&rows.Sink{}, to.split()))
		j.Format.Settings().Need = format.Records
	}
	if err := a.print(string(printed.Header())); err != nil {
		return j.outputs.Close(err)
	}
	if err := a.run(j); err != nil {
		return err
	}
	a.concludeParse(o, j, tally, out.Masked)
	return nil
}

func (a *app) openParseOutputs(j *job, o *options, openMain func() (*output.File, error)) (destinations, error) {
	to, err := a.openOutputs(j, o, openMain)
	if err == nil && o.outDir == "" && j.outputs.UseStdout() {
		err = j.outputs.Close(errors.New("standard output and --invalid name the same file"))
	}
	return to, err
}

func showsReasons(hasField func(name string) bool) bool {
	return slices.ContainsFunc([]string{"offset", "col", "reason", "message"}, hasField)
}

// concludeParse says what the output alone would leave a user to wonder about.
func (a *app) concludeParse(o *options, j *job, tally *sink.Tally, masked int64) {
	a.negativeIf(tally.Invalid > 0)
	a.suggestWiderGrammar(o, stats.Summarize(j.judge, &tally.Verdicts))
	if masked > 0 {
		a.remark(fmt.Sprintf("URLs whose secrets are masked: %d; --show-secrets shows them", masked))
	}
}

// suggestWiderGrammar is for a user who has not chosen one.
func (a *app) suggestWiderGrammar(o *options, summary stats.Summary) {
	if advice := summary.Advice(); advice != "" && !o.isGiven("grammar") {
		a.remark(advice)
	}
}
