package benchmark

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func timing(grammar, kernel string, call Call, nanos float64) Result {
	return Result{Grammar: grammar, Kernel: kernel, Call: call, Cores: 4, Lines: 100, Valid: 90, NanosPerURL: nanos, Spread: 0.03}
}

func stored(file, label string, results ...Result) Stored {
	return Stored{file, &Report{
		Label: label, URLLexVersion: "v1.0.0", GoVersion: "go1.26", Rounds: 10, Results: results,
		Machine: Machine{CPU: "CPU", OS: "linux", Arch: "amd64", Cores: 4},
		Data:    Data{Name: "list", Lines: 100, Bytes: 8000, SHA256: "0123456789"},
	}}
}

func TestTablePairsFastestKernels(t *testing.T) {
	c := Compare([]Stored{
		stored("a.json", "東京",
			timing("rfc3986", "avx512", single, 12), timing("rfc3986", "avx2", single, 10), timing("rfc3986", "generic", single, 60),
			timing("/etc/own.abnf", "avx2", batch, 8), timing("target", "avx2", single, 5)),
		stored("results/b.json", " ",
			timing("rfc3986", "generic", single, 90), timing("rfc3986", "neon", single, 20),
			timing(`C:\own.abnf`, "neon", batch, 2), timing("rfc3986", "neon", checkAllCores, 0.5)),
	})
	want := `[1] 東京: CPU, 4 cores, linux/amd64
    a.json: urllex v1.0.0, go1.26, 10 rounds on list
[2] b: CPU, 4 cores, linux/amd64
    results/b.json: urllex v1.0.0, go1.26, 10 rounds on list

Nanoseconds a URL and their spread, on each machine's fastest kernel; then how many times as fast as [1].

grammar   call             |  [1] 東京         |  [2] b
rfc3986   single           |  10.0  ±3%  avx2  |  20.0  ±3%  neon  0.50x
rfc3986   check-all-cores  |     -             |  0.50  ±3%  neon
own.abnf  batch            |  8.00  ±3%  avx2  |  2.00  ±3%  neon  4.00x
target    single           |  5.00  ±3%  avx2  |     -
`
	if got := c.Table(true); !strings.HasSuffix(got, want) {
		t.Error(cmp.Diff(want, got))
	}
	if warnings := c.Warnings(); warnings != nil {
		t.Errorf("warnings %q", warnings)
	}
}

func TestViewsComeFirst(t *testing.T) {
	check := func(call Call, cores int, nanos float64) Result {
		result := timing("rfc3986", "avx2", call, nanos)
		result.Cores = cores
		return result
	}
	// The second is of the first release, which had no ScanColumn.
	c := Compare([]Stored{
		stored("a.json", "a", timing("rfc1738", "avx2", batch, 1), timing("rfc3986", "avx2", column, 5), timing("rfc3986", "avx2", batch, 10),
			timing("rfc3986", "generic", batch, 40), check(checkOneCore, 1, 8), check(checkSomeCores, 2, 5), check(checkAllCores, 4, 4)),
		stored("b.json", "b", timing("rfc1738", "neon", batch, 1), timing("rfc3986", "neon", batch, 20), check(checkOneCore, 1, 16), check(checkAllCores, 1, 16)),
	})
	want := `A whole check on all cores, rfc3986: million URLs a second
  [1] a  4 cores, avx2   250  ±3%  20.0 GB/s
  [2] b  1 core, avx2   62.5  ±3%  5.00 GB/s, 0.25x [1]

Tokens in bulk (ScanLines) on one core, rfc3986, by kernel: million URLs a second
  [1] a  avx2      100  ±3%  8.00 GB/s, 4.00x generic
  [1] a  generic  25.0  ±3%  2.00 GB/s
  [2] b  neon     50.0  ±3%  4.00 GB/s

A whole check from one core to all, rfc3986: million URLs a second
  [1] a  1 core    125  ±3%  10.0 GB/s
  [1] a  2 cores   200  ±3%  16.0 GB/s, 1.60x one core
  [1] a  4 cores   250  ±3%  20.0 GB/s, 2.00x one core
  [2] b  1 core   62.5  ±3%  5.00 GB/s

`
	if got := c.Table(false); !strings.HasPrefix(got, want) || strings.Contains(got, "rfc1738") {
		t.Error(cmp.Diff(want, got))
	}
	texts := strings.Join(svgTexts(t, c.SVG(false)), "|")
	const headline = "|[1] a, 4 cores, avx2|250 (20.0 GB/s)|[2] b, 1 core, avx2|62.5 (5.00 GB/s, 0.25x [1])|0|50|100|150|200|250|300|million URLs a second|"
	if !strings.Contains(texts, headline) || strings.Contains(texts, "rfc1738") || !bytes.Contains(c.SVG(true), []byte("rfc1738: batch")) {
		t.Errorf("the chart says %s", texts)
	}
}

