package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/input"
	"github.com/urllex/urllex/internal/pipeline"
	"github.com/urllex/urllex/internal/render"
)

type findOptions struct {
	options
	lineNumbers, fileNames, count, invalidOnly bool
}

func (a *app) findCommand() *cobra.Command {
	var o findOptions
	cmd := &cobra.Command{
		Use:   "find [FILE...]",
		Short: "Print the URLs in any text",
		Long: "Print the valid URLs in logs, JSON or prose, one a line. Lines may be of any length.\n" +
			"gzip, zstd and UTF-16 are known by their content.\n\n" +
			"Exit status: 0 if a URL was found, 1 if none was, 2 if the job failed.",
		Example: `  urllex find access.log.gz
  urllex find -Hn --scheme http,https notes.md app.log
  urllex find --invalid-only --grammar rfc3986 README.md
  urllex find --template '{registered_domain}' access.log | sort | uniq -c`,
		RunE: func(_ *cobra.Command, files []string) error { return a.find(&o, orStdin(files)) },
	}
	o.addGrammar(cmd, urllex.Lenient)
	o.addEncoding(cmd)
	o.addSchemes(cmd, "find only URLs with these `schemes`, such as http,https")
	o.addSecrets(cmd)
	o.addJobs(cmd)
	o.addFormat(cmd, "")
	flags := cmd.Flags()
	flags.BoolVarP(&o.lineNumbers, "line-number", "n", false, "put the line's number before each URL, and the file's name if there are several")
	flags.BoolVarP(&o.fileNames, "with-filename", "H", false, "put the file's name before each URL")
	flags.BoolVarP(&o.count, "count", "c", false, "print only the number of URLs in each file")
	flags.BoolVar(&o.invalidOnly, "invalid-only", false, "print the candidates that the grammar rejects instead, with the reasons")
	return cmd
}

// findBlockLine is the longest line that is searched in a block. A longer one is streamed.
const findBlockLine = 1 << 20

func (a *app) find(o *findOptions, names []string) (err error) {
	job := &findJob{findOptions: o, app: a, files: &input.Files{Names: names, Format: input.Format{Text: true, MaxLine: findBlockLine}}}
	rules, err := o.judge()
	if err != nil {
		return err
	}
	if job.format, err = o.findFormat(); err != nil {
		return err
	}
	if job.files.Opener, err = o.opener(a.stdin); err != nil {
		return err
	}
	if err = a.refuseLoop(names); err != nil {
		return err
	}
	if o.fileNames = o.fileNames || len(names) > 1 && (o.lineNumbers || o.count); !o.count {
		if err = a.print(string(job.format.Header())); err != nil {
			return err
		}
	}
	err = a.runWorkers(&o.options, job.files, func() pipeline.Worker {
		return &findWorker{job: job, judge: rules, view: o.view(rules.Grammar), finder: find.Finder{Grammar: rules.Grammar}}
	})
	a.negativeIf(job.total == 0)
	return err
}

func (o *findOptions) findFormat() (*render.Format, error) {
	switch structured := o.format != "" || o.fields != nil; {
	case structured && (o.lineNumbers || o.fileNames) && !o.count:
		return nil, errors.New("-n and -H would break the format; use the fields line and file")
	case structured || o.template != "":
		return o.outputFormat()
	case o.invalidOnly:
		return render.NewTemplate(`{url}\t{reason}\t{message}`)
	}
	return render.NewTemplate("{url}")
}
