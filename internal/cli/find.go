package cli

import (
	"errors"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/render"
	"github.com/urllex/urllex/redact"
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
	o.addFormat(cmd, "")
	flags := cmd.Flags()
	flags.BoolVarP(&o.lineNumbers, "line-number", "n", false, "put the line's number before each URL, and the file's name if there are several")
	flags.BoolVarP(&o.fileNames, "with-filename", "H", false, "put the file's name before each URL")
	flags.BoolVarP(&o.count, "count", "c", false, "print only the number of URLs in each file")
	flags.BoolVar(&o.invalidOnly, "invalid-only", false, "print the candidates that the grammar rejects instead, with the reasons")
	return cmd
}

type findJob struct {
	*findOptions
	judge   judge.Judge
	view    render.View
	format  *render.Format
	finder  find.Finder
	item    judge.Item
	secrets []redact.Range
	out     pendingWriter
}

func (a *app) find(o *findOptions, files []string) (err error) {
	job := &findJob{findOptions: o, out: pendingWriter{dst: a.stdout}}
	if job.judge, err = o.judge(); err != nil {
		return err
	}
	job.view, job.finder.Grammar = o.view(job.judge.Grammar), job.judge.Grammar
	if job.format, err = o.findFormat(); err != nil {
		return err
	}
	if o.fileNames = o.fileNames || len(files) > 1 && (o.lineNumbers || o.count); !o.count {
		job.out.buf = job.format.Header()
	}
	total := 0
	err = a.eachText(&o.options, files, &job.out, func(name string, text io.Reader) error {
		found, err := job.search(name, text)
		total += found
		return err
	})
	a.negativeIf(total == 0)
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

func (job *findJob) search(name string, text io.Reader) (found int, err error) {
	var prefix []byte
	if job.fileNames {
		prefix = []byte(placeColour.Sprint(render.Text(name) + ":"))
	}
	needsLines := job.lineNumbers || job.format.Has("line")
	s := job.finder.NewScanner(text)
	for s.Scan() {
		m := s.Match()
		if m.Tokens.Valid() == job.invalidOnly || !m.TooLong && !job.judge.AllowsScheme(m.Value) {
			continue
		}
		if found++; job.count {
			continue
		}
		job.item.Reset(name, 0, 0, m.Value)
		job.item.Tokens = m.Tokens
		if needsLines {
			job.item.Line = s.Line()
		}
		job.print(prefix, m)
	}
	if job.count {
		job.out.buf = append(strconv.AppendInt(append(job.out.buf, prefix...), int64(found), 10), '\n')
	}
	return found, s.Err()
}

func (job *findJob) print(prefix []byte, m *find.Match) {
	if m.TooLong {
		job.item.Reject(urllex.TooLong, 0, "the URL is longer than 1 MiB")
	} else if job.invalidOnly {
		job.judge.Settle(&job.item)
	}
	buf := job.out.buf
	buf = append(buf, prefix...)
	if job.lineNumbers {
		buf = append(strconv.AppendInt(buf, int64(job.item.Line), 10), ':')
	}
	if job.secrets = job.secrets[:0]; m.Embedded && job.view.Redactor != nil {
		job.secrets = m.AppendSecrets(job.secrets, job.view.Redactor)
	}
	job.view.Set(&job.item, job.secrets...)
	if job.out.buf = job.format.Append(buf, &job.view); len(job.out.buf) > maxPending {
		job.out.flush()
	}
}