func TestWarnings(t *testing.T) {
	for want, change := range map[string]func(*Report){
		"": func(r *Report) { r.Data.Name = "a copy" },
		"the urllex versions differ: v1.0.0 in [1] [3]; v1.1.0 in [2]":                          func(r *Report) { r.URLLexVersion = "v1.1.0" },
		"the Go versions differ: go1.26 in [1] [3]; go1.27 in [2]":                              func(r *Report) { r.GoVersion = "go1.27" },
		"check read files of different sizes: 100 lines in [1] [3]; 500 lines in [2]":           func(r *Report) { r.Results[1].Lines = 500 },
		"own accepted different URLs, so its rules differ: 90 valid in [1] [3]; 7 valid in [2]": func(r *Report) { r.Results[0].Valid = 7 },
		"the data differ, so the times are not comparable: list (100 lines, SHA-256 01234567) in [1] [3]; list (100 lines, SHA-256 ff) in [2]": func(r *Report) {
			r.Data.SHA256 = "ff"
			r.Results[0].Valid = 7
		},
	} {
		var reports []Stored
		for range 3 {
			reports = append(reports, stored("a.json", "", timing("own", "avx2", single, 10), timing("own", "avx2", checkOneCore, 10)))
		}
		change(reports[1].Report)
		if got := strings.Join(Compare(reports).Warnings(), "\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEightMachinesOfOneName(t *testing.T) {
	var reports []Stored
	for i := range 8 {
		reports = append(reports, stored("a.json", "same", timing("rfc3986", "avx2", single, 10/float64(i+1))))
	}
	table := Compare(reports).Table(true)
	for n := 2; n <= 8; n++ {
		if !strings.Contains(table, fmt.Sprintf("|  [%d] same", n)) || !strings.Contains(table, fmt.Sprintf("avx2  %d.00x", n)) {
			t.Errorf("machine %d is missing from\n%s", n, table)
		}
	}
}

func TestTextFromFilesStaysText(t *testing.T) {
	for _, text := range []string{"<script>&\"\x1b[2J\r\u202e\uffff", strings.Repeat("long ", 100_000), "a" + strings.Repeat("\u0301", 100_000)} {
		odd := stored(text, text, timing(text, text, Call(text), 10))
		odd.URLLexVersion, odd.GoVersion = text, text
		odd.Machine = Machine{CPU: text, OS: text, Arch: text}
		odd.Data = Data{Name: text, SHA256: text}
		c := Compare([]Stored{odd, stored("b.json", "b", timing("rfc3986", "avx2", single, 10))})
		for _, shown := range []string{c.Table(true), strings.Join(c.Warnings(), " "), strings.Join(svgTexts(t, c.SVG(true)), " ")} {
			if strings.ContainsAny(shown, "\x1b\r\u202e") || len(shown) > 40_000 || !strings.Contains(shown, text[:5]) {
				t.Errorf("%d bytes: %.300q", len(shown), shown)
			}
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"exactly 10": "exactly 10", "machine-rack-17": "machi…k-17", "東京のサーバー二号": "東京…二号", "a\nb": "a%0Ab"} {
		if got := shorten(text, 10); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

// svgTexts returns what the chart says, and fails if text has become markup.
func svgTexts(t *testing.T, svg []byte) []string {
	t.Helper()
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil || bytes.Contains(svg, []byte("<script")) {
		t.Fatalf("%v in\n%.2000s", err, svg)
	}
	return picture.Texts
}
