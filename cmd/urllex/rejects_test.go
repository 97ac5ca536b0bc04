package main

// check takes shortcuts that parse, which makes a record of every line, does not.
// These tests hold the two equal on lists that are full of faults.

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func dirtyList(seed uint64, lines int) string {
	starts := []string{
		"https://example.com/", "http://example.com/a?", "http://a", "https://1.2.3.", "http://a:6553", "HTTP://a/", "ftp://u:",
		"ws://a", "http://@", "mailto:", "www.example.com/", "#", " ", "",
	}
	pieces := []string{
		"a", "/b", "5", "6", "256", "?", "#", "/", "@", ":", "%", "%41", " ", "\t", "|", "~", "é", "\xff", "\u202e", "&token=", "&session=", `\`,
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var list strings.Builder
	for range lines {
		list.WriteString(pick(random, "\n", "\n", "\r\n") + starts[random.IntN(len(starts))])
		for range random.IntN(5) {
			list.WriteString(pieces[random.IntN(len(pieces))])
		}
	}
	return "a:" + list.String()
}

// parsed is what parse says of a line.
type parsed struct {
	Line, Col       int
	Valid           bool
	Reason, Message string
}

func parseAll(t *testing.T, list string, flags ...string) (rows []parsed) {
	t.Helper()
	out := output(t, list, append([]string{"parse", "--fields=line,col,valid,reason,message"}, flags...)...)
	for line := range strings.Lines(out) {
		var row parsed
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err, line)
		}
		rows = append(rows, row)
	}
	return rows
}

// checked is all that check writes.
type checked struct {
	Printed, ValidLines, InvalidLines []string
	Valid, Invalid                    int
	Reasons                           map[string]int
	WouldAccept                       map[string]int `json:"would_accept"`
}

func checkAll(t *testing.T, list string, flags ...string) (c checked) {
	t.Helper()
	flags = append([]string{"check", "--summary=json"}, flags...)
	c.Printed = slices.Collect(strings.Lines(output(t, list, flags...)))
	last := len(c.Printed) - 1
	if err := json.Unmarshal([]byte(c.Printed[last]), &c); err != nil {
		t.Fatal(err)
	}
	c.Printed = c.Printed[:last]

	valid, invalid := filepath.Join(t.TempDir(), "valid"), filepath.Join(t.TempDir(), "invalid")
	output(t, list, append(flags, "-q", "--summary=none", "--valid", valid, "--invalid", invalid)...)
	for name, lines := range map[string]*[]string{valid: &c.ValidLines, invalid: &c.InvalidLines} {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		*lines = slices.Collect(strings.Lines(string(content)))
	}
	return c
}

func checkByParsing(t *testing.T, list, grammar string, failFast bool, flags ...string) checked {
	t.Helper()
	c := checked{Reasons: map[string]int{}, WouldAccept: map[string]int{}}
	others := map[string][]parsed{}
	for _, other := range []string{"rfc3986", "lenient", "whatwg"} {
		if other != grammar {
			others[other] = parseAll(t, list, append(flags, "--grammar", other)...)
			c.WouldAccept[other] = 0
		}
	}
	lines := strings.Split(list, "\n")
	for i, row := range parseAll(t, list, append(flags, "--grammar", grammar)...) {
		if row.Valid {
			c.Valid++
			c.ValidLines = append(c.ValidLines, lines[row.Line-1]+"\n")
			continue
		}
		c.Invalid++
		c.Reasons[row.Reason]++
		c.InvalidLines = append(c.InvalidLines, lines[row.Line-1]+"\n")
		c.Printed = append(c.Printed, fmt.Sprintf("-:%d:%d: %s\n", row.Line, row.Col, row.Message))
		for other, rows := range others {
			if rows[i].Valid {
				c.WouldAccept[other]++
			}
		}
		if failFast {
			break
		}
	}
	return c
}

func TestCheckSaysWhatParseSays(t *testing.T) {
	grammars := []string{"rfc1738", "rfc3986", "reference", "lenient", "target", "whatwg", "../../testdata/policy.abnf"}
	for i, flags := range [][]string{
		{},
		{"--comment=#", "--max-line=24"},
		{"--comment=http:", "--secret-key=session"},
		{"--scheme=http,https", "--ranges", "--comment=#"},
		{"--ranges", "--show-secrets"},
	} {
		for _, grammar := range grammars {
			list := dirtyList(uint64(i), 1500)
			want := checkByParsing(t, list, grammar, false, append(flags, "--plain")...)
			got := checkAll(t, list, append(flags, "--plain", "--grammar", grammar)...)
			if !reflect.DeepEqual(want, got) {
				t.Fatalf("%s %v (-want +got):\n%.2000s", grammar, flags, cmp.Diff(want, got))
			}
		}
	}
}

func TestCheckCountsAndCopiesUpToTheFirstReject(t *testing.T) {
	for _, before := range []int{0, 1, 20_000} {
		list := strings.Repeat("http://example.com/a\r\n\n", before) + "http://a b\n" + dirtyList(1, 300)
		want := checkByParsing(t, list, "rfc3986", true, "--plain")
		got := checkAll(t, list, "--plain", "--grammar=rfc3986", "--fail-fast")
		if !reflect.DeepEqual(want, got) {
			t.Errorf("%d lines before (-want +got):\n%.2000s", before, cmp.Diff(want, got))
		}
	}
}

// The command's policy clears most URLs at a glance. These lie just past that glance.
func TestPolicyClearsNoOffender(t *testing.T) {
	offenders := []string{
		"http://a:65536/", "https://a:065536", "http://1.2.3.256/", "http://%31.2.3.256/", "http://a@1.2.3.256/", "http://a:b@c:99999/",
		"httpx://a/", "htt://a/", "ftp://a/", "http+x://a/", "xhttp://a/", "mailto:a@b",
	}
	for _, grammar := range []string{"rfc3986", "reference", "lenient"} {
		list := strings.Join(offenders, "\nhttps://example.com:65535/\nHTTP://example.com/\n") + "\nhttp://example.com/"
		got := checkAll(t, list, "--scheme=http,https", "--ranges", "--grammar", grammar)
		if got.Invalid != len(offenders) || got.Valid != 2*len(offenders)-1 {
			t.Errorf("%s: %d valid, and these not: %q", grammar, got.Valid, got.Printed)
		}
	}
}

func TestPrintedRejectsQuoteNoSecret(t *testing.T) {
	for _, test := range []struct{ flag, url string }{
		{"--secret-key=session", "http://h/?session=a^b"},
		{"--plain", "http://h/?token=a^b"},
		{"--plain", "http://h/?token=a/b"},
		{"--plain", "http://h/?token=aéb"},
	} {
		// The first line has the same fault, outside a secret.
		list := strings.NewReplacer("session", "x", "token", "x").Replace(test.url) + "\n" + test.url
		got := checkAll(t, list, test.flag).Printed
		if len(got) != 2 || !strings.Contains(got[0], "`") || strings.Contains(got[1], "`") {
			t.Errorf("%s: got %q", test.url, got)
		}
	}
}
