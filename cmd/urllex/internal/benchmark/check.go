package benchmark

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
)

// Check is a grammar for the whole command.
type Check struct {
	Grammar *urllex.Grammar
	// Flag is the value of --grammar that loads it.
	Flag string
}

// checkCommand runs this program's check as a process of its own, so that its
// start, its reading and its exit are all timed.
type checkCommand struct {
	program string
	// list is the command's standard input. It needs no name, and so is not left
	// behind if the benchmark is interrupted.
	list *os.File
	// keepsName is set on a system that cannot remove an open file.
	keepsName bool
	// failure is the first error of a timed run.
	failure error
}

// trials writes the list, and returns each of the plan's checks on one core, on twice as many
// and so on, and on all.
func (c *checkCommand) trials(p *Plan) (trials []trial, err error) {
	if len(p.Checks) == 0 || p.CheckBytes == 0 {
		return nil, nil
	}
	c.program, err = os.Executable()
	if err != nil {
		return nil, err
	}
	copies := int(max(p.CheckBytes/int64(len(p.Corpus.Text)), 1))
	if err := c.writeList(p.Corpus.Text, copies); err != nil {
		return nil, err
	}
	for _, check := range p.Checks {
		flags := []string{"--quiet", "--plain", "--no-header", "--grammar", check.Flag}
		valid, err := c.countValid(flags)
		if err != nil {
			return nil, err
		}
		shared := Result{Grammar: check.Grammar.Name(), Kernel: check.Grammar.Kernel(), Lines: copies * len(p.Corpus.URLs)}
		add := func(call Call, cores int) {
			result := shared
			result.Call = call
			result.Cores = cores
			trials = append(trials, trial{result, c.pass(valid, slices.Concat(flags, jobsFlag(call, cores)))})
		}
		add(checkOneCore, 1)
		for cores := 2; cores < min(runtime.GOMAXPROCS(0), mostJobs); cores *= 2 {
			add(checkSomeCores, cores)
		}
		add(checkAllCores, runtime.GOMAXPROCS(0))
	}
	return trials, nil
}

// mostJobs is the limit of --jobs.
const mostJobs = 255

func jobsFlag(call Call, cores int) []string {
	if call == checkAllCores {
		return nil
	}
	return []string{"--jobs", strconv.Itoa(cores)}
}

func (c *checkCommand) writeList(text string, copies int) error {
	list, err := os.CreateTemp("", "urllex-bench")
	if err != nil {
		return err
	}
	c.list = list
	c.keepsName = os.Remove(list.Name()) != nil
	for range copies {
		if _, err := list.WriteString(text); err != nil {
			return err
		}
	}
	return list.Sync() // or the system would write it while the rounds run
}

// countValid takes a run of its own, as a summary makes check name each cause.
func (c *checkCommand) countValid(flags []string) (int, error) {
	stderr, err := c.run(slices.Concat(flags, []string{"--summary", "json"}))
	if err != nil {
		return 0, err
	}
	lastLine := stderr[bytes.LastIndexByte(stderr, '\n')+1:] // notes may precede it
	var summary stats.Summary
	err = json.Unmarshal(lastLine, &summary)
	return int(summary.Valid), err
}

func (c *checkCommand) pass(valid int, flags []string) func() int {
	return func() int {
		_, err := c.run(flags)
		c.failure = cmp.Or(c.failure, err)
		return valid
	}
}

// run checks the list once, and returns what the command wrote to standard error.
func (c *checkCommand) run(flags []string) ([]byte, error) {
	if _, err := c.list.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.Command(c.program, append([]string{"check"}, flags...)...) //nolint:noctx // it ends with its file
	cmd.Stdin = c.list
	cmd.Stderr = &stderr
	err := cmd.Run()
	message := bytes.TrimSpace(stderr.Bytes())
	const someInvalid = 1
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == someInvalid {
		return message, nil
	}
	return nil, fmt.Errorf("urllex check: %w\n%s", err, message)
}

// close drops the list. An error would lose nothing but a temporary file.
func (c *checkCommand) close() {
	if c.list == nil {
		return
	}
	_ = c.list.Close()
	if c.keepsName {
		_ = os.Remove(c.list.Name())
	}
}
