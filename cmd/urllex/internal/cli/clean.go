package cli

import (
	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/internal/judge"
)

func (a *app) cleanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clean [FILE...]",
		Short: "Print each URL of a list as a browser would write it",
		Long: "Print each URL as a browser would write it. With --column or --field, rewrite\n" +
			"that cell and keep the rest of its record. The output is data, so secrets stay.\n" +
			"With --log, print only the URLs; give --base if the log has no hosts.\n" +
			"What a browser would refuse is left out, and reported on standard error." + listHelp + verdictHelp,
		Example: `  urllex clean links.txt
  urllex clean --default-scheme https --drop-tracking --drop-fragment --unique links.txt
  urllex clean --column href --base-column page --invalid bad.csv crawl.csv > good.csv`,
	}
	flags := a.runsJob(cmd, (*job).clean)
	v := &flags.values
	v.Grammar = judge.Browser{}.Name()
	flags.addInput()
	flags.addSchemes("reject URLs with other `schemes` than these, such as http,https")
	flags.addJobs()
	flags.addDefaultScheme()
	flags.StringVar(&v.Base, "base", "", "resolve relative links against this `URL`")
	flags.StringVar(&v.BaseColumn, "base-column", "", "resolve each link against the URL in the column or field of this `name`")
	flags.BoolVar(&v.DropTracking, "drop-tracking", false, "remove utm_*, fbclid, gclid and the like from the query")
	flags.StringSliceVar(&v.DropKeys, "drop-key", nil, "remove the query keys that match these `patterns`, such as 'ref,session*'")
	flags.BoolVar(&v.DropFragment, "drop-fragment", false, "remove the fragment")
	flags.BoolVar(&v.SortQuery, "sort-query", false, "sort the query by key")
	flags.BoolVar(&v.Normalize, "normalize", false, "also normalize escapes (RFC 3986 section 6.2), so that /%7eann is /~ann")
	flags.BoolVar(&v.Unique, "unique", false, "keep only the first record with each cleaned URL")
	flags.Int64Var(&v.MaxUnique, "max-unique", 100_000_000, "fail past this `number` of distinct URLs, which take up to 40 bytes each")
	flags.addInvalid()
	flags.addQuiet()
	flags.addOutDir()
	flags.addSummary(plan.SummaryText, summaryUsage)
	return cmd
}

func (j *job) clean() error {
	if err := j.openOutputs(mainOutput{j.openStdout, format.Contents{DropsRecords: true, DecidesLate: j.Unique}}); err != nil {
		return err
	}
	unique := &sink.Unique{Max: j.MaxUnique}
	if j.Unique {
		unique.Seen = seen.NewSet()
		j.records.Unique = unique
	}
	tally := &sink.Tally{HasReasons: j.Explains}
	sinks := []sink.Sink{tally}
	if j.PrintsRejects {
		sinks = append(sinks, &sink.Rejects{To: j.stderr, Show: j.Show})
	}
	if err := j.run(sinks...); err != nil {
		return err
	}
	j.negativeIf(tally.Invalid > 0)
	tally.Inputs = j.unread
	return j.printSummary(tally.Cleaned(unique.Duplicates, !j.ReadsLog()))
}
