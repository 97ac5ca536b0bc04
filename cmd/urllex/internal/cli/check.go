package cli

import (
	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/list"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
)

const listHelp = `

Input is one URL a line, or see --column, --field and --log. With no FILE, or
with -, standard input is read. Parquet, sitemaps, zip, gzip, zstd, bzip2, xz
and UTF-16 are known by content. An output named .gz or .zst is compressed.`

const verdictHelp = `

Exit status: 0 if all URLs are valid, 1 if some are invalid, 2 if the job failed.`

type checkOptions struct {
	options
	valid           string
	quiet, failFast bool
}

func (a *app) checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Report the invalid URLs of a list",
		Long:  "Print file:line:col: and the cause for each invalid URL, and a summary on\nstandard error." + listHelp + verdictHelp,
		Example: `  urllex check links.txt
  urllex check --grammar rfc3986 --scheme http,https --ranges dump.txt.zst
  urllex check --column url --valid good.csv --invalid bad.csv pages.csv
  urllex check --field request.url --quiet --summary json app.jsonl.gz`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := o.summary.settle(cmd, o.quiet); err != nil {
				return err
			}
			return a.check(&o, files)
		},
	}
	o.addList(cmd)
	a.addSecrets(cmd, &o.secretOptions)
	flags := cmd.Flags()
	flags.StringVar(&o.valid, "valid", "", "write the valid records to this `file`, secrets and all; - is standard output")
	flags.StringVar(&o.invalid, "invalid", "", "write the invalid records to this `file`, secrets and all")
	o.addOutDir(cmd)
	o.summary.add(cmd, summaryText)
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print no rejects, and no summary unless --summary asks for one")
	flags.BoolVar(&o.failFast, "fail-fast", false, "stop at the first invalid URL")
	return cmd
}

func (a *app) check(o *checkOptions, files []string) error {
	j, err := a.newListJob(&o.options, files)
	if err != nil {
		return err
	}
	to, err := a.openOutputs(j, &o.options, func() (*output.File, error) { return j.outputs.Open("--valid", o.valid) })
	if err != nil {
		return err
	}
	printsRejects := !o.quiet && !j.outputs.UseStdout()
	j.Steps = j.judging(printsRejects || o.summary != summaryNone)
	if o.failFast {
		j.Steps = append(j.Steps, step.FailFast())
	}
	tally := &sink.Tally{}
	if o.summary != summaryNone {
		tally = j.newTally(true)
	}
	j.Sinks = []sink.Sink{tally}
	j.needs(format.OnlyURLs, printsRejects)
	if !to.areUnused() {
		j.Sinks = append(j.Sinks, to.sink(&rows.Sink{Side: rows.Valid}, to.split()))
		j.needs(format.Records, printsRejects)
	}
	if printsRejects {
		j.Sinks = append(j.Sinks, &sink.Rejects{To: a.stdout, Show: o.show(j.judge)})
	}
	if plain, isList := j.Format.(*list.Format); isList && j.completion == nil && j.policy.AllowsAll() {
		plain.PassesOver = j.judge.Subset()
	}

	if err := a.run(j); err != nil {
		return err
	}
	a.negativeIf(tally.Invalid > 0)
	if o.summary == summaryText && tally.Valid+tally.Invalid == 0 && a.status == statusFailed {
		return nil
	}
	tally.Inputs = j.inputs
	return a.printSummary(o.summary, stats.Summarize(j.judge, &tally.Verdicts))
}
