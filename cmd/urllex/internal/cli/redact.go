package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

func (a *app) redactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "redact [FILE...]",
		Short: "Copy text with the secrets of its URLs hidden",
		Long: "Copy text byte for byte, but with REDACTED for the passwords, tokens and other\nsecrets of its URLs. " +
			"Parquet, and a file named .csv or .tsv, is read as a table,\ncell by cell. With --column or --field, only those cells are touched.\n" +
			"With --log and no --field, the request and the referer are read as URLs, and\nthe rest as text.\n" +
			"gzip, zstd, bzip2 and xz are decompressed, and UTF-16 is written as UTF-8.\n\n" +
			"Exit status: 0, or 1 if --check found a secret, or 2 if the job failed.",
		Example: `  urllex redact --summary app.log.gz > shareable.log
  tail -f access.log | urllex redact --secret-key 'x-*' --secret-path '/reset/{secret}'
  urllex redact --column url --hash --hash-key-file key.txt pages.csv
  urllex redact -r dataset --out-dir shareable --summary=json
  urllex redact --log w3c u_ex260614.log
  urllex redact --check README.md config/*.yaml`,
	}
	flags := a.runsJob(cmd, (*job).redact)
	flags.addRows("read CSV, TSV or Parquet, and touch only the column of this `name or number`; it may be repeated, and '*' means every column of text",
		"with --column, --field, --log or --envelope, redact a row over this `size` as text")
	flags.addJobs()
	flags.addPolicy()
	flags.BoolVar(&flags.values.OnlyCheck, "check", false, "print only file:line: and the kind of each secret, and exit with 1 if there is one")
	flags.addSummary(plan.SummaryNone, "count the secrets by kind and key, on standard error; --summary=json names another `format`")
	flags.Lookup("summary").NoOptDefVal = plan.SummaryText
	flags.addOutDir()
	cmd.MarkFlagsMutuallyExclusive("column", "field")
	return cmd
}

func (j *job) redact() error {
	if _, err := os.Stat(plan.SummaryJSON); err != nil && j.Has("summary") && slices.Contains(j.Files, plan.SummaryJSON) {
		return errors.New("there is no file named json; write --summary=json, with the equals sign")
	}
	secrets, verb := &sink.Secrets{}, "hidden"
	if j.OnlyCheck {
		secrets.Places, verb = j.stdout, "found"
	} else if err := j.openOutputs(mainOutput{j.openPlainStdout, format.Contents{IsWhole: true, HasSecret: j.hasSecret}}); err != nil {
		return err
	}
	sinks := []sink.Sink{&sink.ReadAsText{Note: j.note}}
	if j.OnlyCheck || j.Summary != plan.SummaryNone {
		sinks = append(sinks, secrets)
	}
	if err := j.run(sinks...); err != nil {
		return err
	}
	j.negativeIf(j.OnlyCheck && secrets.Total > 0)
	if j.Summary == plan.SummaryText && secrets.Total == 0 && j.status == statusFailed {
		return nil
	}
	return j.printSummary(secrets.Summary(verb, j.unread))
}

func (j *job) hasSecret(text string) bool { return len(j.redactor.AppendRanges(nil, text)) > 0 }
