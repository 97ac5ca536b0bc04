package cli

import (
	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/sink"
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
	return cmd
}

func (a *app) parse(o *options, files []string, validOnly bool) error {
	format, err := o.outputFormat()
	if err != nil {
		return err
	}
	if err := o.refuseUnusedRoutes(format); err != nil {
		return err
	}
	j, err := a.newListJob(o, files)
	if err != nil {
		return err
	}
	tally := &sink.Tally{}
	j.Sinks = []sink.Sink{tally, &sink.Print{To: a.stdout, Format: format, Show: o.show(j.grammar), ValidOnly: validOnly}}
	if validOnly {
		j.skipDiagnosis()
	}
	j.records.Printed = true
	j.records.IgnoresRaw = true
	j.records.Unnumbered = !format.Has("line") && !format.Has("message")
	if err := a.print(string(format.Header())); err != nil {
		return err
	}
	err = a.run(j)
	a.negativeIf(tally.Invalid > 0)
	return err
}
