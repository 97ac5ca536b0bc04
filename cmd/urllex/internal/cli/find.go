package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/prose"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
)

type findOptions struct {
	options
	lineNumbers, fileNames, count, invalidOnly bool
	takesWWW                                   bool
}

func (a *app) findCommand() *cobra.Command {
	var o findOptions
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
		RunE: func(cmd *cobra.Command, files []string) error {
			o.takesWWW = cmd.Flags().Changed("default-scheme")
			return a.find(&o, files)
		},
	}
	o.addGrammar(cmd, urllex.Lenient.Name())
	o.addFiles(cmd)
	o.addRefang(cmd)
	o.addSchemes(cmd, "find only URLs with these `schemes`, such as http,https")
	a.addSecrets(cmd, &o.secretOptions)
	o.addJobs(cmd)
	o.addFormat(cmd, "")
	flags := cmd.Flags()
	flags.BoolVarP(&o.lineNumbers, "line-number", "n", false, "put the line's number before each URL, and the file's name if there are several")
	flags.BoolVarP(&o.fileNames, "with-filename", "H", false, "put the file's name before each URL")
	flags.BoolVarP(&o.count, "count", "c", false, "print only the number of URLs in each file")
	flags.StringVar(&o.defaultScheme, "default-scheme", "", "also find links that start with www., and give them this `scheme`")
	flags.BoolVar(&o.invalidOnly, "invalid-only", false, "print the candidates that the grammar rejects instead, with the reasons")
	return cmd
}

func (a *app) find(o *findOptions, names []string) error {
	printed, err := o.findFormat()
	if err != nil {
		return err
	}
	if err := o.refuseUnusedRoutes(printed); err != nil {
		return err
	}
	schemes, err := o.schemeNames()
	if err != nil {
		return err
	}
	j, err := a.newGrammarJob(&o.options, names)
	if err != nil {
		return err
	}
	if j.judge.Repairs() {
		return errors.New("find cannot use --grammar whatwg; pipe its output to urllex clean")
	}
	show := o.show(j.judge)
	links := &prose.Links{Options: prose.Options(), Grammar: j.judge.Subset(), Invalid: o.invalidOnly}
	if o.takesWWW {
		links.DefaultScheme, err = schemeName("--default-scheme", o.defaultScheme)
		if err != nil {
			return err
		}
	}
	j.Format = links
	j.Opener.Refangs = o.refang
	j.needs(format.OnlyURLs, !o.count && (o.lineNumbers || printed.Has("line") || printed.Has("col")))
	if schemes != nil {
		j.Steps = append(j.Steps, step.KeepSchemes(schemes))
	}
	fileNames := o.fileNames || j.hasSeveral && (o.lineNumbers || o.count)
	count := &sink.Count{FileNames: fileNames}
	j.Sinks = []sink.Sink{count}
	if o.count {
		count.To = a.stdout
	} else {
		links.Redactor = show.Redactor
		if o.invalidOnly {
			j.Steps = append(j.Steps, step.Explain(j.judge))
		}
		j.Sinks = append(j.Sinks, &sink.Print{To: a.stdout, Format: printed, Show: show, FileNames: fileNames, LineNumbers: o.lineNumbers})
		if err := a.print(string(printed.Header())); err != nil {
			return err
		}
	}
	err = a.run(j)
	a.negativeIf(count.Total == 0)
	return err
}

func (o *findOptions) findFormat() (*render.Format, error) {
	switch structured := o.format != "" || o.fields != nil; {
	case structured && (o.lineNumbers || o.fileNames) && !o.count:
		return nil, errors.New("-n and -H would break the format; use the fields line and file")
	case structured || o.template != "":
		return o.formatWithNoCells()
	case o.invalidOnly:
		return render.NewTemplate(`{url}\t{reason}\t{message}`)
	}
	return render.NewTemplate("{url}")
}

func (o *options) formatWithNoCells() (*render.Format, error) {
	printed, err := o.outputFormat()
	if err != nil {
		return nil, err
	}
	printed.BindCells(func(name string) int {
		err = fmt.Errorf("free text has no cells, so there is no field cell:%s; try parse", name)
		return 0
	})
	return printed, err
}
