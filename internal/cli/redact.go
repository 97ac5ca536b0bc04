package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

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
		RunE: func(_ *cobra.Command, files []string) error { return a.redact(&o, orStdin(files)) },
	}
	o.addEncoding(cmd)
	o.addSecretKeys(cmd)
	return cmd
}

func (a *app) redact(o *options, names []string) error {
	opener, err := o.opener(a.stdin)
	if err != nil {
		return err
	}
	if err := a.refuseLoop(names); err != nil {
		return err
	}
	defer a.screen.showProgress(names, a.stdin, &opener.BytesRead)()
	redactor := redact.New(o.secretKeys...)
	for _, name := range names {
		text, err := opener.Open(name)
		if err != nil {
			a.fail(fileError(name, err))
			continue
		}
		w := redactor.NewWriter(a.stdout)
		_, err = io.Copy(w, text)
		text.Close()
		if err == nil {
			err = w.Close() // not after an error: a word that is cut short may be half a password
		}
		if _, isOutput := errors.AsType[outputError](err); isOutput {
			return err
		} else if err != nil {
			a.fail(fileError(name, err))
		}
	}
	return nil
}
