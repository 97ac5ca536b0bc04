package benchmark

import (
	"crypto/sha256"
	"fmt"
	"math"
	"net/url"
	"runtime"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

// Plan says what to measure.
type Plan struct {
	Label string
	// Version is that of this urllex.
	Version  string
	Corpus   corpus.Corpus
	Rounds   int
	Grammars []*urllex.Grammar
	// Checks are the grammars under which the whole command is timed, on a
	// file of about CheckBytes.
	Checks     []Check
	CheckBytes int64
	// Note is told if the whole command could not be timed.
	Note func(string)
}

// trial is a result that is yet to be timed.
type trial struct {
	Result
	pass func() int
}

// Run measures this machine.
func (p *Plan) Run() (*Report, error) {
	trials := p.libraryTrials()
	command := &checkCommand{}
	defer command.close()
	checks, err := command.trials(p)
	if err != nil {
		// The rest is still worth having, as in a container with nowhere to write.
		p.Note("a whole check is not measured: " + err.Error())
	}
	trials = append(trials, checks...)

	results := timeTrials(p.Rounds, trials)
	if command.failure != nil {
		return nil, command.failure
	}
	return &Report{
		Format:        formatName,
		FormatVersion: formatVersion,
		Label:         p.Label,
		URLLexVersion: p.Version,
		GoVersion:     runtime.Version(),
		Machine: Machine{
			CPU:      measure.CPU(),
			OS:       runtime.GOOS,
			Arch:     runtime.GOARCH,
			Cores:    runtime.NumCPU(),
			Kernels:  urllex.Kernels(),
			Features: measure.Features(),
		},
		Data: Data{
			Name:   p.Corpus.Name,
			Lines:  len(p.Corpus.URLs),
			Bytes:  len(p.Corpus.Text),
			SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(p.Corpus.Text))),
		},
		Rounds:  p.Rounds,
		Results: results,
	}, nil
}

// libraryTrials returns the baseline, and then each call on each kernel.
func (p *Plan) libraryTrials() (trials []trial) {
	urls, buf := p.Corpus.URLs, []byte(p.Corpus.Text)
	add := func(grammar, kernel string, call Call, pass func() int) {
		trials = append(trials, trial{Result{Grammar: grammar, Kernel: kernel, Call: call, Cores: 1, Lines: len(urls)}, pass})
	}
	add(baseline, "", single, measure.NetURL(url.Parse, urls))
	for _, best := range p.Grammars {
		if best == browser.Plain { // package whatwg has one call, on the best kernel
			add(best.Name(), best.Kernel(), single, measure.WHATWG(urls))
			continue
		}
		for _, kernel := range urllex.Kernels() {
			g, _ := best.WithKernel(kernel)
			add(g.Name(), kernel, single, measure.EachURL(g, urls))
			add(g.Name(), kernel, column, measure.Column(g, buf))
			add(g.Name(), kernel, batch, measure.Batch(g, buf))
			add(g.Name(), kernel, verdicts, measure.Verdicts(g, buf))
		}
	}
	return trials
}

// timeTrials holds each trial against the first.
func timeTrials(rounds int, trials []trial) []Result {
	contenders := make([]measure.Contender, len(trials))
	for i, t := range trials {
		contenders[i] = measure.Contender{Pass: t.pass}
	}
	timings := measure.Rounds(rounds, contenders)
	results := make([]Result, len(trials))
	for i, timing := range timings {
		r := trials[i].Result
		lines := float64(r.Lines)
		r.Valid = timing.Accepted
		r.NanosPerURL = rounded(timing.Median() / lines)
		r.Spread = rounded(timing.Spread())
		r.TimesNetURL = rounded(timing.Speedup(timings[0]) * lines / float64(trials[0].Lines))
		for _, nanos := range timing.Nanos {
			r.Samples = append(r.Samples, rounded(nanos/lines))
		}
		results[i] = r
	}
	return results
}

// rounded drops digits that are only noise.
func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }
