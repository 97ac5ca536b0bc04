package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/pipeline"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
)

func (a *app) statsCommand() *cobra.Command {
	var o options
	var top uint32
	cmd := &cobra.Command{
		Use:   "stats [FILE...]",
		Short: "Show what a list of URLs holds",
		Long: "Show the valid share and the reasons for rejects, and the schemes, hosts, domains,\nroutes, extensions, query keys and lengths of the valid URLs." +
			listHelp + "\n\nExit status: 0, or 2 if the job failed.",
		Example: `  urllex stats --grammar lenient --top 20 links.txt.gz
  urllex stats --log combined --route '/users/{name}' access.log
  urllex find app.log | urllex stats --format json`,
		RunE: func(_ *cobra.Command, files []string) error { return a.stats(&o, files, int(min(top, math.MaxInt32))) },
	}
	o.addList(cmd)
	a.addSecrets(cmd, &o.secretOptions)
	cmd.Flags().StringVar(&o.format, "format", "text", "the output `format`: text or json")
	cmd.Flags().Uint32Var(&top, "top", 10, "the `number` of names in each ranking")
	o.addICANNOnly(cmd)
	o.addRoutes(cmd)
	complete(cmd, "format", "text", "json")
	return cmd
}

func (a *app) stats(o *options, files []string, top int) error {
	if o.format != "text" && o.format != "json" {
		return fmt.Errorf("--format: %q is not text or json", o.format)
	}
	j, err := a.newListJob(o, files)
	if err != nil {
		return err
	}
	j.Steps = j.judging(true)
	tally := j.newTally(true)
	counts := &sink.Stats{Show: o.show(j.judge)}
	j.Sinks = []sink.Sink{tally, counts}
	j.needs(format.OnlyURLs, false)
	interrupted, finish := output.CatchInterrupt()
	defer finish()
	j.Stop = interrupted
	if err := a.run(j); err != nil && !errors.Is(err, pipeline.ErrStopped) {
		return err
	}
	report := counts.Report(stats.Summarize(j.judge, &tally.Verdicts), top)
	select {
	case <-interrupted: // which may also have ended a pipe's writer
		report.Partial = true
		defer a.remark("interrupted, so this report is partial: it has what was counted until then")
	default:
	}
	defer a.suggestWiderGrammar(o, report.Summary)
	if o.format == "json" {
		return json.NewEncoder(a.stdout).Encode(report)
	}
	return a.print(report.Text())
}
