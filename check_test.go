package urllex

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/oracle"
	"github.com/urllex/urllex/internal/dev/testkit"
)

// reject is all that a caller can see of an InvalidLine.
type reject struct {
	index  int
	span   Span
	result result
}

// verdicts is what checking a whole buffer gives.
type verdicts struct {
	counts  LineCounts
	rejects []reject
}

// judge splits buf in the plainest way, and asks isValid about each line.
func judge(g *Grammar, buf []byte, isValid func(url string) bool) (v verdicts) {
	for line := range strings.Lines(string(buf)) {
		url := strings.Trim(line, " \t\r\n")
		switch {
		case url == "":
		case isValid(url):
			v.counts.Valid++
		default:
			var tokens Tokens
			scanGeneric(g, &tokens, url)
			start := v.counts.Advance + strings.Index(line, url)
			v.rejects = append(v.rejects, reject{v.counts.Lines, Span{start, start + len(url)}, resultOf(&tokens)})
			v.counts.Invalid++
		}
		v.counts.Lines++
		v.counts.Advance += len(line)
	}
	return v
}

func byOracle(g *Grammar) func(string) bool {
	known := map[string]bool{}
	return func(url string) bool {
		if _, ok := known[url]; !ok {
			known[url] = oracle.Scan(g.Name(), url).Valid
		}
		return known[url]
	}
}

func byPortableKernel(g *Grammar) func(string) bool {
	return func(url string) bool {
		var tokens Tokens
		scanGeneric(g, &tokens, url)
		return tokens.valid
	}
}

// checkAll calls check until buf is done.
func checkAll(tb testing.TB, check func([]InvalidLine, []byte) LineCounts, buf []byte, room int) (v verdicts) {
	tb.Helper()
	invalid := make([]InvalidLine, room)
	for v.counts.Advance < len(buf) {
		start := v.counts.Advance
		counts := check(invalid, buf[start:])
		if start+counts.Advance < len(buf) && (counts.Invalid != room || invalid[room-1].Index != counts.Lines-1) {
			tb.Fatalf("stopped at %+v with %d places", counts, room)
		}
		for _, line := range invalid[:counts.Invalid] {
			span := Span{start + line.Span.Start, start + line.Span.End}
			v.rejects = append(v.rejects, reject{v.counts.Lines + line.Index, span, resultOf(&line.Tokens)})
		}
		v.counts.Lines += counts.Lines
		v.counts.Valid += counts.Valid
		v.counts.Invalid += counts.Invalid
		v.counts.Advance += counts.Advance
	}
	return v
}

// requireVerdicts holds CheckLines on each kernel against want.
func requireVerdicts(tb testing.TB, g *Grammar, buf []byte, want verdicts, room int) {
	tb.Helper()
	for _, g := range onEveryKernel(g) {
		got := checkAll(tb, g.CheckLines, buf, room)
		for j, r := range want.rejects {
			if j >= len(got.rejects) || got.rejects[j] != r {
				tb.Fatalf("%s on %s: want %.200q as %+v, got %+v", g.Name(), g.Kernel(), buf[r.span.Start:r.span.End], r, got.rejects[j:min(j+1, len(got.rejects))])
			}
		}
		if got.counts != want.counts {
			tb.Fatalf("%s on %s: got %+v, want %+v", g.Name(), g.Kernel(), got.counts, want.counts)
		}
	}
}

func TestCheckLines(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	ends := []string{"\n", "\n", "\n", "\r\n", "\r\n", " \n", "\n\n", "\r\r\n", "\n\t", "\n\r\n"}
	var buf []byte
	for range 1500 {
		buf = append(buf, randomURL(random)+ends[random.IntN(len(ends))]...)
	}
	buf = append(buf, corpus.Web().Text[:50_000]...)
	buf = append(buf, "\nhttp://a/"+strings.Repeat("b", 40_000)+"\nhttp://a/"+strings.Repeat("b", 5000)+"^"+strings.Repeat("\n", 9000)...)
	buf = append(buf, corpus.Schemes().Text[:30_000]...)
	buf = append(buf, strings.Repeat("\n/\n^", 3000)+"\nhttp://la st"...)
	for _, g := range append(Grammars(), oddGrammars(t)[:3]...) {
		want := judge(g, buf, byPortableKernel(g))
		for _, room := range []int{1, 70, 300} {
			requireVerdicts(t, g, buf, want, room)
		}
	}
	if counts := RFC1738.CheckLines(nil, buf); counts != (LineCounts{}) {
		t.Errorf("with no room: %+v", counts)
	}
}

