package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/urlutil"
)

type filterOptions struct {
	options
	hosts, pathPrefixes, extensions, keys []string
	invert, count, public                 bool
}

// filterTests are the flags of which filter needs one.
var filterTests = []string{"host", "hosts", "public", "scheme", "path-prefix", "extension", "has-key"}

func (a *app) filterCommand() *cobra.Command {
	var o filterOptions
	cmd := &cobra.Command{
		Use:   "filter TEST... [FILE...]",
		Short: "Print the records whose URL has a given host, scheme, path or key",
		Long: "Print the records whose URL matches, as they are written, secrets included. A URL\n" +
			"is read as a browser reads it, so no spelling of a host gets round a list. It must pass\n" +
			"every test, with any one of that test's values; --host and --hosts are one test.\n" +
			"A record whose URL cannot be read is never printed, but counted on standard error." + listHelp +
			"\n\nExit status: 0 if a record was selected, 1 if none was selected, 2 if the job failed.",
		Example: `  urllex filter --host example.com links.txt
  urllex filter -v --hosts blocked.txt --column url --invalid bad.csv pages.csv
  urllex filter -c --scheme http --extension exe,msi links.txt
  urllex filter --log combined --path-prefix /api/ --has-key debug access.log`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := refuseIdleTests(cmd); err != nil {
				return err
			}
			if err := o.summary.settle(cmd, false); err != nil {
				return err
			}
			return a.filter(&o, files)
		},
	}
	o.addGrammar(cmd, judge.Browser{}.Name())
	o.addInput(cmd)
	o.addSchemes(cmd, "test: the scheme is one of these `schemes`, such as http,https")
	o.addJobs(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&o.hosts, "host", nil, "test: the host is one of these `names` or a subdomain of one, or one of these IP addresses or CIDR ranges")
	flags.StringArrayVar(&o.hostFiles, "hosts", nil, "test: likewise for those in this `file`: a plain list, a hosts file, ||name^ rules, dnsmasq's or an RPZ")
	flags.BoolVar(&o.public, "public", false, "test: the host could be on the public internet, by its text alone; no name is resolved")
	flags.StringArrayVar(&o.pathPrefixes, "path-prefix", nil, "test: the path starts with one of these `prefixes`, such as /api/,/v2/")
	flags.StringSliceVar(&o.extensions, "extension", nil, "test: the path has one of these `extensions`, such as pdf,tar.gz")
	flags.StringSliceVar(&o.keys, "has-key", nil, "test: the query has one of these `keys`")
	flags.BoolVarP(&o.invert, "invert-match", "v", false, "select the records that do not match")
	flags.BoolVarP(&o.count, "count", "c", false, "print only the number of selected records in each file")
	flags.StringVar(&o.defaultScheme, "default-scheme", "", "give this `scheme` to bare URLs such as example.com/a")
	flags.StringVar(&o.invalid, "invalid", "", "write the records whose URL cannot be read to this `file`, secrets and all")
	flags.StringVar(&o.dropped, "dropped", "", "write the other side, the records that are not selected, to this `file`, secrets and all")
	o.addOutDir(cmd)
	o.summary.add(cmd, summaryNone)
	return cmd
}

// refuseIdleTests also catches a value that is an unset variable, with which a block list would block nothing.
func refuseIdleTests(cmd *cobra.Command) error {
	flags := cmd.Flags()
	for _, name := range append([]string{"column", "field", "default-scheme", "invalid", "dropped"}, filterTests...) {
		flag := flags.Lookup(name)
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(interface{ GetSlice() []string }); ok {
			values = list.GetSlice()
		}
		if flag.Changed && len(values) == 0 || flag.Changed && slices.Contains(values, "") {
			return fmt.Errorf("--%s has an empty value", name)
		}
	}
	switch hasTest := slices.ContainsFunc(filterTests, flags.Changed); {
	case !hasTest && !flags.Changed("where"):
		return errors.New("filter needs a test: --" + strings.Join(filterTests, ", --") + ", --where")
	case !hasTest && flags.Changed("invert-match"):
		return errors.New("-v does not invert --where, and there is no other test")
	case !hasTest && flags.Changed("dropped"):
		return errors.New("--dropped does not get what --where skips, and there is no other test")
	}
	return nil
}

