package main

import (
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

const (
	questionURLs     = 2_500_000
	questionLogBytes = 200e6
)

// question is one job, as urllex's arguments and as ClickHouse's query.
type question struct {
	urllex string
	// sql reads INPUT. It validates no URL, and hides no secret.
	sql string
	// format is ClickHouse's name for the format of the output.
	format string
	// tunings are settings to try. The fastest counts, as that depends on the machine and the data.
	tunings []string
	// isVerdict says that urllex prints nothing.
	isVerdict bool
}

// LineAsString is ClickHouse's fastest way to read lines: TSVRaw takes half as long again.
const clickHouseLines = "file('INPUT', LineAsString)"

var (
	textTunings = []string{"input_format_parallel_parsing = 1", "input_format_parallel_parsing = 0"}
	// ClickHouse would write zstd and Bloom filters, which is more work than urllex does on this input.
	parquetTunings = []string{"output_format_parquet_compression_method = 'snappy', output_format_parquet_write_bloom_filter = 0"}

	listQuestions = []question{
		{
			urllex: "parse --template {host}",
			sql:    "SELECT domain(line) FROM " + clickHouseLines,
			format: "TSVRaw", tunings: textTunings,
		},
		{
			urllex: "parse --format csv --fields scheme,host,path,query,fragment",
			sql:    "SELECT protocol(line), domain(line), path(line), queryString(line), fragment(line) FROM " + clickHouseLines,
			format: "CSV", tunings: textTunings,
		},
		{
			urllex: "stats --by registered_domain --format csv --top 0",
			sql:    "SELECT cutToFirstSignificantSubdomain(line) AS name, count() AS n FROM " + clickHouseLines + " GROUP BY name ORDER BY n DESC",
			format: "CSV", tunings: textTunings,
		},
	}
	logQuestions = []question{{
		urllex: "stats --log combined --by path,cell:status --format csv --top 0",
		sql: "WITH splitByChar(' ', line, 9) AS words SELECT path(words[7]) AS page, words[9] AS status, count() AS n FROM " + clickHouseLines +
			" GROUP BY page, status ORDER BY n DESC",
		format: "CSV", tunings: textTunings,
	}}
	parquetQuestions = []question{
		{
			urllex: "check -q --column url",
			sql:    "SELECT countIf(domain(url) != '') FROM file('INPUT', Parquet)",
			format: "CSV", tunings: parquetTunings, isVerdict: true,
		},
		{
			urllex: "filter --scheme https --column url",
			sql:    "SELECT * FROM file('INPUT', Parquet) WHERE protocol(url) = 'https'",
			format: "Parquet", tunings: parquetTunings,
		},
	}
)

// questionsSuite times whole jobs beside ClickHouse. Both write to a file.
func questionsSuite(files []string) {
	dir := must(os.MkdirTemp("", "urllex-bench"))
	defer func() { _ = os.RemoveAll(dir) }() // it is only a temporary one
	c := contest{peer: startClickHouse(*chDB), output: filepath.Join(dir, "out")}
	defer c.peer.close()
	fmt.Println("ClickHouse", c.peer.query("SELECT version()"))

	if len(files) == 0 {
		c.onList(corpus.Web(), dir)
		c.onLog(corpus.AccessLog())
	}
	for _, file := range files {
		switch name := filepath.Base(file); filepath.Ext(file) {
		case ".parquet":
			c.ask(parquetQuestions, name, file)
		case ".log":
			c.onLog(corpus.New(name, readLines(file)))
		default:
			c.onList(corpus.New(name, readLines(file)), dir)
		}
	}
}

// contest puts questions to both programs.
type contest struct {
	peer   *clickHouse
	output string
}

func (c contest) onList(list corpus.Corpus, dir string) {
	if slices.ContainsFunc(listQuestions, question.isSelected) {
		file := writeShuffled(list, questionURLs)
		c.ask(listQuestions, list.Name, file)
		remove(file)
	}
	if !slices.ContainsFunc(parquetQuestions, question.isSelected) {
		return
	}
	if _, err := exec.LookPath(*duckDB); err != nil {
		fmt.Printf("\nParquet is left out, as DuckDB writes that input: %v\n", err)
		return
	}
	file := filepath.Join(dir, "in.parquet")
	writeParquet(list, file)
	c.ask(parquetQuestions, list.Name+" as Parquet", file)
	remove(file)
}

func (c contest) onLog(accessLog corpus.Corpus) {
	if slices.ContainsFunc(logQuestions, question.isSelected) {
		file := writeShuffled(accessLog, int(questionLogBytes/(accessLog.MeanLength()+1)))
		c.ask(logQuestions, accessLog.Name, file)
		remove(file)
	}
}

// writeShuffled writes a number of lines. It repeats a shorter list in a new order each time.
func writeShuffled(c corpus.Corpus, count int) (name string) {
	random, lines := rand.New(rand.NewPCG(1, 2)), slices.Clone(c.URLs)
	for len(lines) < count {
		for _, i := range random.Perm(len(c.URLs)) {
			lines = append(lines, c.URLs[i])
		}
	}
	return writeRepeated("", strings.Join(lines[:count], "\n")+"\n", 1)
}

func (q question) isSelected() bool { return isSelected(q.urllex) }

func (c contest) ask(questions []question, name, input string) {
	fmt.Printf("\n### %s: %d MB, from the page cache to a file\n\n", name, must(os.Stat(input)).Size()/1e6)
	fmt.Println("| | seconds | spread | rows | ClickHouse's seconds | its rows | times as fast |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, q := range questions {
		if q.isSelected() {
			c.race(q, input)
		}
	}
}

// race prints the row of one question.
func (c contest) race(q question, input string) {
	runs := []func() error{func() error { return runToFile(c.output, append(strings.Fields(q.urllex), input)) }}
	for _, tuning := range q.tunings {
		sql := fmt.Sprintf("%s INTO OUTFILE '%s' FORMAT %s SETTINGS %s", strings.ReplaceAll(q.sql, "INPUT", input), c.output, q.format, tuning)
		runs = append(runs, func() error { c.peer.query(sql); return nil })
	}

	// The first run of each also warms it up.
	rows := make([]int, len(runs))
	for i, run := range runs {
		if err := run(); err != nil {
			fmt.Printf("| %s | failed: %v |\n", q.urllex, err)
			remove(c.output)
			return
		}
		rows[i] = c.countRows(q)
		remove(c.output)
	}

	results := c.timeRounds(runs)
	own, peer := results[0], slices.MinFunc(results[1:], func(a, b measure.Result) int { return int(a.Median() - b.Median()) })
	fmt.Printf("| %-63s | %.3f | ±%2.0f%% | %7d | %.3f | %7d | %.2f |", q.urllex, own.Median()/1e9, 100*own.Spread(), rows[0], peer.Median()/1e9, rows[1], own.Speedup(peer))
	// The two differ on invalid URLs and on private suffixes, so their rows are only about the same.
	if !q.isVerdict && math.Abs(float64(rows[0]-rows[1])) > 0.2*float64(rows[1]) {
		fmt.Print(" The rows differ by over a fifth.")
	}
	fmt.Println()
}

// timeRounds is like measure.Rounds, but removes each output while the clock is stopped.
func (c contest) timeRounds(runs []func() error) []measure.Result {
	results := make([]measure.Result, len(runs))
	for round := range *rounds {
		for turn := range runs {
			i, start := (round+turn)%len(runs), time.Now()
			if err := runs[i](); err != nil {
				log.Fatal(err)
			}
			results[i].Nanos = append(results[i].Nanos, float64(time.Since(start)))
			remove(c.output)
		}
	}
	return results
}

func (c contest) countRows(q question) int {
	format := "LineAsString"
	if q.format == "Parquet" {
		format = q.format
	}
	return must(strconv.Atoi(c.peer.query(fmt.Sprintf("SELECT count() FROM file('%s', %s) SETTINGS use_cache_for_count_from_files = 0", c.output, format))))
}

// runToFile runs urllex with its standard output in a new file. Status 1 is a verdict, and no failure.
func runToFile(output string, args []string) error {
	file := must(os.Create(output))
	var complaint strings.Builder
	cmd := exec.Command(*command, args...) //nolint:noctx // a benchmark runs to its end
	cmd.Stdout, cmd.Stderr = file, &complaint
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		reason, _, _ := strings.Cut(complaint.String(), "\n")
		return errors.Join(fmt.Errorf("%w: %s", err, reason), file.Close())
	}
	return file.Close()
}
