package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

const parquetRows = 2_500_000

// parquetSuite times whole jobs beside DuckDB, on a file that it wrote. Both write to a file.
func parquetSuite(files []string) {
	web, _ := webAndLog(files)
	dir := must(os.MkdirTemp("", "urllex-bench"))
	defer func() { _ = os.RemoveAll(dir) }() // it is only a temporary one
	in, out := filepath.Join(dir, "in.parquet"), filepath.Join(dir, "out")
	writeParquet(web, in)
	fmt.Printf("\n### %s: %d rows of five columns, %d MB of Parquet\n", web.Name, parquetRows, must(os.Stat(in)).Size()/1e6)

	for _, j := range []struct{ urllex, sql string }{
		{"check -q -g rfc3986", "SELECT " + sqlValid + " FROM 'INPUT'"},
		{"parse -g rfc3986 --append host", "SELECT *, " + sqlHost + " AS host FROM 'INPUT'"},
		{"filter --scheme https", "FROM 'INPUT' WHERE url LIKE 'https:%'"},
		{"clean -q --drop-fragment --unique", "SELECT DISTINCT ON (url) * FROM 'INPUT'"},
	} {
		if !isSelected(j.urllex) {
			continue
		}
		args, sql := append(strings.Fields(j.urllex), "--column", "url", in), strings.ReplaceAll(j.sql, "INPUT", in)
		if args[0] != "check" {
			args = append(args, "--out-dir", out)
			sql = fmt.Sprintf("COPY (%s) TO '%s.parquet'", sql, out)
		}
		results := race([]measure.Contender{program("DuckDB", nil, *duckDB, "-bail", "-c", sql), program(j.urllex, nil, *command, args...)})
		peer, own := results[0], results[1]
		fmt.Printf("\n%s: %.3f s ±%.0f%%, %.1f times as fast as DuckDB's %.3f s\n", own.Name, own.Median()/1e9, 100*own.Spread(), own.Speedup(peer), peer.Median()/1e9)
	}
}

// writeParquet draws the URLs at random, and ends each in its row's number, so that no dictionary can hold them.
func writeParquet(c corpus.Corpus, name string) {
	list := writeRepeated("", c.Text, 1)
	defer remove(list)
	sql := fmt.Sprintf(`CREATE TABLE list AS SELECT row_number() OVER () - 1 AS n, url FROM %s;
		COPY (SELECT id, url || '/' || id AS url, 'The title of page ' || hash(id) %% 100000 AS title, (200 + 204 * (id %% 9 = 0)::INT) AS status,
			TIMESTAMP '2026-01-01' + to_seconds(id) AS seen
		FROM (SELECT id, (hash(id) %% (SELECT count(*) FROM list))::BIGINT AS n FROM range(%d) rows(id)) JOIN list USING (n) ORDER BY id) TO '%s'`,
		strings.ReplaceAll(sqlLines, "INPUT", list), parquetRows, name)
	program("DuckDB", nil, *duckDB, "-bail", "-c", sql).Pass()
}