func (a *app) filter(o *filterOptions, files []string) error {
	filter, err := o.newFilter()
	if err != nil {
		return err
	}
	o.schemes = nil // here they are a test, and no policy
	j, err := a.newListJob(&o.options, files)
	if err != nil {
		return err
	}
	filter.Judge = j.judge
	filter.Lists, err = a.loadHosts(o, j.Names)
	if err != nil {
		return err
	}
	j.Steps = append(j.judging(true), filter.Step)
	// A count takes standard output too, so that --invalid cannot.
	to, err := a.openOutputs(j, &o.options, j.openStdout)
	if err != nil {
		return err
	}
	selection, tally := &sink.Selection{Count: sink.Count{FileNames: j.hasSeveral}}, &sink.Tally{HasReasons: true}
	if o.count {
		selection.To = a.stdout
		to.main = nil
	}
	j.Sinks = []sink.Sink{selection}
	j.needs(format.Records, true)
	j.Format.Settings().WritesNoRecords = to.areUnused()
	if !to.areUnused() {
		split := to.split()
		split.KeepsEmpty = true
		j.Sinks = append(j.Sinks, to.sink(&rows.Sink{Side: rows.ValidOrEmpty}, split))
	}
	if o.summary != summaryNone {
		j.Sinks = append(j.Sinks, tally)
	}
	if err := a.run(j); err != nil {
		return err
	}
	a.negativeIf(selection.Total == 0 && j.inputs.Resumed == 0)
	if o.summary != summaryJSON {
		a.noteUnreadable(o, selection)
	}
	if filter.MissedHosts() {
		a.remark("no URL had a host, so none could match --host or --hosts")
	}
	matches := map[string]int64{}
	for _, list := range filter.Lists {
		matches[list.Name] = list.Matches.Load()
	}
	tally.Inputs = j.inputs
	return a.printSummary(o.summary, tally.Filtered(matches))
}

// newFilter returns all tests but that of the host.
func (o *filterOptions) newFilter() (filter *step.Filter, err error) {
	filter = &step.Filter{Invert: o.invert, Public: o.public}
	filter.Schemes, err = o.schemeNames()
	if err != nil {
		return nil, err
	}
	for _, value := range o.pathPrefixes {
		// A comma is part of a path, unless another path follows it.
		for typed := range strings.SplitSeq(strings.ReplaceAll(value, ",/", "\x00/"), "\x00") {
			prefix, err := step.PathPrefix(typed)
			if err != nil {
				return nil, fmt.Errorf("--path-prefix: %q %w", typed, err)
			}
			filter.PathPrefixes = append(filter.PathPrefixes, prefix)
		}
	}
	for _, typed := range o.extensions {
		extension, err := step.Extension(typed)
		if err != nil {
			return nil, fmt.Errorf("--extension: %q %w", typed, err)
		}
		filter.Extensions = append(filter.Extensions, extension)
	}
	for _, typed := range o.keys {
		key := strings.TrimSpace(typed)
		if key == "" || strings.ContainsAny(key, "=&") {
			return nil, errors.New("--has-key takes the names of keys, with no = or &")
		}
		filter.Keys = append(filter.Keys, urlutil.Decode(key))
	}
	return filter, nil
}

func (a *app) noteUnreadable(o *filterOptions, s *sink.Selection) {
	if s.Rejects == 0 {
		return
	}
	first := s.FirstReject
	note := fmt.Sprintf("records whose URL cannot be read are left out: %d, the first on line %d of %v",
		s.Rejects, first.Line, fileError(first.File, errors.New(string(first.Reason))))
	if first.Reason == urllex.NoScheme && o.defaultScheme == "" && o.log == "" {
		note += "; --default-scheme completes bare URLs, and --grammar target reads bare paths"
	} else if o.invalid == "" {
		note += "; --invalid FILE keeps them"
	}
	a.remark(note)
}
