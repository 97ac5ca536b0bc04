package benchmark

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urllex/urllex/internal/bytes/escape"
)

// Table returns the report for people to read.
func (r *Report) Table() string {
	var out strings.Builder
	if r.Label != "" {
		fmt.Fprintf(&out, "Label: %s\n", escape.Text(r.Label))
	}
	lineBytes := r.Data.lineBytes()
	fmt.Fprintf(&out, "CPU:  %s, %s/%s, %s, %s\n", r.Machine.CPU, r.Machine.OS, r.Machine.Arch, r.GoVersion, r.cores())
	fmt.Fprintf(&out, "Data: %s, %d lines of %.0f bytes on average; medians of %d rounds\n\n", r.Data.Name, r.Data.Lines, lineBytes-1, r.Rounds)
	if top := Compare([]Stored{{Report: r}}).headline(); len(top.lines) > 0 {
		fmt.Fprintf(&out, "%s: %s million URLs a second, %s\n\n", top.title, figure(top.lines[0].result.millions()), top.lines[0].remark)
	}
	rows := [][]string{{"grammar", "kernel", "call", "ns/URL", "spread", "GB/s", "valid", "x net/url"}}
	for _, result := range r.Results {
		rows = append(rows, []string{
			result.Grammar,
			cmp.Or(result.Kernel, "-"),
			result.callName(),
			fmt.Sprintf("%.1f", result.NanosPerURL),
			result.spreadText(),
			fmt.Sprintf("%.2f", lineBytes/result.NanosPerURL),
			fmt.Sprintf("%.1f%%", 100*result.validShare()),
			fmt.Sprintf("%.1f", result.TimesNetURL),
		})
	}
	for _, line := range align(rows, nil) {
		out.WriteString("  " + line + "\n")
	}
	return out.String()
}

// Benchstat returns the report in the format of Go's benchmarks.
func (r *Report) Benchstat() string {
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\npkg: urllex\ncpu: %s\ndata: %s\n", r.Machine.OS, r.Machine.Arch, r.Machine.CPU, r.Data.Name)
	if r.Label != "" {
		fmt.Fprintf(&out, "label: %s\n", escape.Text(r.Label))
	}
	plain := strings.NewReplacer("/", "_", " ", "_")
	for _, result := range r.Results {
		for _, nanos := range result.Samples {
			fmt.Fprintf(&out, "BenchmarkScan/grammar=%s/kernel=%s/call=%s\t%d\t%.2f ns/op\t%.2f MB/s\n",
				plain.Replace(result.Grammar), cmp.Or(result.Kernel, "-"), result.callName(), result.Lines, nanos, 1000*r.Data.lineBytes()/nanos)
		}
	}
	return out.String()
}

// cores says how many the machine has, and how many check used if that is fewer.
func (r *Report) cores() string {
	text := counted(r.Machine.Cores, "core")
	for _, result := range r.Results {
		if result.Call == checkAllCores && result.Cores != r.Machine.Cores {
			return fmt.Sprintf("%s (%d used)", text, result.Cores)
		}
	}
	return text
}

// lineBytes is the mean length of a URL and its line feed.
func (d Data) lineBytes() float64 { return float64(d.Bytes) / float64(d.Lines) }

func (r *Result) validShare() float64 { return float64(r.Valid) / float64(r.Lines) }

func (r *Result) spreadText() string { return fmt.Sprintf("±%.0f%%", 100*r.Spread) }

func (r *Result) millions() float64 { return 1000 / r.NanosPerURL }

// callName tells apart the checks on some cores.
func (r *Result) callName() string {
	if r.Call == checkSomeCores {
		return fmt.Sprintf("check-%d-cores", r.Cores)
	}
	return string(r.Call)
}
