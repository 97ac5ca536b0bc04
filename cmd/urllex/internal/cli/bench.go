package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/internal/corpus"
	"github.com/urllex/urllex/internal/escape"
	"github.com/urllex/urllex/internal/measure"
)

// A benchmark takes no more than this from the start of a file.
const (
	maxBenchURLs  = 500_000
	maxBenchBytes = 64 << 20
)

func (a *app) benchCommand() *cobra.Command {
	var o options
	var rounds uint16
	cmd := &cobra.Command{
		Use:   "bench [FILE]",
		Short: "Measure every kernel and grammar on this machine",
		Long: "Time every kernel that this CPU can run, with every grammar, against net/url, in\n" +
			"interleaved rounds. With no FILE, a generated list of web links is used.",
		Example: `  urllex bench
  urllex bench --column url pages.csv
  urllex bench --format benchstat > $(hostname).txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, files []string) error { return a.bench(&o, files, int(rounds)) },
	}
	o.addInput(cmd)
	cmd.Flags().StringVarP(&o.grammar, "grammar", "g", "", "measure only these `rules`: a grammar's name, or an .abnf file")
	cmd.Flags().StringVar(&o.format, "format", "table", "the output `format`: table or benchstat")
	cmd.Flags().Uint16Var(&rounds, "rounds", 10, "the `number` of rounds")
	complete(cmd, "format", "table", "benchstat")
	return cmd
}

func (a *app) bench(o *options, files []string, rounds int) error {
	write, known := map[string]func(corpus.Corpus, []measure.Result) string{"table": benchTable, "benchstat": benchstat}[o.format]
	if !known || rounds == 0 {
		return errors.New("--format must be table or benchstat, and --rounds at least 1")
	}
	grammars := urllex.Grammars()
	if o.grammar != "" {
		g, err := loadGrammar(o.grammar)
		if err != nil {
			return err
		}
		grammars = []*urllex.Grammar{g}
	}
	c, err := a.benchCorpus(o, files)
	if err != nil {
		return err
	}
	contenders, buf := []measure.Contender{{Name: "net/url\t-\tsingle", Pass: measure.NetURL(url.Parse, c.URLs)}}, []byte(c.Text)
	for _, best := range grammars {
		for _, kernel := range urllex.Kernels() {
			g, _ := best.WithKernel(kernel)
			name := g.Name() + "\t" + g.Kernel()
			contenders = append(contenders,
				measure.Contender{Name: name + "\tsingle", Pass: measure.EachURL(g, c.URLs)},
				measure.Contender{Name: name + "\tbatch", Pass: measure.Batch(g, buf)})
		}
	}
	return a.print(write(c, measure.Rounds(rounds, contenders)))
}

func (a *app) benchCorpus(o *options, names []string) (corpus.Corpus, error) {
	if len(names) == 0 {
		return corpus.Web(), nil
	}
	j, err := a.newJob(o, names)
	if err != nil {
		return corpus.Corpus{}, err
	}
	j.Format, _, err = a.sourceFormat(o, urllex.Lenient)
	if err != nil {
		return corpus.Corpus{}, err
	}
	sample := &sink.Collect{MaxURLs: maxBenchURLs, MaxBytes: maxBenchBytes}
	j.Sinks = []sink.Sink{sample}
	var readErr error
	j.Fail = func(file string, err error) { readErr = fileError(file, err) }
	if err := j.Run(); err != nil && !errors.Is(err, sink.ErrFull) || readErr != nil {
		return corpus.Corpus{}, cmp.Or(readErr, err)
	}
	if sample.URLs == nil {
		return corpus.Corpus{}, fileError(names[0], errors.New("there are no URLs to measure"))
	}
	return corpus.New(escape.Text(names[0]), sample.URLs), nil
}

func benchTable(c corpus.Corpus, results []measure.Result) string {
	var out strings.Builder
	fmt.Fprintf(&out, "CPU:  %s, %s/%s, %s\nData: %s, %d lines of %.0f bytes on average; medians of %d rounds\n\n",
		measure.CPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), c.Name, len(c.URLs), c.MeanLength(), len(results[0].Nanos))
	rows := "grammar\tkernel\tcall\tns/URL\tspread\tGB/s\tvalid\tx net/url\t\n"
	for _, r := range results {
		count := float64(len(c.URLs))
		rows += fmt.Sprintf("%s\t%.1f\t±%.0f%%\t%.2f\t%.1f%%\t%.1f\t\n", r.Name, r.Median()/count, 100*r.Spread(),
			float64(len(c.Text))/r.Median(), 100*float64(r.Accepted)/count, r.Speedup(results[0]))
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = table.Write([]byte(rows)) // a strings.Builder cannot fail
	_ = table.Flush()
	return out.String()
}

func benchstat(c corpus.Corpus, results []measure.Result) string {
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\npkg: urllex\ncpu: %s\ndata: %s\n", runtime.GOOS, runtime.GOARCH, measure.CPU(), c.Name)
	plain := strings.NewReplacer("/", "_", " ", "_")
	for _, r := range results {
		key := strings.Split(plain.Replace(r.Name), "\t")
		for _, nanos := range r.Nanos {
			fmt.Fprintf(&out, "BenchmarkScan/grammar=%s/kernel=%s/call=%s\t%d\t%.2f ns/op\t%.2f MB/s\n",
				key[0], key[1], key[2], len(c.URLs), nanos/float64(len(c.URLs)), 1000*float64(len(c.Text))/nanos)
		}
	}
	return out.String()
}
