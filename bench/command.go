package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

const commandLines = 10_000_000

// commandSuite times the built command beside wc -l, on a list repeated to ten
// million lines, and on an access log.
func commandSuite(files []string) {
	c, accessLog := webAndLog(files)
	timeCommands(c, "", []string{
		"check -q -g rfc3986",
		"check -q -g rfc1738",
		"check -q -g rfc3986 --jobs 1",
		"check -g rfc3986",
		"check -g rfc3986 --scheme http,https --ranges",
		"check -g rfc1738 --scheme http,https --ranges",
		"parse -g rfc3986",
		"parse -g rfc3986 --template {registered_domain}",
		"clean",
		"clean --drop-tracking --sort-query --unique",
	})
	timeCommands(corpus.Dirty(c), "half rejects: ", []string{"check -g rfc3986", "check -g rfc1738"})
	timeRedact(accessLog)
}

// webAndLog returns the first list and the first log of the files, or generated ones.
func webAndLog(files []string) (web, accessLog corpus.Corpus) {
	web, accessLog = corpus.Web(), corpus.AccessLog()
	for _, file := range slices.Backward(files) { // so the first of each kind counts
		read := corpus.New(filepath.Base(file), readLines(file))
		if filepath.Ext(file) == ".log" {
			accessLog = read
		} else {
			web = read
		}
	}
	return web, accessLog
}

func timeRedact(c corpus.Corpus) {
	lines := []string{"redact", "redact --jobs 1", "redact --check"}
	if !slices.ContainsFunc(lines, isSelected) {
		return
	}
	copies := findBytes/len(c.Text) + 1
	file := writeRepeated("", c.Text, copies)
	defer remove(file)
	fmt.Printf("\n### %s: %d MB, from the page cache to the null device\n\n", c.Name, copies*len(c.Text)/1e6)
	raceLineCount(file, "", lines)
}

// timeCommands runs urllex with each line of arguments. A row's name is the prefix and the line.
func timeCommands(c corpus.Corpus, prefix string, lines []string) {
	if !slices.ContainsFunc(lines, func(line string) bool { return isSelected(prefix + line) }) {
		return
	}
	copies := (commandLines + len(c.URLs) - 1) / len(c.URLs)
	file := writeRepeated("", c.Text, copies)
	defer remove(file)
	valid := measure.Verdicts(urllex.RFC3986, []byte(c.Text))()
	fmt.Printf("\n### %s: %d lines, %d MB, %.1f%% valid under rfc3986, from the page cache to the null device\n\n",
		c.Name, copies*len(c.URLs), copies*len(c.Text)/1e6, 100*float64(valid)/float64(len(c.URLs)))
	raceLineCount(file, prefix, lines)
}

// raceLineCount prints a table of the commands' times on a file, beside that of wc -l.
func raceLineCount(file, prefix string, lines []string) {
	contenders := []measure.Contender{program("wc -l", nil, "wc", "-l", file)}
	for _, line := range lines {
		contenders = append(contenders, program(prefix+line, nil, *command, append(strings.Fields(line), file)...))
	}
	printTimes(race(contenders))
}

func printTimes(results []measure.Result) {
	fmt.Println("| | seconds | spread | times wc -l |\n|---|--:|--:|--:|")
	for _, r := range results {
		fmt.Printf("| %-45s | %6.3f | ±%2.0f%% | %5.2fx |\n", r.Name, r.Median()/1e9, 100*r.Spread(), results[0].Speedup(r))
	}
}

// program runs a command. Its output goes to the null device or, if lines is
// not nil, through a pipe to be counted.
func program(name string, lines *lineCounter, path string, args ...string) measure.Contender {
	return measure.Contender{Name: name, Pass: func() int {
		cmd := exec.Command(path, args...) //nolint:noctx // a benchmark runs to its end
		if lines != nil {
			*lines, cmd.Stdout = 0, lines
		}
		err := cmd.Run()
		// The others use status 1 for a verdict.
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1 || path == *duckDB) {
			log.Fatalf("%s: %v", name, err)
		}
		if lines == nil {
			return 0
		}
		return int(*lines)
	}}
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

func writeRepeated(header, text string, copies int) (name string) {
	file := must(os.CreateTemp("", "urllex-bench"))
	must(io.WriteString(file, header))
	for range copies {
		must(io.WriteString(file, text))
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		log.Fatal(err)
	}
	return file.Name()
}

func remove(file string) {
	if err := os.Remove(file); err != nil {
		log.Print(err)
	}
}
