package urllex

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/engine/kernel"
)

// requireLinesAgree compares ScanLines with Scan, on every kernel that this machine has.
func requireLinesAgree(tb testing.TB, g *Grammar, buf string, batchSize int) {
	tb.Helper()
	for _, g := range onEveryKernel(g) {
		requireLinesAgreeOnKernel(tb, g, buf, batchSize)
	}
}

func requireLinesAgreeOnKernel(tb testing.TB, g *Grammar, buf string, batchSize int) {
	tb.Helper()
	var got []Line
	batch, src := make([]Line, batchSize), []byte(buf)
	for start := 0; start < len(buf); {
		count, advance := g.ScanLines(batch, src[start:])
		for _, line := range batch[:count] {
			line.Span = Span{start + line.Span.Start, start + line.Span.End}
			got = append(got, line)
		}
		start += advance
	}
	for line := range strings.Lines(buf) {
		url := strings.Trim(line, " \t\r\n")
		if len(got) == 0 || buf[got[0].Span.Start:got[0].Span.End] != url || resultOf(&got[0].Tokens) != requireKernelsAgree(tb, g, url) {
			tb.Fatalf("%s on %s: line %.200q gave %+v", g.Name(), g.Kernel(), line, got[:min(1, len(got))])
		}
		got = got[1:]
	}
	if len(got) != 0 {
		tb.Fatalf("%d lines too many", len(got))
	}
}

func TestScanLines(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	ends := []string{"\n", "\n", "\n", "\r\n", "\r\n", " \n", "\n\n", "\r\r\n", "\n\t"}
	var buf strings.Builder
	for i := range 6000 {
		buf.WriteString(randomURL(random) + ends[random.IntN(len(ends))])
		if i%20 == 0 {
			buf.WriteString("https://example.com/" + strings.Repeat("a", i/20) + "\n")
		}
	}
	buf.WriteString("http://a/" + strings.Repeat("b", 2*kernel.MaxVectorBytes) + "\n" + strings.Repeat("\n", 600))
	buf.WriteString("http://a/" + strings.Repeat("^", 1000) + strings.Repeat("\n/", 600) + "\nhttp://last")
	for _, g := range append(Grammars(), oddGrammars(t)...) {
		for _, batchSize := range []int{1, 7, 10000} {
			requireLinesAgree(t, g, buf.String(), batchSize)
		}
	}
	if count, advance := RFC1738.ScanLines(nil, []byte("a:\n")); count != 0 || advance != 0 {
		t.Errorf("with no room: %d lines, %d bytes", count, advance)
	}
}

// Each byte that matters, at each place in a URL and in a block of 64.
func TestScanLinesAtEveryOffset(t *testing.T) {
	for _, g := range append(Grammars(), oddGrammars(t)...) {
		for _, shape := range shapes {
			var buf strings.Builder
			random, url := rand.New(rand.NewPCG(7, 8)), (shape + strings.Repeat("x%41", 30))[:100]
			for pos := range len(url) {
				for _, b := range []byte("%?#/.-:@=1g \t\r\n\x00\x80") {
					length := pos + 1 + random.IntN(min(len(url)-pos, []int{3, 100}[random.IntN(2)]))
					buf.WriteString(url[:pos] + string([]byte{b}) + url[pos+1:length] + []string{"\n", "\n", "\r\n"}[random.IntN(3)])
				}
			}
			requireLinesAgree(t, g, buf.String(), 128)
		}
		// An escape, and a slash in a query, may lie blocks away from what settles them.
		var buf strings.Builder
		for n := range 200 {
			for _, end := range []string{"%41", "%4", "%", "%4g", "%g1", "%?1", "%4?", "%%41", "/", "?"} {
				buf.WriteString("http://a/" + strings.Repeat("p", n) + end + "\nhttp://a/?" + strings.Repeat("q", n) + end + "\n")
			}
		}
		requireLinesAgree(t, g, buf.String(), 128)
	}
}

