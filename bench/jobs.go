package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

const (
	jobBytes    = 400 << 20
	listedNames = 200_000
)

// job is one task on one kind of file.
type job struct {
	header, text string
	// urllex holds lines of arguments. INPUT, here and in the peers, stands for the
	// input, and NAMES for the list of hosts.
	urllex []string
	// awk is a program and its options, and sql one for DuckDB. They validate no URL.
	// There is no awk for quoted cells and JSON, which it cannot read.
	awk []string
	sql string
}

// The peers take a host for what stands between the second and the third slash.
const (
	sqlLines = `read_csv('INPUT', header=false, delim='\t', quote='', columns={url: 'text'}, ignore_errors=true)`
	sqlTable = `read_csv('INPUT', header=true, all_varchar=true)`
	sqlHost  = `split_part(url, '/', 3)`
	sqlValid = `count(*) FILTER (regexp_matches(url, '^[a-z]+://[^ ]+$'))`
)

// jobsSuite times whole jobs of the built command beside wc -l, awk and DuckDB.
func jobsSuite(files []string) {
	web, accessLog := webAndLog(files)
	names := writeRepeated("", hostNames(web), 1)
	defer remove(names)
	for _, j := range []job{
		{
			header: tableHeader, text: table(web),
			urllex: []string{"check -q -g rfc3986 --column url"},
			sql:    "SELECT " + sqlValid + " FROM " + sqlTable,
		},
		{
			header: tableHeader, text: table(web),
			urllex: []string{"parse -g rfc3986 --column url --append host,registered_domain"},
			sql:    "COPY (SELECT *, " + sqlHost + " AS host FROM " + sqlTable + ") TO '/dev/null' (FORMAT csv, USE_TMP_FILE false)",
		},
		{
			text:   jsonLines(web),
			urllex: []string{"check -q -g rfc3986 --field request.url"},
			sql:    "SELECT " + sqlValid + " FROM (SELECT request.url FROM read_ndjson('INPUT', columns={request: 'struct(url text)'}))",
		},
		{
			text:   web.Text,
			urllex: []string{"stats -g rfc3986"},
			awk:    []string{"-F/", "{ count[$3]++ } END { for (host in count) print count[host], host }"},
			sql:    "SELECT " + sqlHost + " AS host, count(*) AS n FROM " + sqlLines + " GROUP BY host ORDER BY n DESC LIMIT 10",
		},
		{
			text:   web.Text,
			urllex: []string{"filter --hosts NAMES", "filter -v --hosts NAMES"},
			awk: []string{"-F/", `NR == FNR { listed[$0]; next }
				{ for (host = $3; !(host in listed) && (dot = index(host, ".")); ) host = substr(host, dot + 1) }
				host in listed`, "NAMES"},
			sql: "COPY (FROM " + sqlLines + " WHERE " + sqlHost + " IN (FROM read_csv('NAMES', header=false))) TO '/dev/null' (FORMAT csv, USE_TMP_FILE false)",
		},
		{
			text:   accessLog.Text,
			urllex: []string{"stats --log combined", "check -q --log combined", "stats --log combined --where status=2*"},
			awk:    []string{"{ count[$7]++ } END { for (path in count) print count[path], path }"},
			sql:    "SELECT split_part(url, ' ', 7) AS path, count(*) AS n FROM " + sqlLines + " GROUP BY path ORDER BY n DESC LIMIT 10",
		},
		{
			text:   caddyLog(accessLog),
			urllex: []string{"check -q --log caddy"},
			sql:    "SELECT count(request.uri) FROM read_ndjson('INPUT', columns={request: 'struct(host text, uri text)'})",
		},
		{
			text:   inDockerEnvelopes(accessLog),
			urllex: []string{"check -q --log combined --envelope docker"},
			sql:    "SELECT count(split_part(log, ' ', 7)) FROM read_ndjson('INPUT', columns={log: 'text'})",
		},
	} {
		if slices.ContainsFunc(j.urllex, isSelected) {
			j.race(names)
		}
	}
}

func (j job) race(names string) {
	copies := jobBytes/len(j.text) + 1
	file := writeRepeated(j.header, j.text, copies)
	defer remove(file)
	fillIn := strings.NewReplacer("INPUT", file, "NAMES", names)
	contenders := []measure.Contender{program("wc -l", nil, "wc", "-l", file)}
	add := func(name, path string, args ...string) {
		if _, err := exec.LookPath(path); err != nil {
			fmt.Printf("%s is left out: %v\n", name, err)
			return
		}
		for i := range args {
			args[i] = fillIn.Replace(args[i])
		}
		contenders = append(contenders, program(name, nil, path, args...))
	}
	fmt.Printf("\n### %d lines, %d MB, from the page cache to the null device\n\n", copies*strings.Count(j.text, "\n"), copies*len(j.text)/1e6)
	for _, line := range j.urllex {
		add(line, *command, strings.Fields(line+" INPUT")...)
	}
	if j.awk != nil {
		add("awk", "awk", append(j.awk, "INPUT")...)
	}
	add("DuckDB", *duckDB, "-bail", "-c", j.sql)
	printTimes(race(contenders))
}

const tableHeader = "id,title,url,status\n"

// table has four columns, and a quoted cell in a third of its rows.
func table(c corpus.Corpus) string {
	random := rand.New(rand.NewPCG(1, 2))
	titles := []string{"Plain title", "Another page's title", "Title, with a comma"}
	var out strings.Builder
	rows := csv.NewWriter(&out)
	for i, url := range c.URLs {
		_ = rows.Write([]string{strconv.Itoa(i), titles[random.IntN(len(titles))], url, "200"}) // a Builder cannot fail
	}
	rows.Flush()
	return out.String()
}

func jsonLines(c corpus.Corpus) string {
	random := rand.New(rand.NewPCG(1, 2))
	var out strings.Builder
	quote := json.NewEncoder(&out)
	quote.SetEscapeHTML(false)
	type request struct {
		Method string `json:"method"`
		URL    string `json:"url"`
	}
	type entry struct {
		Time    string  `json:"time"`
		Level   string  `json:"level"`
		Request request `json:"request"`
		Status  int     `json:"status"`
		Took    float64 `json:"took"`
	}
	for _, url := range c.URLs {
		time := fmt.Sprintf("2026-06-14T15:%02d:%02dZ", random.IntN(60), random.IntN(60))
		_ = quote.Encode(entry{time, "info", request{"GET", url}, 200, float64(random.IntN(9999)) / 10}) // nor can these values
	}
	return out.String()
}

// hostNames is a block list with one in twenty of a corpus's hosts, and many others.
func hostNames(c corpus.Corpus) string {
	random := rand.New(rand.NewPCG(1, 2))
	var names []string
	seen := map[string]bool{}
	for _, url := range c.URLs {
		u, err := urllex.Parse(urllex.RFC1738, url)
		if err == nil && u.Host() != "" && !seen[u.Host()] && random.IntN(20) == 0 {
			names = append(names, u.Host())
		}
		seen[u.Host()] = true
	}
	for len(names) < listedNames {
		names = append(names, fmt.Sprintf("ads%d.n%s.com", random.IntN(9), strconv.FormatUint(random.Uint64()>>random.IntN(32), 36)))
	}
	return strings.Join(names[:listedNames], "\n") + "\n"
}
