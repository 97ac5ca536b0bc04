package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/redact"
)

func (a *app) redactCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "redact [FILE...]",
		Short: "Copy text with the secrets of its URLs hidden",
		Long: "Copy text byte for byte, but with REDACTED for passwords and secret query values.\n" +
			"gzip and zstd are decompressed, and UTF-16 is written as UTF-8.\n\n" +
			"Exit status: 0, or 2 if the job failed.",
		Example: `  urllex redact app.log.gz > shareable.log
  tail -f access.log | urllex redact --secret-key session`,
		RunE: func(_ *cobra.Command, files []string) error { return a.redact(&o, files) },
	}
	o.addEncoding(cmd)
	o.addSecretKeys(cmd)
	return cmd
}

func (a *app) redact(o *options, names []string) error {
	j, err := a.newJob(o, names)
	if err != nil {
		return err
	}
	defer a.screen.ShowProgress(j.Names, j.Opener)()
	redactor := redact.New(o.secretKeys...)
	for _, name := range j.Names {
		err := a.redactFile(j.Opener, name, redactor.NewWriter(a.stdout))
		if _, isOutput := errors.AsType[*output.Error](err); isOutput {
			return err
		}
		if err != nil {
			a.fail(fileError(name, err))
		}
	}
	return nil
}

func (a *app) redactFile(opener *input.Opener, name string, w *redact.Writer) error {
	text, err := opener.Open(name)
	if err != nil {
		return err
	}
	defer text.Close()
	if _, err := io.Copy(w, text); err != nil {
		return err // without closing w: a word that is cut short may be half a password
	}
	if note := text.Note(); note != "" {
		a.note(name, note)
	}
	return w.Close()
}