// oddGrammars differ from the built-in ones in what a batch relies on. They take
// line ends, blanks or other escapes, or open a run with a byte of the name or the prefix.
func oddGrammars(t *testing.T) (grammars []*Grammar) {
	for _, rest := range []string{
		`[ {path: "/" *OCTET} ]`,
		`[ {path: "/" *( ALPHA / "/" / ":" / SP )} [ "?" {query: *( ALPHA / SP )} ] ]`,
		`[ {path: "/" *( ALPHA / DIGIT / "/" / ":" / "." / "%" 2HEXDIG )} [ "?" {query: *( ALPHA / DIGIT / "/" / ":" / "." )} ] ]`,
		`[ {path: "/" *( ALPHA / DIGIT / "/" / ":" / "." / "=" 2DIGIT )} [ "#" {fragment: *( ALPHA / DIGIT / ":" / "." / "=" 2DIGIT )} ] ]`,
		`[ {path: "/" *( ALPHA / DIGIT / "/" / ":" )} [ "." {query: *( ALPHA / DIGIT / "/" / ":" )} ] ]`,
		`[ {path: "/" *( ALPHA / DIGIT / "/" / "." )} [ ":" {query: *( ALPHA / DIGIT / "/" / "." )} ] ]`,
	} {
		g, err := Compile(rest, []byte(`url = {scheme: "http" / "https"} "://" {host: 1*( ALPHA / "." )} `+rest))
		if err != nil {
			t.Fatal(err)
		}
		grammars = append(grammars, g)
	}
	return grammars
}

func drain(s *Scanner) (got []string) {
	for s.Scan() {
		fault, _ := s.Fault()
		got = append(got, fmt.Sprintf("%d %s %s %s", s.Line(), s.Bytes(), s.URL().Host(), fault.Reason))
	}
	return got
}

func TestScanner(t *testing.T) {
	atLimit := "http://a/" + strings.Repeat("b", 21)
	input := "\ufeffhttp://a\r\n\n \t\n  http://b/ \n" + atLimit + "\r\n" + atLimit + "b\nhttp://a-\n" +
		strings.Repeat("x", 300_000) + "\nftp://c"
	want := []string{"1 http://a a ", "4 http://b/ b ", "5 " + atLimit + " a ", "6   too_long", "7 http://a-  bad_label", "8   too_long", "9 ftp://c c "}
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
		s := NewScanner(RFC1738, wrap(strings.NewReader(input)))
		s.MaxLine = 30
		if diff := cmp.Diff(want, drain(s)); diff != "" || s.Err() != nil || s.Scan() {
			t.Errorf("error %v (-want +got):\n%s", s.Err(), diff)
		}
	}
}

func TestScannerWithNoMaxLineUsesTheDefault(t *testing.T) {
	atLimit := "a:" + strings.Repeat("b", DefaultMaxLine-2)
	for _, maxLine := range []int{0, -1} {
		s := NewScanner(RFC3986, strings.NewReader(atLimit+"\n"+atLimit+"b\n"))
		s.MaxLine = maxLine
		var got []Reason
		for s.Scan() {
			fault, _ := s.Fault()
			got = append(got, fault.Reason)
		}
		if diff := cmp.Diff([]Reason{"", TooLong}, got); diff != "" {
			t.Errorf("MaxLine %d (-want +got):\n%s", maxLine, diff)
		}
	}
}

func TestScannerDropsLineCutByError(t *testing.T) {
	broken := errors.New("broken")
	s := NewScanner(RFC1738, io.MultiReader(strings.NewReader("http://a\nhttp://cut"), iotest.ErrReader(broken)))
	if got := drain(s); len(got) != 1 || !errors.Is(s.Err(), broken) {
		t.Errorf("got %q, error %v", got, s.Err())
	}
}

func TestScannerAllocatesNothingPerLine(t *testing.T) {
	const lines = 100_000
	input := strings.Repeat("https://example.com/a?b\nhttp://bad-/\n", lines/2)
	allocs := testing.AllocsPerRun(1, func() {
		s, count := NewScanner(RFC1738, strings.NewReader(input)), 0
		for s.Scan() {
			count++
		}
		if count != lines {
			t.Errorf("%d lines", count)
		}
	})
	if allocs > 10 {
		t.Errorf("%v allocations for %d lines", allocs, lines)
	}
}
