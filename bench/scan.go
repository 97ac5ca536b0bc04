package main

import (
	"fmt"
	"log"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/neturl"
)

// nativePeers are added by the files that build tags select.
var nativePeers []func(corpus.Corpus) []measure.Contender

func scanSuite(files []string) {
	if len(files) == 0 {
		for _, generate := range []func() corpus.Corpus{corpus.Web, corpus.Pages, corpus.Requests, corpus.Schemes} {
			compareOnURLs(generate())
		}
		compareOnTargets(corpus.Targets())
	}
	for _, file := range files {
		lines := readLines(file)
		if filepath.Ext(file) == ".log" {
			compareOnTargets(corpus.New("targets of "+filepath.Base(file), requestTargets(lines)))
		} else {
			compareOnURLs(corpus.New(filepath.Base(file), lines))
		}
	}
	compareOnURLs(corpus.Short())
}

func requestTargets(lines []string) (targets []string) {
	for _, line := range lines {
		_, request, _ := strings.Cut(line, `"`)
		if words := strings.Fields(request); len(words) > 1 {
			targets = append(targets, words[1])
		}
	}
	if targets == nil {
		log.Fatal(`no line has a request such as "GET /a HTTP/1.1"`)
	}
	return targets
}

func compareOnURLs(c corpus.Corpus) {
	buf := []byte(c.Text)
	contenders := []measure.Contender{{Name: "net/url", Pass: measure.NetURL(url.Parse, c.URLs)}}
	contenders = append(contenders, dropIns(c.URLs)...)
	for _, g := range []*urllex.Grammar{urllex.RFC1738, urllex.RFC3986} {
		contenders = append(contenders,
			measure.Contender{Name: "urllex " + g.Name(), Pass: measure.EachURL(g, c.URLs)},
			measure.Contender{Name: "urllex " + g.Name() + " span", Pass: hostBySpan(g, c.URLs)},
			measure.Contender{Name: "urllex " + g.Name() + " Parse", Pass: hostByParse(g, c.URLs)},
			measure.Contender{Name: "urllex " + g.Name() + " column", Pass: measure.Column(g, buf)},
			measure.Contender{Name: "urllex " + g.Name() + " host column", Pass: measure.HostColumn(g, buf)},
			measure.Contender{Name: "urllex " + g.Name() + " batch", Pass: measure.Batch(g, buf)},
			measure.Contender{Name: "urllex " + g.Name() + " generic", Pass: measure.EachURL(g.Generic(), c.URLs)})
		contenders = append(contenders, verdicts(g, buf)...)
	}
	contenders = append(contenders,
		measure.Contender{Name: "urllex whatwg", Pass: measure.WHATWG(c.URLs)},
		measure.Contender{Name: "urllex whatwg column", Pass: measure.WHATWGColumn(buf)})
	contenders = append(contenders, goPeers(c)...)
	for _, peer := range nativePeers {
		contenders = append(contenders, peer(c)...)
	}
	report(c, append(contenders, floors(c)...))
}

func compareOnTargets(c corpus.Corpus) {
	buf := []byte(c.Text)
	contenders := []measure.Contender{
		{Name: "net/url ParseRequestURI", Pass: measure.NetURL(url.ParseRequestURI, c.URLs)},
		{Name: "urllex neturl.ParseRequestURI", Pass: measure.NetURL(neturl.ParseRequestURI, c.URLs)},
		{Name: "urllex target", Pass: measure.EachURL(urllex.Target, c.URLs)},
		{Name: "urllex target column", Pass: measure.Column(urllex.Target, buf)},
		{Name: "urllex target batch", Pass: measure.Batch(urllex.Target, buf)},
		{Name: "urllex target generic", Pass: measure.EachURL(urllex.Target.Generic(), c.URLs)},
	}
	report(c, append(contenders, verdicts(urllex.Target, buf)...))
}

// dropIns returns package neturl's calls. Parse is called through a function value,
// as url.Parse is, so its result is on the heap.
func dropIns(urls []string) []measure.Contender {
	return []measure.Contender{
		{Name: "urllex neturl.Parse", Pass: measure.NetURL(neturl.Parse, urls)},
		{Name: "urllex neturl.ParseInto", Pass: parseInto(new(url.URL), urls)},
	}
}

