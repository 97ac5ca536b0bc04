package cli

import (
	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

func (a *app) findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find [FILE...]",
		Short: "Print the URLs in any text",
		Long: "Print the valid URLs in logs, JSON or prose, one a line. Lines may be of any length.\n" +
			"gzip, zstd, bzip2, xz and UTF-16 are known by their content.\n\n" +
			"Exit status: 0 if a URL was found, 1 if none was found, 2 if the job failed.",
		Example: `  urllex find access.log.gz
  urllex find -Hn --scheme http,https notes.md app.log
  urllex find --invalid-only --grammar rfc3986 README.md
  urllex find --template '{registered_domain}' access.log | sort | uniq -c`,
	}
	flags := a.runsJob(cmd, (*job).find)
	v := &flags.values
	flags.addGrammar(urllex.Lenient.Name())
	flags.addFiles()
	flags.addRefang()
	flags.addSchemes("find only URLs with these `schemes`, such as http,https")
	flags.addSecrets()
	flags.addJobs()
	flags.addFields("")
	flags.BoolVarP(&v.LineNumbers, "line-number", "n", false, "put the line's number before each URL, and the file's name if there are several")
	flags.BoolVarP(&v.FileNames, "with-filename", "H", false, "put the file's name before each URL")
	flags.BoolVarP(&v.Count, "count", "c", false, "print only the number of URLs in each file")
	flags.StringVar(&v.DefaultScheme, "default-scheme", "", "also find links that start with www., and give them this `scheme`")
	flags.BoolVar(&v.InvalidOnly, "invalid-only", false, "print the candidates that the grammar rejects instead, with the reasons")
	return cmd
}

func (j *job) find() error {
	fileNames := j.FileNames || j.Inputs.AreSeveral && (j.LineNumbers || j.Count)
	count := &sink.Count{FileNames: fileNames}
	printed := &sink.Print{To: j.stdout, Format: j.Printed, Show: j.Show, FileNames: fileNames, LineNumbers: j.LineNumbers}
	sinks := []sink.Sink{count}
	if j.Count {
		count.To = j.stdout
	} else {
		sinks = append(sinks, printed)
		if err := j.print(string(j.Printed.Header())); err != nil {
			return err
		}
	}
	if err := j.run(sinks...); err != nil {
		return err
	}
	j.negativeIf(count.Total == 0)
	j.noteGuarded(printed)
	return nil
}
