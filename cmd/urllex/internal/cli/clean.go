package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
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
	base, baseColumn, bareScheme, invalid string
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
	flags.BoolVar(&o.unique, "unique", false, "keep only the first record with each cleaned URL")
	flags.Int64Var(&o.maxUnique, "max-unique", 100_000_000, "fail past this `number` of distinct URLs, which take up to 40 bytes each")
	flags.StringVar(&o.invalid, "invalid", "", "write the invalid records to this `file`, secrets and all")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print no rejects and no summary")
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
	case o.maxUnique < 1:
		return errors.New("--max-unique must be at least 1")
	}
	return nil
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
	j.needs(format.Records, !o.quiet)
	if o.baseColumn != "" {
		resolver.BaseCell = j.cellIndex(format.CellName{Flag: "--base-column", Name: o.baseColumn, IsOther: true})
	}
	if o.readsTargets(j.Format) {
		j.Steps = append(j.Steps, step.TargetsAsLinks())
	}
	if !resolver.IsIdle() {
		j.Steps = append(j.Steps, resolver.Step)
	}
	j.Steps = append(j.Steps, j.judging(!o.quiet)...)
	editor := o.editor()
	if !editor.IsIdle() {
		j.Steps = append(j.Steps, editor.Step)
	}

	out := &sink.Rewritten{Split: sink.Split{Files: j.outputs}, MaxUnique: o.maxUnique}
	if o.unique {
		out.Seen = seen.NewSet()
	}
	out.Valid, err = j.outputs.Open("standard output", "-")
	if err == nil {
		out.Invalid, err = j.outputs.Open("--invalid", o.invalid)
	}
	if err != nil {
		return j.outputs.Close(err)
	}
	tally := &sink.Tally{}
	j.Sinks = []sink.Sink{tally, out}
	if !o.quiet {
		j.Sinks = append(j.Sinks, &sink.Rejects{To: a.stderr, Show: o.show(j.judge)})
	}

	if err := a.run(j); err != nil {
		return err
	}
	a.negativeIf(tally.Invalid > 0)
	if !o.quiet {
		_, err = io.WriteString(a.stderr, tally.LeftOut(out.Duplicates, !o.readsLog()))
	}
	return err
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