//go:noinline
func parseInto(reused *url.URL, urls []string) func() int {
	return func() (accepted int) {
		for _, s := range urls {
			if neturl.ParseInto(reused, s) == nil {
				accepted++
			}
		}
		return accepted
	}
}

// hostBySpan and hostByParse count the URLs that have a host, in the two ways to get it.
//
//go:noinline
func hostBySpan(g *urllex.Grammar, urls []string) func() int {
	return func() (hosts int) {
		var t urllex.Tokens
		for _, u := range urls {
			g.ScanString(&t, u)
			span, _ := t.Span(urllex.Host)
			hosts += min(len(u[span.Start:span.End]), 1)
		}
		return hosts
	}
}

//go:noinline
func hostByParse(g *urllex.Grammar, urls []string) func() int {
	return func() (hosts int) {
		for _, s := range urls {
			u, _ := urllex.Parse(g, s)
			hosts += min(len(u.Host()), 1)
		}
		return hosts
	}
}

// verdicts returns CheckLines on each vector kernel, or on the portable one if there is no other.
func verdicts(best *urllex.Grammar, buf []byte) (contenders []measure.Contender) {
	kernels := urllex.Kernels()
	for _, kernel := range kernels[:max(len(kernels)-1, 1)] {
		g, _ := best.WithKernel(kernel)
		contenders = append(contenders, measure.Contender{Name: "urllex " + g.Name() + " verdicts " + kernel, Pass: measure.Verdicts(g, buf)})
	}
	return contenders
}

func isSelected(name string) bool { return must(regexp.MatchString(*only, name)) }

// race runs the first contender, and those of the others that -only selects.
func race(contenders []measure.Contender) []measure.Result {
	others := slices.DeleteFunc(slices.Clone(contenders[1:]), func(c measure.Contender) bool { return !isSelected(c.Name) })
	return measure.Rounds(*rounds, append(contenders[:1:1], others...))
}

func report(c corpus.Corpus, contenders []measure.Contender) {
	heading(c)
	results, count := race(contenders), float64(len(c.URLs))
	fmt.Printf("| | ns/URL | spread | GB/s | allocs/URL | accepted | against %s |\n|---|--:|--:|--:|--:|--:|--:|\n", results[0].Name)
	for _, r := range results {
		fmt.Printf("| %-30s | %7.1f | ±%2.0f%% | %5.2f | %4.1f | %5.1f%% | %5.1fx |\n", r.Name, r.Median()/count, 100*r.Spread(),
			float64(len(c.Text))/r.Median(), float64(r.Allocs)/count, 100*float64(r.Accepted)/count, r.Speedup(results[0]))
	}
	fmt.Println()
	for _, pair := range [][2]string{{"", "ada parse"}, {"", "ada can_parse"}, {" batch", "split + net/url"}} {
		for _, grammar := range []string{"rfc1738", "rfc3986"} {
			printRatio(results, "urllex "+grammar+pair[0], pair[1])
		}
	}
	printRatio(results, "urllex whatwg", "ada parse")
	printRatio(results, "urllex whatwg column", "ada parse")
	for _, grammar := range []string{"urllex rfc1738", "urllex rfc3986"} {
		for _, call := range []string{" column", " batch", " verdicts " + urllex.RFC3986.Kernel()} {
			printRatio(results, grammar+call, grammar)
		}
		printRatio(results, grammar+" span", grammar+" Parse")
	}
	if *chartFile != "" {
		drawChart(*chartFile, c, results)
		*chartFile = ""
	}
}

func printRatio(results []measure.Result, name, otherName string) {
	index := func(name string) int {
		return slices.IndexFunc(results, func(r measure.Result) bool { return r.Name == name })
	}
	if i, j := index(name), index(otherName); i >= 0 && j >= 0 {
		fmt.Printf("- %s against %s: %.2fx\n", name, otherName, results[i].Speedup(results[j]))
	}
}
