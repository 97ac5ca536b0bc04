package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"mvdan.cc/xurls/v2"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

const (
	// barePattern is what the peers that take a pattern search for. It finds two
	// schemes and validates nothing.
	barePattern = `https?://[^ "]+`
	findBytes   = 200_000_000
)

// hyperscan is set by the file that its build tag selects.
var hyperscan func(text []byte) []measure.Contender

func findSuite(files []string) {
	if len(files) == 0 {
		c := corpus.AccessLog()
		compareFinders(c.Name, []byte(c.Text))
	}
	for _, file := range files {
		compareFinders(filepath.Base(file), must(os.ReadFile(file)))
	}
	c := corpus.SparseLog()
	compareFinders(c.Name, []byte(c.Text))
}

func compareFinders(name string, sample []byte) {
	text := bytes.Repeat(sample, findBytes/max(len(sample), 1)+1)
	file := writeRepeated("", string(text), 1)
	defer remove(file)
	contenders := []measure.Contender{
		{Name: "urllex", Pass: findAll(urllex.Lenient, text)},
		{Name: "urllex generic", Pass: findAll(urllex.Lenient.Generic(), text)},
		program("urllex find", new(lineCounter), *command, "find", file),
	}
	if hyperscan != nil {
		contenders = append(contenders, hyperscan(text)...)
	}
	if _, err := exec.LookPath("rg"); err == nil {
		contenders = append(contenders, program("rg -o", new(lineCounter), "rg", "-o", barePattern, file))
	}
	// The slow ones get the start of the text, or a round would take minutes.
	sizes := map[string]int{"regexp": min(len(text), 20_000_000), "xurls": min(len(text), 500_000)}
	contenders = append(contenders,
		measure.Contender{Name: "regexp", Pass: findByRegexp(regexp.MustCompile(barePattern), text[:sizes["regexp"]])},
		measure.Contender{Name: "xurls", Pass: findByRegexp(xurls.Strict(), text[:sizes["xurls"]])})

	fmt.Printf("\n### %s: %d MB\n\n| | MB read | MB/s | spread | found |\n|---|--:|--:|--:|--:|\n", name, len(text)/1e6)
	results := race(contenders)
	for _, r := range results {
		size := float64(cmp.Or(sizes[r.Name], len(text)))
		fmt.Printf("| %-14s | %5.1f | %7.1f | ±%2.0f%% | %d |\n", r.Name, size/1e6, 1000*size/r.Median(), 100*r.Spread(), r.Accepted)
	}
	fmt.Println()
	printRatio(results, "urllex", "Hyperscan")
	printRatio(results, "urllex find", "rg -o")
}

func findAll(g *urllex.Grammar, text []byte) func() int {
	finder := find.Finder{Grammar: g}
	return func() (found int) {
		for m := range finder.All(text) {
			if m.Tokens.Valid() {
				found++
			}
		}
		return found
	}
}

func findByRegexp(re *regexp.Regexp, text []byte) func() int {
	return func() int { return len(re.FindAllIndex(text, -1)) }
}
