package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/benchmark"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
)

func (a *app) compareCommand() *cobra.Command {
	var chart string
	var all bool
	cmd := &cobra.Command{
		Use:   "compare RESULT...",
		Short: "Set the results of several machines side by side",
		Long: "Compare results of urllex bench --format json: a headline for each machine, what each of its\n" +
			"kernels gives, and how it scales. The first is the reference. Different data or versions get a warning.",
		Example: `  urllex bench compare zen5.json graviton4.json
  urllex bench compare --chart cpus.svg results/*.json`,
		RunE: func(_ *cobra.Command, files []string) error { return a.compare(files, chart, all) },
	}
	cmd.Flags().StringVar(&chart, "chart", "", "also draw the comparison in this .svg `file`; - prints it in place of the table")
	cmd.Flags().BoolVar(&all, "all", false, "also show every grammar and call, on each machine's fastest kernel")
	cobra.CheckErr(cmd.MarkFlagFilename("chart", "svg"))
	return cmd
}

func (a *app) compare(files []string, chart string, all bool) error {
	if len(files) == 0 {
		return errors.New("name the results to compare, which urllex bench --format json writes; to measure a file called compare, write ./compare")
	}
	// Without this, --chart *.json would overwrite the first result.
	if chart != "" && chart != "-" && !strings.EqualFold(filepath.Ext(chart), ".svg") {
		return fmt.Errorf("--chart: %q does not end in .svg", chart)
	}
	files = input.ExpandWildcards(files)
	opener := &input.Opener{Stdin: a.stdin}
	outputs, err := a.screen.NewFiles(opener, files)
	if err != nil {
		return err
	}
	var reports []benchmark.Stored
	for _, file := range files {
		report, err := readReport(opener, file)
		if err != nil {
			return input.FileError(file, err)
		}
		reports = append(reports, benchmark.Stored{File: file, Report: report})
	}
	comparison := benchmark.Compare(reports)
	if chart != "" {
		if err := outputs.Close(writeChart(outputs, chart, comparison.SVG(all))); err != nil {
			return err
		}
	}
	if chart != "-" {
		err = a.print(comparison.Table(all))
	}
	for _, warning := range comparison.Warnings() {
		a.remark("warning: " + warning)
	}
	return err
}

func readReport(opener *input.Opener, name string) (*benchmark.Report, error) {
	file, err := opener.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return benchmark.Read(file)
}

func writeChart(outputs *output.Files, name string, svg []byte) error {
	file, err := outputs.Open("--chart", name)
	if err != nil {
		return err
	}
	if err := outputs.Start(); err != nil {
		return err
	}
	return file.WriteRecords(svg, 0)
}
