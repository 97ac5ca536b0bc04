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

	"github.com/urllex/urllex/internal/corpus"
	"github.com/urllex/urllex/internal/measure"
)

const commandLines = 10_000_000

// commandSuite times the built command beside wc -l, on a list repeated to ten million lines.
func commandSuite(files []string) {
	c := corpus.Web()
	if len(files) > 0 {
		c = corpus.New(filepath.Base(files[0]), readLines(files[0]))
	}
	copies := (commandLines + len(c.URLs) - 1) / len(c.URLs)
	file := writeRepeated(c.Text, copies)
	defer remove(file)
	fmt.Printf("\n### %s: %d lines, %d MB, from the page cache\n\n", c.Name, copies*len(c.URLs), copies*len(c.Text)/1e6)
	results := race([]measure.Contender{
		program("wc -l", nil, "wc", "-l", file),
		program("check", nil, *command, "check", "--grammar", "rfc3986", file),
		program("check --jobs 1", nil, *command, "check", "--grammar", "rfc3986", "--jobs", "1", file),
		program("parse", nil, *command, "parse", "--grammar", "rfc3986", file),
		program("stats", nil, *command, "stats", "--grammar", "rfc3986", file),
	})
	fmt.Println("| | seconds | spread | times wc -l |\n|---|--:|--:|--:|")
	for _, r := range results {
		fmt.Printf("| %-14s | %5.2f | ±%2.0f%% | %4.1fx |\n", r.Name, r.Median()/1e9, 100*r.Spread(), results[0].Speedup(r))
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
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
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

func writeRepeated(text string, copies int) (name string) {
	file := must(os.CreateTemp("", "urllex-bench"))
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
