package cli

import (
	"github.com/spf13/cobra"

	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/render"
)

func (a *app) parseCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "parse [FILE...]",
		Short: "Print the tokens of each URL of a list",
		Long:  "Print a line for each URL, in order: its tokens, or why it is invalid." + listHelp + verdictHelp,
		Example: `  urllex parse links.txt
  urllex parse --grammar rfc3986 --format csv --fields url,host,effective_port links.txt
  urllex parse --decode --template '{host} {query:id}' links.txt`,
		RunE: func(_ *cobra.Command, files []string) error { return a.parse(&o, files) },
	}
	o.addList(cmd)
	o.addFormat(cmd, "jsonl")
	return cmd
}

func (a *app) parse(o *options, files []string) error {
	format, err := o.outputFormat()
	if err != nil {
		return err
	}
	job, err := a.newListJob(o, files)
	if err != nil {
		return err
	}
	job.reportsValid, job.format = true, format
	job.report = func(dst []byte, it *judge.Item, v *render.View) []byte {
		v.Set(it)
		return format.Append(dst, v)
	}
	if err = a.print(string(format.Header())); err == nil {
		err = job.run()
	}
	a.negativeIf(job.tally.Invalid > 0)
	return err
}
