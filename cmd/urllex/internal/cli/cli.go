// Package cli is the urllex command: it reads the flags of each subcommand, and
// gives the plan that they make its sinks.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spf13/pflag"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/redact"
)

// Exit statuses.
const (
	statusOK       = 0
	statusNegative = 1 // some URL is invalid, or none was found
	statusFailed   = 2
)

// exitZero is the flag that turns statusNegative into statusOK.
const exitZero = "exit-zero"

// app is one run of the command.
type app struct {
	stdin          *os.File
	stdout, stderr io.Writer
	screen         *output.Screen
	status         int
	// redactor masks the messages. It is nil, and so the default, until the flags are read.
	redactor *redact.Redactor
}

// Main runs the command, and returns its exit status.
func Main(args []string, stdin, stdout, stderr *os.File) int {
	a := &app{stdin: stdin, screen: output.NewScreen(stdout, stderr)}
	a.stdout = a.screen.Stdout
	a.stderr = a.screen.Stderr
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	cmd, err := root.ExecuteC()
	if err != nil {
		a.fail(err)
	}
	if isSet, _ := cmd.Flags().GetBool(exitZero); isSet && a.status == statusNegative {
		return statusOK
	}
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "urllex",
		Short: "Validate, split, filter, find and redact URLs, fast and exactly",
		Example: `  urllex check links.txt
  urllex parse --grammar rfc3986 --column url pages.csv.gz
  urllex filter -v --hosts blocked.txt links.txt
  urllex explain 'https://example.com/~user/'
  urllex find access.log | urllex stats --grammar lenient`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(a.checkCommand(), a.parseCommand(), a.statsCommand(), a.explainCommand(), a.findCommand(),
		a.redactCommand(), a.cleanCommand(), a.filterCommand(), a.grammarCommand(), a.benchCommand(), a.versionCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", inPlainWords(err), cmd.CommandPath())
	})
	return root
}

// inPlainWords rewords what strconv says of a flag's value.
func inPlainWords(err error) error {
	number, isNumber := errors.AsType[*strconv.NumError](err)
	flag, isFlag := errors.AsType[*pflag.InvalidValueError](err)
	if !isNumber || !isFlag {
		return err
	}
	problem := "is not a whole number from 0 up"
	switch {
	case errors.Is(number.Err, strconv.ErrRange):
		problem = "is too large"
	case number.Func == "ParseBool":
		problem = "is not true or false"
	}
	return fmt.Errorf("--%s: %q %s", flag.GetFlag().Name, flag.GetValue(), problem)
}

// fail reports an error. The job may go on, but its status is settled.
func (a *app) fail(err error) {
	a.status = statusFailed
	a.report(err)
}

func (a *app) report(err error) {
	if !output.IsClosedPipe(err) {
		a.remark(err.Error())
	}
}

func (a *app) note(file, note string) { a.remark(input.FileError(file, errors.New(note)).Error()) }

func (a *app) remark(message string) {
	// An argument that is quoted back may be a URL. Nothing can be done if this fails.
	for line := range strings.Lines("urllex: " + a.redactor.String(strings.TrimSpace(message))) {
		_, _ = io.WriteString(a.stderr, escape.Text(strings.Trim(line, "\t\n"))+"\n")
	}
}

func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

func (a *app) negativeIf(negative bool) {
	if negative {
		a.status = max(a.status, statusNegative)
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the kernel in use",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.print(fmt.Sprintf("urllex %s %s %s/%s\nkernel: %s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, urllex.RFC1738.Kernel()))
		},
	}
}
