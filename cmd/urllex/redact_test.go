package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/redact"
)

func TestRedactMatchesTheLibrary(t *testing.T) {
	log := strings.Join(corpus.Schemes().URLs[:10_000], " \xff\x00\r\n")
	long := strings.Repeat("(http://a/?token=b) ", 150_000)
	input := "\ufeff" + log + "\n" + long + "\n\n" + strings.Repeat("no secret\n", 60_000) + log + long + "/?sig=end"
	want := redact.New().String(input)
	for _, jobs := range []string{"-j1", "-j5"} {
		if output(t, input, "redact", jobs) != want {
			t.Errorf("redact %s differs from the library", jobs)
		}
	}
	places := output(t, input, "redact", "--check", "-j5")
	if got, want := strings.Count(places, "\n"), strings.Count(want, redact.Mask); got != want {
		t.Errorf("--check lists %d secrets, want %d", got, want)
	}
	if last := fmt.Sprintf("-:%d: value of sig\n", 1+strings.Count(input, "\n")); !strings.HasSuffix(places, last) {
		t.Errorf("--check does not end in %q", last)
	}
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func junk(random *rand.Rand, pieces ...string) (s string) {
	for range random.IntN(8) {
		s += pick(random, pieces...)
	}
	return s
}

// wildCell is any mix of what matters to CSV, to JSON and to the rules.
func wildCell(random *rand.Rand) string {
	return junk(random, "http://h/?token=", "ftp://u:", "@h", "?sig=", "a", ",", ";", `"`, `\`, `\"`, `\u00`, " ", "\n", "\t", "é", "😀", "&", "'", "<", "%22", "\xe2\x80\xa8")
}

// knownCell returns a cell with a secret, and what must become of it.
func knownCell(random *rand.Rand) (cell, want string) {
	secret := "s" + junk(random, "a", ",", ";", "é", "😀", "%2C") + "t"
	form := pick(random, "http://h/a,b?token=%s", "ftp://u:%s@h/", "/a?sig=%s&b=\"c\"", " http://h/?pwd=%s failed, twice")
	if random.IntN(2) == 0 {
		secret += junk(random, `"`, ",", `\z`, "'") + "u"
	} else {
		form = pick(random, form, "got \"http://h/?token=%s\", and\nleft", `{"u":"http://h/?token=%s","b":[1]}`, `a=1,u="http://h/?token=%s",b=2`)
	}
	return fmt.Sprintf(form, secret), fmt.Sprintf(form, redact.Mask)
}

// Both writers are deterministic, so equal text means that nothing else has changed.
var cellWriters = map[string]func(cells [][]string) string{
	"--column": func(rows [][]string) string {
		var out strings.Builder
		out.WriteString("before,url,after\r\n")
		for _, row := range rows {
			for i, cell := range row {
				if i == 1 || strings.ContainsAny(cell, "\",\n") {
					cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
				}
				out.WriteString(cell + []string{",", ",", "\r\n"}[i])
			}
		}
		return out.String()
	},
	"--field": func(rows [][]string) string {
		var out strings.Builder
		ascii := strings.NewReplacer("é", `\u00e9`, "😀", `\ud83d\ude00`, "/", `\/`)
		for _, row := range rows {
			line, _ := json.Marshal(map[string]string{"before": row[0], "url": row[1], "after": row[2]})
			out.WriteString(ascii.Replace(string(line)) + "\n")
		}
		return out.String()
	},
}

// redactingCells says that a table's quotes are real, as some wild cells look like whole rows.
func redactingCells(flag string, more ...string) []string {
	args := append([]string{"redact", flag, "url"}, more...)
	if flag == "--column" {
		return append(args, "--quotes", "double")
	}
	return args
}

func TestRedactChangesOnlyTheSecretOfACell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rows, wanted [][]string
	for range 8000 {
		before, after := wildCell(random), wildCell(random)
		cell, want := knownCell(random)
		rows = append(rows, []string{before, cell, after})
		wanted = append(wanted, []string{before, want, after})
	}
	for flag, write := range cellWriters {
		got := strings.Split(output(t, write(rows), redactingCells(flag, "-j3")...), "\n")
		want := strings.Split(write(wanted), "\n")
		if len(got) != len(want) {
			t.Fatalf("%s: %d lines, want %d", flag, len(got), len(want))
		}
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("%s:\n got %s\nwant %s", flag, got[i], want[i])
			}
		}
	}
}

func TestRedactKeepsCSVAndJSONValid(t *testing.T) {
	readers := map[string]func(text string) ([][]string, error){
		"--column": func(text string) ([][]string, error) { return csv.NewReader(strings.NewReader(text)).ReadAll() },
		"--field": func(text string) (rows [][]string, err error) {
			for line := range strings.Lines(text) {
				var object map[string]string
				if err := json.Unmarshal([]byte(line), &object); err != nil {
					return nil, err
				}
				rows = append(rows, []string{object["before"], object["url"], object["after"]})
			}
			return rows, nil
		},
	}
	random := rand.New(rand.NewPCG(3, 4))
	rows := [][]string{{"a", "http://h/", "b"}}
	for range 20_000 {
		rows = append(rows, []string{wildCell(random), wildCell(random) + wildCell(random), wildCell(random)})
	}
	t.Setenv("URLLEX_HASH_KEY", "k")
	for flag, read := range readers {
		input := cellWriters[flag](rows)
		redacted := output(t, input, redactingCells(flag, "--hash")...)
		want, _ := read(input)
		got, err := read(redacted)
		if err != nil || !slices.EqualFunc(got, want, func(a, b []string) bool { return a[0] == b[0] && a[2] == b[2] }) {
			t.Errorf("%s: the rows or their other cells have changed: %v", flag, err)
		}
		if masks := strings.Count(redacted, redact.Mask); masks < len(rows)/4 {
			t.Errorf("%s: only %d masks", flag, masks)
		}
		if left := output(t, redacted, redactingCells(flag, "--hash", "--check")...); left != "" {
			t.Errorf("%s: --check finds secrets in redacted rows:\n%.300s", flag, left)
		}
	}
}

