package main

// One property for all text formats and jobs: each byte of the input is in exactly
// one record, and each record is accounted for.

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sampleFormat says how to write each sort of record. One that it cannot have is empty.
type sampleFormat struct {
	flags  []string
	header string
	// withURL has a %s for the URL.
	withURL, empty, broken string
	// added is what --append puts into a record for the field line, with a %d for that.
	added string
	// isRewritable is set if clean keeps the rest of a record.
	isRewritable bool
}

var sampleFormats = map[string]sampleFormat{
	"list": {flags: []string{"--plain"}, withURL: "%s", added: "\t%d"},
	"csv": {
		flags: []string{"--column", "url"}, header: "id,url,note", added: ",%d", isRewritable: true,
		withURL: "1,%s,\"a,\r\"\"b\"", empty: "2,,x", broken: `"3,x"y,z`,
	},
	"tsv": {
		flags: []string{"--column", "url", "--no-quotes"}, header: "note\turl", added: "\t%d", isRewritable: true,
		withURL: "\"a\t%s", empty: "\t",
	},
	"jsonl": {
		flags: []string{"--field", "a.url"}, added: `,"line":%d`, isRewritable: true,
		withURL: `{"a":{"url":"%s"}}`, empty: `{"a":{"url":null}}`, broken: `{"a":1,x}`,
	},
	"log": {
		flags: []string{"--log", "combined", "--field", "referer"}, added: ` "%d"`,
		withURL: `1 - - [14/Jun/2026:15:58:13 -0400] "GET / HTTP/1.1" 200 5 "%s" "Bot"`,
		empty:   `1 - - [14/Jun/2026:15:58:13 -0400] "GET / HTTP/1.1" 200 5 "-" "Bot"`, broken: "junk",
	},
}

// sample is a file, and what each job must make of it.
type sample struct {
	format sampleFormat
	text   strings.Builder
	want   map[string]*strings.Builder
	counts summary
}

type summary struct{ Valid, Invalid, Empty, Skipped int }

// expect adds a line to the output of some jobs, as those write it that end each line in LF.
func (s *sample) expect(line, end string, jobs ...string) {
	if end == "\r" {
		end = "\n"
	}
	for _, job := range jobs {
		s.want[job].WriteString(line + end)
	}
}

func (s *sample) add(line, end, appended string) {
	s.text.WriteString(line + end)
	s.want["append"].WriteString(appended + end)
	s.want["redact"].WriteString(strings.ReplaceAll(line, "hunter2", "REDACTED") + end)
}

func (s *sample) addRecord(line, end string, number int) {
	body, isObject := strings.CutSuffix(line, "}")
	appended := body + fmt.Sprintf(s.format.added, number)
	if isObject {
		appended += "}"
	}
	s.add(line, end, appended)
}

func (s *sample) addURL(url, end string, number int, jobs ...string) {
	line := fmt.Sprintf(s.format.withURL, url)
	s.addRecord(line, end, number)
	s.expect(line, end, jobs...)
	s.expect(strconv.Itoa(number), "\n", "parse")
	switch {
	case jobs[0] == "invalid":
		s.counts.Invalid++
		return
	case s.format.isRewritable:
		s.expect(line, end, "clean")
	default:
		s.expect(url, "\n", "clean")
	}
	s.counts.Valid++
}

func newSample(f sampleFormat, random *rand.Rand, records int, ends ...string) *sample {
	s := &sample{format: f, want: map[string]*strings.Builder{}}
	for job := range sampleJobs {
		s.want[job] = new(strings.Builder)
	}
	number := 1
	if f.header != "" {
		end := pick(random, ends...)
		s.add(f.header, end, f.header+f.added[:1]+"line")
		s.expect(f.header, end, "valid", "invalid", "filter", "others", "clean")
		number++
	}
	s.addURL("http://a.example/", pick(random, ends...), number, "valid", "filter")
	for range records {
		number++
		switch end, sort := pick(random, ends...), random.IntN(20); {
		case sort == 0:
			s.add("# a comment", end, "# a comment")
			s.counts.Skipped++
		case sort == 1:
			s.add(" ", end, " ")
		case sort == 2 && f.empty != "":
			s.addRecord(f.empty, end, number)
			s.expect(f.empty, end, "others")
			if f.isRewritable {
				s.expect(f.empty, end, "clean")
			}
			s.counts.Empty++
		case sort == 3 && f.broken != "":
			s.add(f.broken, end, f.broken)
			s.expect(f.broken, end, "invalid")
			s.expect(strconv.Itoa(number), "\n", "parse")
			s.counts.Invalid++
		case sort < 6:
			s.addURL(fmt.Sprint("http://[", number), end, number, "invalid")
		case sort < 9:
			s.addURL(fmt.Sprint("http://a.example/", number, "?token=hunter2"), end, number, "valid", "filter")
		default:
			s.addURL(fmt.Sprint("http://b.example/", number), end, number, "valid", "others")
		}
	}
	return s
}

var sampleJobs = map[string][]string{
	"valid":   {"check", "--valid", "-"},
	"invalid": {"check", "--invalid", "-"},
	"parse":   {"parse", "--template", "{line}"},
	"append":  {"parse", "--append", "line"},
	"filter":  {"filter", "--host", "a.example"},
	"others":  {"filter", "-v", "--host", "a.example"},
	"clean":   {"clean"},
	"redact":  {"redact"},
}

func TestEveryRecordIsAccountedFor(t *testing.T) {
	for name, f := range sampleFormats {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(21, 5))
			for _, ends := range [][]string{{"\n"}, {"\r\n"}, {"\r"}, {"\n", "\r\n", "\r", "\r\r\n"}} {
				requireAccounted(t, newSample(f, random, 20, ends...))
				requireAccounted(t, newSample(f, random, 20_000, ends...)) // several blocks
			}
		})
	}
}

func requireAccounted(t *testing.T, s *sample) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "file"), []byte(s.text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) ran {
		flags := append([]string{"--comment", "#"}, s.format.flags...)
		if args[0] == "redact" && flags[2] == "--plain" { // which reads a list as text
			flags = nil
		}
		return runIn(t, dir, "", slices.Concat(args, flags, []string{"-j3", "file"})...)
	}
	for job, args := range sampleJobs {
		if got := run(args...); got.stdout != s.want[job].String() {
			t.Fatalf("%s on %.300q: %s\n%.1000s", job, s.text.String(), got.stderr, cmp.Diff(s.want[job].String(), got.stdout))
		}
	}
	for _, report := range []string{run("check", "-q", "--summary", "json").stderr, run("stats", "--format", "json").stdout} {
		var got summary
		if err := json.Unmarshal([]byte(report), &got); err != nil || got != s.counts {
			t.Fatalf("%.300q: counted %+v, want %+v; %v", s.text.String(), got, s.counts, err)
		}
	}
}
