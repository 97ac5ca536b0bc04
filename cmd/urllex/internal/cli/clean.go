package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/urlutil"
	"github.com/urllex/urllex/whatwg"
)

type cleanOptions struct {
	options
	base, baseColumn, bareScheme          string
	dropKeys                              []string
	dropTracking, dropFragment, sortQuery bool
	unique, quiet                         bool
	maxUnique                             int64
}

func (a *app) cleanCommand() *cobra.Command {
	o := cleanOptions{options: options{grammar: judge.Browser{}.Name()}}
	o.redactor = redact.New()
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
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := o.refuseIdleFlags(cmd); err != nil {
				return err
			}
			return a.clean(&o, files)
		},
	}
	o.addInput(cmd)
	o.addSchemes(cmd, "reject URLs with other `schemes` than these, such as http,https")
	o.addJobs(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.bareScheme, "default-scheme", "", "give this `scheme` to bare URLs such as example.com/a")
	flags.StringVar(&o.base, "base", "", "resolve relative links against this `URL`")
	flags.StringVar(&o.baseColumn, "base-column", "", "resolve each link against the URL in the column or field of this `name`")
	flags.BoolVar(&o.dropTracking, "drop-tracking", false, "remove utm_*, fbclid, gclid and the like from the query")
	flags.StringSliceVar(&o.dropKeys, "drop-key", nil, "remove the query keys that match these `patterns`, such as 'ref,session*'")
	flags.BoolVar(&o.dropFragment, "drop-fragment", false, "remove the fragment")
	flags.BoolVar(&o.sortQuery, "sort-query", false, "sort the query by key")
	flags.BoolVar(&o.normalize, "normalize", false, "also normalize escapes (RFC 3986 section 6.2), so that /%7eann is /~ann")
	flags.BoolVar(&o.unique, "unique", false, "keep only the first record with each cleaned URL")
	flags.Int64Var(&o.maxUnique, "max-unique", 100_000_000, "fail past this `number` of distinct URLs, which take up to 40 bytes each")
	flags.StringVar(&o.invalid, "invalid", "", "write the invalid records to this `file`, secrets and all")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print no rejects, and no summary unless --summary asks for one")
	o.addOutDir(cmd)
	o.summary.add(cmd, summaryText)
	return cmd
}

// refuseIdleFlags catches the flags that would do nothing, such as one whose value is an unset variable.
func (o *cleanOptions) refuseIdleFlags(cmd *cobra.Command) error {
	for _, name := range []string{"column", "field", "base", "base-column", "default-scheme", "invalid"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	switch {
	case o.baseColumn != "" && o.readsLog():
		return errors.New("--base-column cannot go with --log; give --base")
	case o.baseColumn != "" && o.column.value == "" && o.field.value == "":
		return errors.New("--base-column needs --column or --field")
	case o.baseColumn != "" && o.baseColumn == o.field.value:
		return errors.New("--base-column: that is the field of the links themselves")
	case cmd.Flags().Changed("max-unique") && !o.unique:
		return errors.New("--max-unique needs --unique")
	case o.unique && o.resume:
		return errors.New("--resume cannot go with --unique, which would not know the URLs of the inputs that it passes over")
	case o.maxUnique < 1:
		return errors.New("--max-unique must be at least 1")
	}
	return o.summary.settle(cmd, o.quiet)
}

func (a *app) clean(o *cleanOptions, files []string) error {
	resolver, err := o.resolver()
	if err != nil {
		return err
	}
	o.logScheme = o.bareScheme
	j, err := a.newListJob(&o.options, files)
	if err != nil {
		return err
	}
	// The rejects share standard error with the summary, and would spoil its JSON.
	printsRejects := !o.quiet && o.summary != summaryJSON
	explains := printsRejects || o.summary == summaryJSON
	j.needs(format.Records, printsRejects)
	if o.baseColumn != "" {
		resolver.BaseCell = j.cellIndex(format.CellName{Flag: "--base-column", Name: o.baseColumn, IsOther: true})
	}
	if o.readsTargets(j.Format) {
		j.Steps = append(j.Steps, step.TargetsAsLinks())
	}
	if !resolver.IsIdle() {
		j.Steps = append(j.Steps, resolver.Step)
	}
	j.Steps = append(j.Steps, j.judging(explains)...)
	if o.normalize {
		j.Steps = append(j.Steps, step.Normalize)
	}
	editor := o.editor()
	if !editor.IsIdle() {
		j.Steps = append(j.Steps, editor.Step)
	}

	to, err := a.openOutputs(j, &o.options, j.openStdout)
	if err != nil {
		return err
	}
	unique := &sink.Unique{Seen: seen.NewSet(), Max: o.maxUnique}
	lines, table := &sink.Rewritten{Split: *to.split()}, &rows.Sink{Side: rows.ValidOrEmpty, Rewrites: true}
	if o.unique {
		lines.Unique = unique
		table.Unique = unique
	}
	tally := &sink.Tally{HasReasons: explains}
	j.Sinks = []sink.Sink{tally, to.sink(table, lines)}
	if printsRejects {
		j.Sinks = append(j.Sinks, &sink.Rejects{To: a.stderr, Show: o.show(j.judge)})
	}

	if err := a.run(j); err != nil {
		return err
	}
	a.negativeIf(tally.Invalid > 0)
	tally.Inputs = j.inputs
	return a.printSummary(o.summary, tally.Cleaned(unique.Duplicates, !o.readsLog()))
}

func (o *cleanOptions) resolver() (resolver *step.Resolver, err error) {
	resolver = &step.Resolver{HasOwnBases: o.baseColumn != ""}
	if o.bareScheme != "" {
		resolver.DefaultScheme, err = schemeName("--default-scheme", o.bareScheme)
		if err != nil {
			return nil, err
		}
	}
	if o.base == "" {
		return resolver, nil
	}
	err = resolver.SetBase(o.base)
	if fault, ok := errors.AsType[whatwg.Fault](err); ok {
		return nil, errors.New("--base: " + fault.Message())
	}
	return resolver, err
}

func (o *cleanOptions) editor() *step.Editor {
	editor := &step.Editor{SortQuery: o.sortQuery, DropFragment: o.dropFragment}
	if patterns := glob.NewSet(trimAll(o.dropKeys)); patterns != nil || o.dropTracking {
		editor.DropKey = func(key []byte) bool {
			return o.dropTracking && urlutil.IsTrackingKey(key) || patterns.Matches(text.View(key))
		}
	}
	return editor
}
