package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/internal/judge"
)

func (a *app) filterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "filter TEST... [FILE...]",
		Short: "Print the records whose URL has a given host, scheme, path or key",
		Long: "Print the records whose URL matches, as they are written, secrets included. A URL\n" +
			"is read as a browser reads it, so no spelling of a host gets round a list. It must pass\n" +
			"every test, with any one of that test's values; --host, --hosts and --urls are one test.\n" +
			"A record whose URL cannot be read is never printed, but counted on standard error." + listHelp +
			"\n\nExit status: 0 if a record was selected, 1 if none was selected, 2 if the job failed.",
		Example: `  urllex filter --host example.com links.txt
  urllex filter -v --hosts blocked.txt --column url --invalid bad.csv pages.csv
  urllex filter -v --urls taken-down.txt links.txt
  urllex filter -c --scheme http --extension exe,msi links.txt
  urllex filter --log combined --path-prefix /api/ --has-key debug access.log`,
	}
	flags := a.runsJob(cmd, (*job).filter)
	v := &flags.values
	flags.addGrammar(judge.Browser{}.Name())
	flags.addInput()
	flags.addSchemes("test: the scheme is one of these `schemes`, such as http,https")
	flags.addJobs()
	flags.StringSliceVar(&v.Hosts, "host", nil, "test: the host is one of these `names` or a subdomain of one, or one of these IP addresses or CIDR ranges")
	flags.StringArrayVar(&v.HostFiles, "hosts", nil, "test: likewise for those in this `file`: a plain list, a hosts file, ||name^ rules, dnsmasq's, Unbound's or an RPZ")
	flags.StringArrayVar(&v.URLFiles, "urls", nil, "test: the URL is in this `file`, whatever its scheme, login and fragment; an entry with a final * is a prefix")
	flags.BoolVar(&v.Public, "public", false, "test: the host could be on the public internet, by its text alone; no name is resolved")
	flags.StringArrayVar(&v.PathPrefixes, "path-prefix", nil, "test: the path starts with one of these `prefixes`, such as /api/,/v2/")
	flags.StringSliceVar(&v.Extensions, "extension", nil, "test: the path has one of these `extensions`, such as pdf,tar.gz")
	flags.StringSliceVar(&v.Keys, "has-key", nil, "test: the query has one of these `keys`")
	flags.BoolVarP(&v.Invert, "invert-match", "v", false, "select the records that do not match")
	flags.BoolVarP(&v.Count, "count", "c", false, "print only the number of selected records in each file")
	flags.addDefaultScheme()
	flags.StringVar(&v.Invalid, "invalid", "", "write the records whose URL cannot be read to this `file`, secrets and all")
	flags.StringVar(&v.Dropped, "dropped", "", "write the other side, the records that are not selected, to this `file`, secrets and all")
	flags.addOutDir()
	flags.addSummary(plan.SummaryNone, summaryUsage)
	return cmd
}

func (j *job) filter() error {
	main := mainOutput{j.openStdout, format.Contents{DropsRecords: true}}
	selection, tally := &sink.Selection{Count: sink.Count{FileNames: j.Inputs.AreSeveral}}, &sink.Tally{HasReasons: true}
	if j.Count {
		selection.To = j.stdout
		main.open = func() (*output.File, error) {
			_, err := j.openStdout() // the count takes it, so that --invalid cannot
			return nil, err
		}
	}
	if err := j.openOutputs(main); err != nil {
		return err
	}
	sinks := []sink.Sink{selection}
	if j.Summary != plan.SummaryNone {
		sinks = append(sinks, tally)
	}
	if err := j.run(sinks...); err != nil {
		return err
	}
	j.negativeIf(selection.Total == 0 && j.unread.Resumed == 0)
	if j.Summary != plan.SummaryJSON {
		j.noteUnreadable(selection)
	}
	if j.Filter.MissedHosts() {
		j.remark("no URL had a host, so none could match --host or --hosts")
	}
	if j.Filter.MetBarePaths() {
		j.remark("some URLs are only a path, with no host, so they could not match --urls")
	}
	tally.Inputs = j.unread
	return j.printSummary(tally.Filtered(j.Filter.Matches()))
}

func (j *job) noteUnreadable(s *sink.Selection) {
	if s.Rejects == 0 {
		return
	}
	first := s.FirstReject
	note := fmt.Sprintf("records whose URL cannot be read are left out: %d, the first on line %d of %v",
		s.Rejects, first.Line, input.FileError(first.File, errors.New(string(first.Reason))))
	if first.Reason == urllex.NoScheme && j.DefaultScheme == "" && j.Log == "" {
		note += "; --default-scheme completes bare URLs, and --grammar target reads bare paths"
	} else if j.Invalid == "" {
		note += "; --invalid FILE keeps them"
	}
	j.remark(note)
}
