package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/whatwg"
)

// messyLinks returns links that are made of what cleaning and quoting care about.
// None starts or ends with a blank.
func messyLinks(count int) (links []string) {
	starts := []string{"http://a", "HTTPS://É.example:443/", "x://h/", "x:", "data:,", "file:", "/", "../", "?", "#", "//b", "c"}
	pieces := []string{"/", "..", "%2e", "?", "&", "&", "=", "#", "a", "%61", "b", "+", " ", `"`, ",", `\`, "é", "%", "utm_x", "ref", "'"}
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		link := starts[random.IntN(len(starts))]
		for range random.IntN(10) {
			link += pieces[random.IntN(len(pieces))]
		}
		links = append(links, strings.TrimSpace(link))
	}
	return links
}

const messyBase = "https://example.com/a,b/c?z&y"

func TestCleaningTwiceEqualsOnce(t *testing.T) {
	list := strings.Join(messyLinks(20_000), "\n")
	for _, flags := range []string{"", "--drop-fragment", "--sort-query --unique", "--drop-tracking --drop-key ref", "--drop-key * --drop-fragment"} {
		args := strings.Fields("clean -q --plain --default-scheme https --base " + messyBase + " " + flags)
		once := output(t, list, args...)
		if strings.Count(once, "\n") < 10_000 {
			t.Fatalf("%s: too few URLs are left", flags)
		}
		if twice := output(t, once, args...); twice != once {
			t.Errorf("%s: %s", flags, cmp.Diff(once, twice))
		}
	}
}

// Lines that need no work take a way of their own, which must agree with the parser.
func TestCleanListAgreesWithParser(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var list, want strings.Builder
	for range 30_000 {
		link := pick("http://a", "https://example.com", "http://a:80", "/") + pick("", "/", "/b", "/b/c", "/.", "/b/%2E%2e", "/.b", "/b c") + pick("", "", "?/..", "#c")
		list.WriteString(pick("", "", "", "", " ", "\n", " \r\n", "# note\n") + link + pick("\n", "\n", "\n", "\r\n", "\t\n"))
		if u, err := whatwg.Parse(link); err == nil {
			want.WriteString(u.String() + "\n")
		}
	}
	if got := output(t, list.String(), "clean", "-q", "--plain", "--comment", "#"); got != want.String() {
		t.Errorf("%.2000s", cmp.Diff(want.String(), got))
	}
}

func TestCleanCellsReadBack(t *testing.T) {
	base, _ := whatwg.Parse(messyBase)
	rows := [][]string{{"before", "url", "after"}}
	want := [][]string{rows[0]}
	var objects strings.Builder
	for _, link := range messyLinks(20_000) {
		row := []string{"a\n\"", link, link}
		rows = append(rows, row)
		object, _ := json.Marshal(map[string][]string{"row": row})
		fmt.Fprintf(&objects, "%s\n", object)
		if u, err := base.Resolve(link); err == nil {
			want = append(want, []string{row[0], u.String(), link})
		}
	}

	var table strings.Builder
	if err := csv.NewWriter(&table).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	cleaned := output(t, table.String(), "clean", "-q", "--base", messyBase, "--column", "url")
	got, err := csv.NewReader(strings.NewReader(cleaned)).ReadAll()
	if err != nil || !cmp.Equal(want, got) {
		t.Errorf("CSV: %v %.2000s", err, cmp.Diff(want, got))
	}

	got = [][]string{rows[0]}
	for line := range strings.Lines(output(t, objects.String(), "clean", "-q", "--base", messyBase, "--field", "row.1")) {
		var object struct{ Row []string }
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		got = append(got, object.Row)
	}
	if !cmp.Equal(want, got) {
		t.Errorf("JSON: %.2000s", cmp.Diff(want, got))
	}
}

func TestUniqueKeepsTheFirstForAnyJobs(t *testing.T) {
	var table, want strings.Builder
	table.WriteString("n,url\n")
	want.WriteString("n,url\n")
	random := rand.New(rand.NewPCG(3, 4))
	isSeen := map[int]bool{}
	for n := range 100_000 {
		page := random.IntN(40_000)
		fmt.Fprintf(&table, "%d,HTTP://example.com/%d#%d\n", n, page, n)
		if !isSeen[page] {
			fmt.Fprintf(&want, "%d,http://example.com/%d\n", n, page)
		}
		isSeen[page] = true
		if n%1000 == 0 {
			table.WriteString("empty,\n")
			want.WriteString("empty,\n")
		}
	}
	for _, jobs := range []string{"1", "2", "7"} {
		if output(t, table.String(), "clean", "-q", "--column", "url", "--unique", "--drop-fragment", "--jobs", jobs) != want.String() {
			t.Errorf("--jobs %s gives other rows", jobs)
		}
	}
}
