package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/urllex/urllex/internal/input"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/render"
	"github.com/urllex/urllex/internal/stats"
)

const listHelp = `

Input is one URL a line, or see --column and --field. With no FILE, or with -,
standard input is read. gzip, zstd and UTF-16 are known by their content.`

const verdictHelp = `

Exit status: 0 if all URLs are valid, 1 if some are not, 2 if the job failed.`

type checkOptions struct {
	options
	valid, invalid, summary string
	quiet, failFast         bool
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
			if o.quiet && !cmd.Flags().Changed("summary") {
				o.summary = "none"
			}
			return a.check(&o, files)
		},
	}
	o.addList(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.valid, "valid", "", "write the valid records to this `file`, secrets and all; - is standard output")
	flags.StringVar(&o.invalid, "invalid", "", "write the invalid records to this `file`, likewise")
	flags.StringVar(&o.summary, "summary", "text", "the summary's `format`: text, json or none")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print no rejects, and no summary unless --summary asks for one")
	flags.BoolVar(&o.failFast, "fail-fast", false, "stop at the first invalid URL")
	complete(cmd, "summary", "text", "json", "none")
	return cmd
}

func (a *app) check(o *checkOptions, files []string) error {
	if o.summary != "text" && o.summary != "json" && o.summary != "none" {
		return fmt.Errorf("--summary: %q is not text, json or none", o.summary)
	}
	job, err := a.newListJob(&o.options, files)
	if err != nil {
		return err
	}
	job.failFast = o.failFast
	if !o.quiet && o.valid != input.Stdin && o.invalid != input.Stdin {
		job.report = appendReject
	}
	if o.valid != "" || o.invalid != "" {
		if job.split, err = a.newSplitter(o.valid, o.invalid, job.files.Names); err != nil {
			return err
		}
	}
	if err = job.run(); job.split != nil {
		err = errors.Join(err, job.split.close())
	}
	summary := stats.Summarize(job.judge.Grammar, &job.tally)
	a.negativeIf(summary.Invalid > 0)
	switch {
	case err != nil, o.summary == "none":
	case o.summary == "json":
		err = json.NewEncoder(a.stderr).Encode(summary)
	case summary.Total > 0 || a.status != statusFailed:
		_, err = io.WriteString(a.stderr, summary.Text())
	}
	return err
}

var placeColour = color.New(color.FgMagenta)

func appendReject(dst []byte, it *judge.Item, v *render.View) []byte {
	place := fmt.Sprintf("%s:%d:%d:", render.Text(it.File), it.Line, it.FaultCol())
	dst = append(append(dst, placeColour.Sprint(place)...), ' ')
	v.Set(it)
	return append(render.AppendText(dst, v.Message()), '\n')
}
