// Command bench compares urllex with its peers, in interleaved rounds of one
// run, and prints the results as Markdown. docs/performance.md describes it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

var (
	rounds    = flag.Int("rounds", 11, "rounds to run")
	suite     = flag.String("suite", "scan", "what to measure: scan, shapes, hostile, after, secrets, library, find, command, mixed, jobs, parquet or questions")
	only      = flag.String("only", "", "run only the contenders whose names match this `regexp`, and the baseline")
	chartFile = flag.String("chart", "", "draw the first list's results as an SVG `file`")
	command   = flag.String("urllex", "bin/urllex", "the built command, for the suites that run it")
	duckDB    = flag.String("duckdb", "duckdb", "DuckDB's command, for the jobs, parquet and questions suites")
	chDB      = flag.String("chdb", ".", "the `folder` where npm has installed chdb, which embeds ClickHouse, for the questions suite")
)

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] [FILE...]\n\nA FILE holds one URL a line, or is an access log named *.log.\nWith none, generated lists are used.")
		flag.PrintDefaults()
	}
	flag.Parse()
	suites := map[string]func(files []string){
		"scan": scanSuite, "shapes": shapesSuite, "hostile": hostileSuite, "after": afterSuite,
		"secrets": secretsSuite, "library": librarySuite, "find": findSuite, "command": commandSuite, "mixed": mixedSuite, "jobs": jobsSuite,
		"parquet": parquetSuite, "questions": questionsSuite,
	}
	if suites[*suite] == nil || *rounds < 1 {
		flag.Usage()
		os.Exit(2)
	}
	fmt.Printf("%s, %d cores, %s, kernel %s, %d rounds\n", measure.CPU(), runtime.NumCPU(), runtime.Version(), urllex.RFC1738.Kernel(), *rounds)
	suites[*suite](flag.Args())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// readLines returns the lines of a file that are not blank.
func readLines(file string) (lines []string) {
	for line := range strings.Lines(strings.TrimPrefix(string(must(os.ReadFile(file))), "\ufeff")) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	if lines == nil {
		log.Fatalf("%s is empty", file)
	}
	return lines
}

func heading(c corpus.Corpus) {
	fmt.Printf("\n### %s: %d lines of %.0f bytes on average\n\n", c.Name, len(c.URLs), c.MeanLength())
}
