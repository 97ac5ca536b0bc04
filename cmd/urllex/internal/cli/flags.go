package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/internal/secret/masked"
)

// options holds the flags that subcommands share. Each adds the groups it needs.
type options struct {
	inputOptions
	outputOptions
	secretOptions
	routeOptions
	grammar string
	jobs    uint8
	// hostFiles are inputs too, which no output may overwrite.
	hostFiles []string

	schemes       []string
	ranges        bool
	defaultScheme string

	format, template   string
	fields             []string
	decode, normalize  bool
	icannOnly, partial bool
	rawCells           bool
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func completeGrammar(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(judge.Names(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

func (o *options) addGrammar(cmd *cobra.Command, standard string) {
	o.takesGrammar = true
	cmd.Flags().StringVarP(&o.grammar, "grammar", "g", standard, "the `rules`: "+strings.Join(judge.Names(), ", ")+", or an .abnf file")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("grammar", completeGrammar))
}

func (o *options) addSchemes(cmd *cobra.Command, usage string) {
	cmd.Flags().StringSliceVar(&o.schemes, "scheme", nil, usage)
	var names []string
	for _, known := range schemes.All {
		names = append(names, known.Name)
	}
	complete(cmd, "scheme", names...)
}

// addList adds all that a subcommand needs to judge lists of URLs.
func (o *options) addList(cmd *cobra.Command) {
	o.addGrammar(cmd, urllex.RFC1738.Name())
	o.addInput(cmd)
	o.addSchemes(cmd, "reject URLs with other `schemes` than these, such as http,https")
	flags := cmd.Flags()
	flags.BoolVar(&o.ranges, "ranges", false, "reject ports over 65535 and IPv4 numbers over 255")
	flags.StringVar(&o.defaultScheme, "default-scheme", "", "give this `scheme` to bare URLs such as example.com/a")
	o.addJobs(cmd)
}

// addJobs adds the flags of every subcommand that runs a job.
func (o *options) addJobs(cmd *cobra.Command) {
	cmd.Flags().Bool(exitZero, false, "exit with 0 in place of 1, so that only a job that failed does not")
	cmd.Flags().Uint8VarP(&o.jobs, "jobs", "j", 0, "the `number` of cores to use, up to 255 (default: all)")
}

func (o *options) addFormat(cmd *cobra.Command, standard string) {
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", standard, "the output `format`: "+strings.Join(render.Formats, ", "))
	flags.StringSliceVar(&o.fields, "fields", nil, "the `fields` to print: "+strings.Join(field.Names(), ", "))
	flags.StringVar(&o.template, "template", "", "print each URL by this `text`, such as '{host} {query:id}'")
	flags.BoolVar(&o.decode, "decode", false, "decode %HH in the tokens, and + in the query")
	flags.BoolVar(&o.normalize, "normalize", false, "normalize valid URLs (RFC 3986 section 6.2), and drop default ports")
	flags.BoolVar(&o.rawCells, "raw-cells", false, "put no ' before a cell that a spreadsheet would run, such as -a.example")
	o.addICANNOnly(cmd)
	o.addRoutes(cmd)
	cmd.MarkFlagsMutuallyExclusive("template", "format")
	cmd.MarkFlagsMutuallyExclusive("template", "fields")
	complete(cmd, "format", render.Formats...)
	complete(cmd, "fields", field.Names()...)
}

func (o *options) addPartial(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.partial, "partial", false, "also print the tokens of an invalid URL that were complete before its fault")
	cmd.MarkFlagsMutuallyExclusive("partial", "valid-only")
}

func (o *options) addICANNOnly(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.icannOnly, "icann-only", false, "ignore private suffixes, so that the domain of a.b.pages.dev is pages.dev")
}

func loadJudge(name string) (judge.Judge, error) {
	if j, ok := judge.ByName(name); ok {
		return j, nil
	}
	abnf, err := readGrammarFile(name)
	if err != nil {
		return nil, err
	}
	g, err := urllex.Compile(escape.Text(name), abnf)
	return judge.Grammar{Rules: g}, suggestHostList(err, abnf)
}

func readGrammarFile(name string) ([]byte, error) {
	if _, err := os.Stat(name); name == input.Stdin || errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%q is no grammar and no file; the grammars are %s", name, strings.Join(judge.Names(), ", "))
	}
	file, err := new(input.Opener).Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer file.Close()
	abnf, err := io.ReadAll(io.LimitReader(file, 2<<20)) // the compiler names its lower limit
	if err != nil {
		return nil, fileError(name, err)
	}
	return abnf, nil
}

func (o *options) schemeNames() (names []string, err error) {
	for _, typed := range o.schemes {
		name, err := schemeName("--scheme", typed)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

// schemeName takes "HTTPS", "https:" and "https://" alike.
func schemeName(flag, typed string) (string, error) {
	name := strings.ToLower(strings.TrimRight(strings.TrimSpace(typed), ":/"))
	if u, err := urllex.Parse(urllex.RFC3986, name+"://a"); err != nil || u.Scheme() != name {
		return "", fmt.Errorf("%s: %q is not a scheme", flag, typed)
	}
	return name, nil
}

func (o *options) show(j judge.Judge) masked.Options {
	return masked.Options{Grammar: j.Splitter(), Redactor: o.redactor, Decode: o.decode, Normalize: o.normalize, ICANNOnly: o.icannOnly, Routes: o.patterns, Partial: o.partial}
}

func (o *options) outputFormat() (*render.Format, error) {
	if o.template != "" {
		return render.NewTemplate(o.template)
	}
	printed, err := render.NewFormat(cmp.Or(o.format, "jsonl"), o.fields)
	if err == nil && o.rawCells {
		printed.KeepCellsRaw()
	}
	return printed, err
}
