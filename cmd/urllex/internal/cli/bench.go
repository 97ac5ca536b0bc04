package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/benchmark"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/judge"
)

// A benchmark takes no more than this from the start of a file.
const (
	maxBenchURLs  = 500_000
	maxBenchBytes = 64 << 20
)

const maxCheckBytes = 16 << 30

type benchOptions struct {
	flags                  *flagSet
	grammar, format        string
	label, checkSize, list string
	rounds                 uint16
}

func (a *app) benchCommand() *cobra.Command {
	var o benchOptions
	cmd := &cobra.Command{
		Use:   "bench [FILE]",
		Short: "Measure every kernel and grammar on this machine",
		Long: "Time every kernel that this CPU can run, with every grammar, against net/url, in\n" +
			"interleaved rounds, and a whole check from one core to all. With no FILE, a\n" +
			"generated list is used, which is the same on every machine.",
		Example: `  urllex bench
  urllex bench --column url pages.csv
  urllex bench --format json --label zen5 > zen5.json
  urllex bench compare --chart cpus.svg zen5.json graviton4.json`,
		Args: cobra.MaximumNArgs(1),
		// A command with subcommands would otherwise complete no files.
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE:              func(_ *cobra.Command, files []string) error { return a.bench(&o, files) },
	}
	flags := newFlagSet(cmd)
	o.flags = flags
	flags.addInput()
	flags.StringVarP(&o.grammar, "grammar", "g", "", "measure only these `rules`: a grammar's name, or an .abnf file")
	flags.StringVar(&o.format, "format", "table", "the output `format`: table, json or benchstat")
	flags.StringVar(&o.label, "label", "", "the `name` of this machine in a comparison")
	flags.Uint16Var(&o.rounds, "rounds", 10, "the `number` of rounds")
	flags.StringVar(&o.checkSize, "check-size", "256MiB", "time a whole check on a temporary file of this `size`; 0 leaves it out")
	flags.StringVar(&o.list, "list", "traffic", "with no FILE, the generated `list`: traffic, with long requests in it, or web, which is only links")
	complete(cmd, "list", "traffic", "web")
	complete(cmd, "format", "table", "json", "benchstat")
	cmd.AddCommand(a.compareCommand())
	return cmd
}

func (a *app) bench(o *benchOptions, files []string) error {
	if o.format != "table" && o.format != "json" && o.format != "benchstat" {
		return fmt.Errorf("--format: %q is not table, json or benchstat", o.format)
	}
	trials, err := a.benchPlan(o, files)
	if err != nil {
		return err
	}
	report, err := trials.Run()
	if err != nil {
		return err
	}
	switch o.format {
	case "table":
		return a.print(report.Table())
	case "benchstat":
		return a.print(report.Benchstat())
	}
	document, err := report.JSON()
	if err != nil {
		return err
	}
	return a.print(document)
}

func (a *app) benchPlan(o *benchOptions, files []string) (*benchmark.Plan, error) {
	if o.rounds == 0 {
		return nil, errors.New("--rounds must be at least 1")
	}
	checkBytes, err := humanize.ParseBytes(o.checkSize)
	if err != nil || checkBytes > maxCheckBytes {
		return nil, fmt.Errorf("--check-size: %q is not a size from 0 to 16GiB", o.checkSize)
	}
	trials := &benchmark.Plan{
		Label:      o.label,
		Version:    version(),
		Rounds:     int(o.rounds),
		Grammars:   append(urllex.Grammars(), judge.Browser{}.Subset()),
		Checks:     []benchmark.Check{{Grammar: urllex.RFC1738, Flag: "rfc1738"}, {Grammar: urllex.RFC3986, Flag: "rfc3986"}},
		CheckBytes: int64(checkBytes),
		Note:       a.remark,
	}
	if o.grammar != "" {
		j, err := plan.LoadJudge(o.grammar)
		if err != nil {
			return nil, err
		}
		g := j.Subset()
		trials.Grammars = []*urllex.Grammar{g}
		trials.Checks = []benchmark.Check{{Grammar: g, Flag: o.grammar}}
		if info, err := os.Stat(o.grammar); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			a.remark("a whole check is not measured: it could not read the grammar from a pipe again")
			trials.Checks = nil
		}
	}
	switch {
	case len(files) > 0 && o.flags.Changed("list"):
		err = errors.New("--list cannot go with a FILE")
	case len(files) > 0:
		trials.Corpus, err = a.benchCorpus(o.flags.typed(files))
	case o.list == "traffic":
		trials.Corpus = corpus.Traffic()
	case o.list == "web":
		trials.Corpus = corpus.Web()
	default:
		err = fmt.Errorf("--list: %q is not traffic or web", o.list)
	}
	return trials, err
}

func (a *app) benchCorpus(flags plan.Flags) (corpus.Corpus, error) {
	names := flags.Files
	j, err := a.newJob(flags)
	if err != nil {
		return corpus.Corpus{}, err
	}
	if len(j.entries) == 0 {
		return corpus.Corpus{}, input.FileError(names[0], errNoURLs)
	}
	sample := &sink.Collect{MaxURLs: maxBenchURLs, MaxBytes: maxBenchBytes}
	run := j.pipeline(sample)
	var readErr error
	run.Fail = func(file string, err error) { readErr = input.FileError(file, err) }
	if err := run.Run(); err != nil && !errors.Is(err, sink.ErrFull) || readErr != nil {
		return corpus.Corpus{}, cmp.Or(readErr, err)
	}
	if sample.URLs == nil {
		return corpus.Corpus{}, input.FileError(names[0], errNoURLs)
	}
	return corpus.New(escape.Text(names[0]), sample.URLs), nil
}

var errNoURLs = errors.New("there are no URLs to measure")