func TestOddRowsLeakNoSecret(t *testing.T) {
	const w3c = "#Fields: cs-uri-stem cs-uri-query sc-status\n"
	for _, c := range []struct{ args, input string }{
		{"redact --column url", "id,note,url,n\n1,x,http://a/,1\n2,a\rb,http://h/?token=SECRET,1\n"},
		{"redact --column url", "id,url,n\n1,http://a/,1\nhttp://h/?token=SECRET,\n"},
		{"filter -v --host bad.example --column url", "id,note,url,n\n1,x,http://a/,1\n2,a\rb,http://bad.example/SECRET,\n"},
		{"redact --keep-only a --log w3c --field cs-uri-query", w3c + "/a email=SECRET 200\n"},
		{"redact --keep-only a --column cs-uri-query", w3c + "/a email=SECRET 200\n"},
		{"redact --keep-only a --log w3c", w3c + "/ - 200\n/a b=x\"SECRET 200 1\n/a b=SECRET&c=? 200 1\n"},
	} {
		got := output(t, c.input, strings.Fields(c.args)...)
		if strings.Contains(got, "SECRET") || !strings.Contains(got, "/a") {
			t.Errorf("%s on %q gives %q", c.args, c.input, got)
		}
	}
}

// The search of a whole row for clues must miss nothing that the search of one cell finds.
func TestAllColumnsGetWhatEachGetsAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(28, 5))
	cells := []string{"sig=a", "pwd=b", "x", "", "u:p@h", "//u:p@h"}
	for _, row := range testkit.Rows[struct{ Input string }](t, "redact.jsonl") {
		cells = append(cells, row.Input, wildCell(random))
	}
	for _, delimiter := range ",;\t|" {
		var table strings.Builder
		w := csv.NewWriter(&table)
		w.Comma = delimiter
		_ = w.Write([]string{"a", "b", "c"}) // a builder takes all
		for _, cell := range cells {
			for column := range 3 {
				row := []string{pick(random, "1", "not", "https://a.example/?b"), pick(random, "", "type", "%"), pick(random, "", "z")}
				row[column] = cell
				_ = w.Write(row)
			}
		}
		w.Flush()
		run := func(input string, columns ...string) string {
			args := []string{"redact", "--delimiter", string(delimiter)}
			for _, column := range columns {
				args = append(args, "--column", column)
			}
			return runIn(t, t.TempDir(), input, args...).stdout
		}
		want := run(run(run(table.String(), "a"), "b"), "c")
		for _, columns := range [][]string{{"*"}, {"c", "a", "b"}} {
			if diff := cmp.Diff(want, run(table.String(), columns...)); diff != "" || !strings.Contains(want, redact.Mask) {
				t.Errorf("%q with %q (-one by one +at once):\n%.1500s", columns, delimiter, diff)
			}
		}
	}
}

// A public key that no row has changes no answer, but makes the reader of tables split every row.
func TestRedactPassesOverOnlyRowsWithNothingToHide(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, delimiter := range []string{",", "\t", ";"} {
		for _, oneOddIn := range []int{300, 30_000} {
			table := []byte("id,url,note\n")
			for row := range 20_000 {
				cells := "http://a.example/b?c=d,e"
				switch {
				case random.IntN(oneOddIn) == 0:
					cells = pick(random, "http://h/", "http://h/,a,b", "ftp://u:p,w@h/,a", "http://h/?token=a,b,c", `a"b,c`)
				case random.IntN(100) == 0:
					cells = pick(random, "http://h/?token=a,b", "ftp://u:p@h/,", ",sid=0123456789abcdef", "\"/a,b\",\"c\n/?sig=d\"", `"/a,b",c`)
				}
				table = fmt.Appendf(table, "%d,%s%s", row, cells, pick(random, "\n", "\r\n"))
			}
			input := strings.ReplaceAll(string(table), ",", delimiter) + "last" + delimiter + "/?pwd=a"
			for _, flags := range [][]string{{"--column=*"}, {"--column=*", "--check", "--exit-zero"}, {"--column=url", "--summary"}} {
				run := func(more ...string) string {
					cmd := command(t, slices.Concat([]string{"redact"}, flags, more)...)
					var notes strings.Builder
					cmd.Stdin, cmd.Stderr = strings.NewReader(input), &notes
					out, err := cmd.Output()
					if err != nil {
						t.Fatal(err, notes.String())
					}
					return string(out) + notes.String()
				}
				if run() != run("--public-key=unused") {
					t.Errorf("%v, with %q between cells: passing over rows changes the output", flags, delimiter)
				}
			}
		}
	}
}
