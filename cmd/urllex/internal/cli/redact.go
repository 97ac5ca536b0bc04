package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/list"
	"github.com/urllex/urllex/cmd/urllex/internal/format/prose"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/format/wrapped"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/text"
)

type redactOptions struct {
	options
	check, counts bool
}

func (a *app) redactCommand() *cobra.Command {
	var o redactOptions
	cmd := &cobra.Command{
		Use:   "redact [FILE...]",
		Short: "Copy text with the secrets of its URLs hidden",
		Long: "Copy text byte for byte, but with REDACTED for the passwords, tokens and other\nsecrets of its URLs. " +
			"With --column or --field, only that cell is touched.\n" +
			"With --log and no --field, the request and the referer are read as URLs, and\nthe rest as text.\n" +
			"gzip, zstd, bzip2 and xz are decompressed, and UTF-16 is written as UTF-8.\n\n" +
			"Exit status: 0, or 1 if --check found a secret, or 2 if the job failed.",
		Example: `  urllex redact --summary app.log.gz > shareable.log
  tail -f access.log | urllex redact --secret-key 'x-*' --secret-path '/reset/{secret}'
  urllex redact --column url --hash --hash-key-file key.txt pages.csv
  urllex redact --log w3c u_ex260614.log
  urllex redact --check README.md config/*.yaml`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := o.refuseIdleFlags(cmd); err != nil {
				return err
			}
			return a.redact(&o, files)
		},
	}
	o.addRows(cmd, "with --column, --field or --log, redact a row over this `size` as text")
	o.addJobs(cmd)
	a.addPolicy(cmd, &o.secretOptions)
	flags := cmd.Flags()
	flags.BoolVar(&o.check, "check", false, "print only file:line: and the kind of each secret, and exit with 1 if there is one")
	flags.BoolVar(&o.counts, "summary", false, "count the secrets by kind and key, on standard error")
	o.addOutDir(cmd)
	cmd.MarkFlagsMutuallyExclusive("column", "field")
	return cmd
}

// refuseIdleFlags catches the flags for rows in a job that reads plain text.
func (o *redactOptions) refuseIdleFlags(cmd *cobra.Command) error {
	if o.hasCells() {
		return nil
	}
	for _, name := range []string{"column", "field"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	for _, name := range []string{"header", "no-header", "skip-rows", "comment", "max-line"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --column or --field, or --log", name)
		}
	}
	return nil
}

func (a *app) redact(o *redactOptions, names []string) error {
	j, err := a.newJob(&o.options, names)
	if err != nil {
		return err
	}
	j.Format, err = a.secretsFormat(o)
	if err != nil {
		return err
	}
	if o.hasCells() {
		j.readByContent(&o.options)
	}
	j.Format.Settings().WritesNoRecords = o.check
	j.needs(format.EveryByte, o.check || !j.Format.Settings().IsFreeText)
	hostCell, err := j.hostCell(&o.options)
	if err != nil {
		return err
	}
	j.Steps = []step.Step{step.FindSecrets(o.redactor, o.check, hostCell)}
	to, err := a.openOutputs(j, &o.options, j.openPlainStdout)
	if err != nil {
		return err
	}
	verb := "hidden"
	if o.check {
		verb = "found"
		j.Sinks = []sink.Sink{&sink.SecretPlaces{To: a.stdout}}
	} else {
		j.LendsBlocks = true
		lines := &sink.Redacted{To: to.main, Redactor: o.redactor, IsFolder: to.main.IsFolder()}
		j.Sinks = []sink.Sink{to.sink(&rows.Sink{Side: rows.All, Redactor: o.redactor}, lines)}
	}
	j.Sinks = append(j.Sinks, &sink.ReadAsText{Note: a.note})
	count := &sink.SecretCount{}
	if o.check || o.counts {
		j.Sinks = append(j.Sinks, count)
	}

	if err := a.run(j); err != nil {
		return err
	}
	a.negativeIf(o.check && count.Total > 0)
	if !o.counts || count.Total == 0 && a.status == statusFailed {
		return nil
	}
	_, err = io.WriteString(a.stderr, count.Text(verb))
	return err
}

// secretsFormat returns the kind of file that the flags name. With none named, it is free text.
func (a *app) secretsFormat(o *redactOptions) (format.Format, error) {
	named, err := a.inputFormat(&o.options)
	switch named := named.(type) {
	case *list.Format:
		return &prose.Whole{Options: prose.Options()}, nil
	case *wrapped.Format:
		if lines, isList := named.Inner.(*list.Format); isList {
			lines.Plain = true
		}
	case *table.Format:
		if text.IsAlphanumeric(named.Delimiter) || named.Delimiter == '-' && o.hash {
			return nil, fmt.Errorf("--delimiter: %q could be part of a mask", o.delimiter)
		}
	}
	return named, err
}
