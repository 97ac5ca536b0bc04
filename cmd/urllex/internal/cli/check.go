package cli

import (
	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
)

const listHelp = `

Input is one URL a line, or see --column, --field and --log. With no FILE, or
with -, standard input is read. Parquet, sitemaps, zip, gzip, zstd, bzip2, xz
and UTF-16 are known by content. An output named .gz or .zst is compressed.`

const verdictHelp = `

Exit status: 0 if all URLs are valid, 1 if some are invalid, 2 if the job failed.`

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Report the invalid URLs of a list",
		Long:  "Print file:line:col: and the cause for each invalid URL, and a summary on\nstandard error." + listHelp + verdictHelp,
		Example: `  urllex check links.txt
  urllex check --grammar rfc3986 --scheme http,https --ranges dump.txt.zst
  urllex check --column url --valid good.csv --invalid bad.csv pages.csv
  urllex check --field request.url --quiet --summary json app.jsonl.gz`,
	}
	flags := a.runsJob(cmd, (*job).check)
	flags.addList()
	flags.StringVar(&flags.values.Valid, "valid", "", "write the valid records to this `file`, secrets and all; - is standard output")
	flags.addInvalid()
	flags.addOutDir()
	flags.addSummary(plan.SummaryText, summaryUsage)
	flags.addQuiet()
	flags.BoolVar(&flags.values.FailFast, "fail-fast", false, "stop at the first invalid URL")
	return cmd
}

func (j *job) check() error {
	openValid := func() (*output.File, error) { return j.files.Open("--valid", j.Valid) }
	if err := j.openOutputs(mainOutput{openValid, format.Contents{DropsRecords: true}}); err != nil {
		return err
	}
	tally := &sink.Tally{}
	if j.Summary != plan.SummaryNone {
		tally = j.newTally()
	}
	sinks := []sink.Sink{tally}
	if j.PrintsRejects && !j.files.UseStdout() {
		sinks = append(sinks, &sink.Rejects{To: j.stdout, Show: j.Show})
	}
	if err := j.run(sinks...); err != nil {
		return err
	}
	j.negativeIf(tally.Invalid > 0)
	if j.Summary == plan.SummaryText && tally.Valid+tally.Invalid == 0 && j.status == statusFailed {
		return nil
	}
	tally.Inputs = j.unread
	return j.printSummary(stats.Summarize(j.Judge, &tally.Verdicts))
}