// Each byte that matters, at each place in a URL. Each such line is repeated with
// an odd period, so it starts at each bit of a word, and straddles words, tiles
// and stretches.
func TestCheckLinesWithAFaultEverywhere(t *testing.T) {
	urls := []string{
		"https://w.e-x.org:80/p%41/?k=%4a#f", "rtsp://u:p@1.2.3.4/a", "mailto:a@b.c", "file:///a", "/a?b\r",
	}
	faults := "%?#/.-:@ \r^\x80"
	if testing.Short() {
		faults = "%.^"
	}
	var buf []byte
	for _, url := range urls {
		for pos := range len(url) {
			for _, b := range []byte(faults) {
				line := url[:pos] + string([]byte{b}) + url[pos+1:] + "\n"
				if len(line)%2 == 0 {
					line += "\n"
				}
				buf = append(buf, strings.Repeat(line, 64)...)
			}
		}
	}
	for _, g := range Grammars() {
		requireVerdicts(t, g, buf, judge(g, buf, byOracle(g)), 1000)
	}
}

// A carry must last through whole words, and must not outlast a fault.
func TestCheckLinesWithAFaultInALongRun(t *testing.T) {
	var buf []byte
	for n := range 300 {
		run := strings.Repeat("a", n)
		for _, fault := range []string{"", "^", "%4", "%41", "..", "-."} {
			buf = append(buf, "http://a.b/"+run+fault+"\nhttp://a"+run+fault+"z.z/"+run+"\n"...)
		}
	}
	for _, g := range []*Grammar{RFC3986, RFC1738} {
		requireVerdicts(t, g, buf, judge(g, buf, byPortableKernel(g)), 1000)
	}
}

func TestCheckLinesBetweenGuardPages(t *testing.T) {
	memory := testkit.GuardedBytes(t, 9*2048)
	for _, line := range []string{"https://www.example.com/a/b/c/d\n", "http://a.b/%4\r\n", "\n", "a"} {
		text := bytes.Repeat([]byte(line), len(memory))
		for _, tiles := range []int{1, 2, 8} {
			for _, extra := range []int{-1, 0, 1, 63, 64} {
				n := tiles*2048 + extra
				want := judge(RFC3986, text[:n], byPortableKernel(RFC3986))
				for _, buf := range [][]byte{memory[:n], memory[len(memory)-n:]} {
					copy(buf, text)
					requireVerdicts(t, RFC3986, buf, want, 3000)
				}
			}
		}
	}
}

// randomGrammars are built-in ones with some of their rules replaced at random.
func randomGrammars(random *rand.Rand, count int) (grammars []*Grammar) {
	pieces := []string{`ALPHA`, `DIGIT`, `%x61-7A`, `"."`, `"-"`, `"/"`, `"?"`, `"#"`, `":"`, `"@"`, `"%"`, `"%" 2HEXDIG`, `"%" DIGIT`, `SP`, `CR`, `"a."`}
	rules := [][]string{{"rfc3986", "reg-name", "segment", "query", "fragment", "port", "user"}, {"rfc1738", "hostname", "hsegment", "search", "port"}}
	if testing.Short() {
		count = min(count, 12)
	}
	for range count {
		base := rules[random.IntN(len(rules))]
		abnf := "@import " + base[0] + "\n"
		for _, i := range random.Perm(len(base) - 1)[:2] {
			choices := slices.DeleteFunc(slices.Clone(pieces[1:]), func(string) bool { return random.IntN(3) != 0 })
			repeat := []string{"*", "*", "1*", "*3"}[random.IntN(4)]
			abnf += base[1+i] + " = " + repeat + "( " + strings.Join(append(choices, pieces[0]), " / ") + " )\n"
		}
		if g, err := Compile(abnf, []byte(abnf)); err == nil { // else its tokens are ambiguous
			grammars = append(grammars, g)
		}
	}
	return grammars
}

// randomShortURL is a short URL of the pieces that randomGrammars differ in.
func randomShortURL(random *rand.Rand) string {
	url := []string{"http://", "http://a.b", "https://a.b/", "x://a.b/?", "x:", "ftp://a"}[random.IntN(6)]
	for range random.IntN(6) {
		url += []string{"a", "Z", "1", ".", "-", "/", "?", "#", ":", "@", "%", "%41", " ", "\r"}[random.IntN(14)]
	}
	return url
}

func TestCheckLinesUnderRandomGrammars(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	var buf []byte
	for range 1500 {
		buf = append(buf, randomShortURL(random)+"\n"...)
	}
	const grammars = 12
	for _, g := range randomGrammars(random, grammars) {
		requireVerdicts(t, g, buf, judge(g, buf, byPortableKernel(g)), 2000)
	}
}

func TestCheckLinesAllocatesNothing(t *testing.T) {
	buf := []byte(strings.Repeat("https://a.example/\n", 500) + strings.Repeat("mailto:a@b.example\n", 2000) + "a b")
	invalid := make([]InvalidLine, 200)
	mine, err := Compile("mine", []byte("@import rfc1738\nport = 1*4DIGIT"))
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range append(onEveryKernel(RFC1738), onEveryKernel(mine)...) {
		testkit.NoAllocs(t, g.Kernel(), func() { g.CheckLines(invalid, buf) })
	}
}
