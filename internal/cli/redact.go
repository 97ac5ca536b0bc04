package cli

import (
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
		RunE: func(_ *cobra.Command, files []string) error {
			redactor, out := redact.New(o.secretKeys...), &pendingWriter{dst: a.stdout}
			return a.eachText(&o, orStdin(files), out, func(_ string, text io.Reader) error {
				w := redactor.NewWriter(out)
				if _, err := io.Copy(w, text); err != nil {
					return err // without Close: a word that is cut short may be half a password
				}
				return w.Close()
			})
		},
	}
	o.addEncoding(cmd)
	o.addSecretKeys(cmd)
	return cmd
}
