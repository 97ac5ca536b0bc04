package cli

import (
	"encoding/json"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/pipeline"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/field"
)

func (a *app) statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats [FILE...]",
		Short: "Show what a list of URLs holds",
		Long: "Show the valid share and the reasons for rejects, and the schemes, hosts, domains,\nroutes, extensions, query keys and lengths of the URLs.\n\n" +
			"With --by, count the URLs for each combination of some fields instead." +
			listHelp + "\n\nExit status: 0, or 2 if the job failed.",
		Example: `  urllex stats --grammar lenient --top 20 links.txt.gz
  urllex stats --log combined --route '/users/{name}' access.log
  urllex stats --by registered_domain --top 0 --format csv links.txt
  urllex stats --log combined --by route,cell:status --measure body_bytes_sent --where 'status>=500' access.log
  urllex find app.log | urllex stats --format json`,
	}
	flags := a.runsJob(cmd, (*job).stats)
	flags.addList()
	flags.StringVar(&flags.values.Format, "format", "text", "the output `format`: text or json, or with --by also csv")
	flags.Uint32Var(&flags.values.Top, "top", 10, "the `number` of names in each ranking; with --by, of groups, and 0 prints all")
	flags.StringSliceVar(&flags.values.By, "by", nil, "count the URLs for each combination of these `fields`, such as route,cell:status")
	flags.StringVar(&flags.values.Measure, "measure", "", "with --by, also give the sum, extremes and percentiles of the number in the cell of this `name`")
	flags.addRawCells()
	flags.addDerived()
	complete(cmd, "format", "text", "json", "csv")
	complete(cmd, "by", field.Names()...)
	return cmd
}

func (j *job) stats() error {
	var finish func()
	j.stop, finish = output.CatchInterrupt()
	defer finish()
	if j.By != nil {
		return j.statsBy()
	}
	tally, counts := j.newTally(), &sink.Stats{Show: j.Show}
	counts.ICANNOnly = j.ICANNOnly
	isPartial, err := j.runUntilInterrupt(tally, counts)
	if err != nil {
		return err
	}
	report := counts.Report(stats.Summarize(j.Judge, &tally.Verdicts), int(min(j.Top, math.MaxInt32)))
	report.Partial = isPartial
	defer j.notePartial(isPartial)
	defer j.suggestWiderGrammar(report.Summary)
	if j.Format == "json" {
		return json.NewEncoder(j.stdout).Encode(report)
	}
	return j.print(report.Text())
}

// runUntilInterrupt is [job.run] for a job that has something to show for a part of its input.
func (j *job) runUntilInterrupt(sinks ...sink.Sink) (isPartial bool, err error) {
	if err := j.run(sinks...); err != nil && !errors.Is(err, pipeline.ErrStopped) {
		return false, err
	}
	select {
	case <-j.stop: // which may also have ended a pipe's writer
		return true, nil
	default:
		return false, nil
	}
}

func (j *job) notePartial(isPartial bool) {
	if isPartial {
		j.remark("interrupted, so this report is partial: it has what was counted until then")
	}
}
