package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// summaryFormat is the value of --summary.
type summaryFormat string

const (
	summaryText summaryFormat = "text"
	summaryJSON summaryFormat = "json"
	summaryNone summaryFormat = "none"
)

func (f *summaryFormat) String() string { return string(*f) }
func (f *summaryFormat) Type() string   { return "string" }

func (f *summaryFormat) Set(value string) error {
	*f = summaryFormat(value)
	return nil
}

func (f *summaryFormat) add(cmd *cobra.Command, standard summaryFormat) {
	*f = standard
	cmd.Flags().Var(f, "summary", "the summary's `format`: text, json or none")
	complete(cmd, "summary", "text", "json", "none")
}

// settle checks the value. A quiet job has no summary unless it asks for one.
func (f *summaryFormat) settle(cmd *cobra.Command, isQuiet bool) error {
	if isQuiet && !cmd.Flags().Changed("summary") {
		*f = summaryNone
	}
	if *f != summaryText && *f != summaryJSON && *f != summaryNone {
		return fmt.Errorf("--summary: %q is not text, json or none", *f)
	}
	return nil
}

// summary is the counts of a job, with the keys of its JSON.
type summary interface{ Text() string }

func (a *app) printSummary(format summaryFormat, counts summary) (err error) {
	switch format {
	case summaryJSON:
		err = json.NewEncoder(a.stderr).Encode(counts)
	case summaryText:
		_, err = io.WriteString(a.stderr, counts.Text())
	case summaryNone:
	}
	return err
}
