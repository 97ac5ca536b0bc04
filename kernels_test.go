package urllex

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/dev/oracle"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/engine/grammar"
	"github.com/urllex/urllex/internal/engine/kernel"
)

// result is all that a caller can see of a scan.
type result struct {
	valid   bool
	offset  int
	spans   [8]Span
	present [8]bool
}

func resultOf(t *Tokens) result {
	r := result{valid: t.Valid(), offset: t.Offset()}
	for k := Scheme; k <= Fragment; k++ {
		r.spans[k], r.present[k] = t.Span(k)
	}
	return r
}

// staleTokens have the cuts of an earlier scan, which must not show through.
var staleTokens = Tokens{valid: true, cuts: [...]uint32{0, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100}}

// onEveryKernel returns g once for each kernel that this machine has.
func onEveryKernel(grammars ...*Grammar) (all []*Grammar) {
	for _, g := range grammars {
		for _, k := range kernel.Available {
			all = append(all, g.withKernel(k))
		}
	}
	return all
}

// requireKernelsAgree scans on every kernel that this machine has.
func requireKernelsAgree(tb testing.TB, g *Grammar, input string) result {
	var generic Tokens
	scanGeneric(g, &generic, input)
	want := resultOf(&generic)
	other := *g // on the stack, as this runs millions of times
	for i, k := range kernel.Available {
		other.parts().Kernel = &kernel.Available[i]
		tokens := staleTokens
		other.ScanString(&tokens, input)
		if got := resultOf(&tokens); got != want {
			tb.Helper()
			tb.Fatalf("%s %.200q:\n%s %+v\ngeneric %+v", g.Name(), input, k.Name, got, want)
		}
	}
	return want
}

func requireOracleAgrees(tb testing.TB, g *Grammar, input string) {
	got, reference := requireKernelsAgree(tb, g, input), oracle.Scan(g.Name(), input)
	want := result{valid: reference.Valid, offset: reference.Offset}
	for k := Scheme; k <= Fragment; k++ {
		span, present := reference.Tokens[k.String()]
		want.spans[k], want.present[k] = Span{span[0], span[1]}, present
	}
	if !got.valid {
		got.spans, got.present = want.spans, want.present
	}
	if got != want {
		tb.Helper()
		tb.Fatalf("%s %q:\ngot    %+v\noracle %+v", g.Name(), input, got, want)
	}
}

// tour holds short inputs that reach and leave each state of a grammar.
type tour struct {
	g         *Grammar
	rows      []uint32
	classes   []byte // one byte of each
	to, toEnd map[uint32]string
}

func newTour(g *Grammar) *tour {
	m := g.parts().Machine
	t := &tour{g: g, rows: []uint32{0}, to: map[uint32]string{0: ""}, toEnd: map[uint32]string{}}
	seen := map[uint8]bool{}
	for i := range 256 {
		if b := byte('a' + i); !seen[m.Class[b]] {
			seen[m.Class[b]] = true
			t.classes = append(t.classes, b)
		}
	}
	for i := 0; i < len(t.rows); i++ {
		for _, b := range t.classes {
			step := m.Step(t.rows[i], b)
			if _, known := t.to[step.Row()]; step != 0 && !known {
				t.to[step.Row()] = t.to[t.rows[i]] + string([]byte{b})
				t.rows = append(t.rows, step.Row())
			}
		}
		if m.Outcome(t.rows[i], true).Valid {
			t.toEnd[t.rows[i]] = ""
		}
	}
	for len(t.toEnd) < len(t.rows) {
		for _, row := range t.rows {
			for _, b := range t.classes {
				step := m.Step(row, b)
				if rest, leads := t.toEnd[step.Row()]; step != 0 && leads {
					if _, known := t.toEnd[row]; !known {
						t.toEnd[row] = string([]byte{b}) + rest
					}
				}
			}
		}
	}
	return t
}

// through returns an input that takes byte b in a state, and is valid if it can be.
func (t *tour) through(row uint32, b byte) string {
	input := t.to[row] + string([]byte{b})
	if step := t.g.parts().Machine.Step(row, b); step != 0 {
		input += t.toEnd[step.Row()]
	}
	return input
}

// stretch repeats a byte of the input n more times, where a state loops on it.
// It picks the loop by number, and returns "" if there are too few.
func (t *tour) stretch(input string, loop, n int) string {
	var row uint32
	for i := range len(input) {
		step := t.g.parts().Machine.Step(row, input[i])
		if step == 0 {
			break
		}
		row = step.Row()
		if next := t.g.parts().Machine.Step(row, 'z'); next != 0 && next.Row() == row {
			loop--
			if loop < 0 {
				return input[:i+1] + strings.Repeat("z", n) + input[i+1:]
			}
		}
	}
	return ""
}

func TestEveryTransition(t *testing.T) {
	for _, g := range Grammars() {
		t.Run(g.Name(), func(t *testing.T) {
			t.Parallel()
			tour, random := newTour(g), rand.New(rand.NewPCG(1, 2))
			for _, row := range tour.rows {
				requireOracleAgrees(t, g, tour.to[row])
				for _, b := range tour.classes {
					if testing.Short() && random.IntN(16) != 0 {
						continue
					}
					input := tour.through(row, b)
					requireOracleAgrees(t, g, input)
					// Slide the transition across the windows, by stretching each loop before it.
					for loop := 0; tour.stretch(input, loop, 0) != ""; loop++ {
						for n := random.IntN(7); n < 100; n += 7 {
							requireKernelsAgree(t, g, tour.stretch(input, loop, n))
						}
					}
				}
			}
		})
	}
}

var shapes = []string{
	"https://www.ex-ample.com/path/to/a.html?key=value&k=%41%42#frag",
	"http://a.b", "http://192.0.2.1:8080/a", "ftp://user:pw@ftp.example.org/pub;type=i", "file:///etc/hosts",
	"rtsp://cam.example/live?ch=1", "wss://example.com/s", "/index.html?a=b", "mailto:user@example.com?subject=x",
	"s3://bucket/key", "git+ssh://git@example.com:22/a.git", "rtsp://admin:hunter2@10.1.2.3:554/a", "file://host/a", "ws://a:1",
	"https://a-rather-long-name.of-more-than.thirty-two-bytes.example/",
	"http://" + strings.Repeat("label-1.", 9) + "example/", "http://a/?" + strings.Repeat("q", 220), "/" + strings.Repeat("p", 220),
}

// Every byte at every position, spread over URLs of every length up to several windows.
func TestEveryByteEverywhere(t *testing.T) {
	for _, g := range Grammars() {
		for _, shape := range shapes {
			for length := 1; length <= 230; length++ {
				// Past four windows the kernels only loop, and every third length
				// still ends at each byte of a window.
				if length > 128 && length%3 != 0 {
					continue
				}
				input := []byte((shape + strings.Repeat("x%41", 60))[:length])
				for pos := range input {
					old := input[pos]
					for b := (length + pos) % 128; b < 256 && !testing.Short(); b += 128 {
						input[pos] = byte(b)
						requireKernelsAgree(t, g, string(input))
					}
					input[pos] = "%?#/.-:@\x00\n\x80"[(length+pos)%11]
					requireKernelsAgree(t, g, string(input))
					input[pos] = old
				}
			}
		}
	}
}

func TestAllShortHosts(t *testing.T) {
	hosts := []string{""}
	for i := 0; len(hosts[i]) < 7; i++ {
		for _, b := range "a1.-" {
			hosts = append(hosts, hosts[i]+string(b))
		}
	}
	for _, host := range hosts {
		requireOracleAgrees(t, RFC1738, "http://"+host)
		requireKernelsAgree(t, RFC1738, "ftp://"+host+"/")
		requireKernelsAgree(t, RFC1738, "https://twenty-seven.bytes-of-name."+host+"/a")
		requireKernelsAgree(t, RFC1738, "https://"+strings.Repeat("label.", 9)+"more."+host+"/a")
	}
}

var fragments = []string{
	"a", "example", "com", "Z9", "0", "255", ".", ".", "-", "/", "/", "?", "#", ":", "@", "%41", "%4", "%", "=", "&", ";",
	"~", "_", "[", "]", "::1", " ", "é", "\x00", "\r", "abcdefghijklmnopqrstuvwxyz", "%e4%b8%ad%e6%96%87", ";type=a",
}

func randomURL(random *rand.Rand) string {
	starts := []string{"https://", "https://a.b/", "http://", "http://a.b/?", "ftp://", "file:///", "rtsp://", "news:", "x:", "/", ""}
	url := starts[random.IntN(len(starts))]
	for range random.IntN(16) {
		url += fragments[random.IntN(len(fragments))]
	}
	return url
}

func TestRandomInput(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		input := randomURL(random)
		for _, g := range Grammars() {
			requireOracleAgrees(t, g, input)
		}
		if strict := requireKernelsAgree(t, RFC3986, input); strict.valid && strict != requireKernelsAgree(t, Lenient, input) {
			t.Errorf("%q: lenient and rfc3986 differ", input)
		}
	}
}

func TestGuardPages(t *testing.T) {
	page, lines := testkit.Guarded(t), make([]Line, 300)
	grammars := onEveryKernel(Grammars()...)
	for _, shape := range shapes {
		for _, filler := range []string{"a", "%41", "%", "\n" + shape, "\r\n/"} {
			input := shape + strings.Repeat(filler, 300)
			for n := 0; n <= 300; n++ {
				for _, src := range [][]byte{page[:n], page[len(page)-n:]} {
					copy(src, input)
					for _, g := range grammars {
						var tokens Tokens
						g.Scan(&tokens, src)
						if want := requireKernelsAgree(t, g, input[:n]); resultOf(&tokens) != want {
							t.Fatalf("%s %q: the bytes around it changed the result", g.Name(), src)
						}
						g.ScanLines(lines, src)
					}
				}
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, row := range testkit.Rows[goldenRow](f, "scan.jsonl") {
		if row.Grammar == "rfc1738" {
			f.Add(row.Input)
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, g := range Grammars() {
			if len(input) < 200 { // the oracle is cubic
				requireOracleAgrees(t, g, input)
			}
			requireKernelsAgree(t, g, input)
			requireLinesAgree(t, g, input+strings.Repeat("\n/", 100), 7)
			requireColumnAgrees(t, g, columnOf([]string{input, input}, ""))
			requireSoundFault(t, g, input)
		}
	})
}

// plainWalk gives the automaton's answer, with none of its shortcuts.
func plainWalk(g *Grammar, input string) result {
	var tokens Tokens
	var row uint32
	pos := 0
	for ; pos < len(input) && g.parts().Machine.Step(row, input[pos]) != 0; pos++ {
		step := g.parts().Machine.Step(row, input[pos])
		tokens.cuts[step.Cut()] = uint32(pos)
		row = step.Row()
	}
	outcome := g.parts().Machine.Outcome(row, pos == len(input))
	tokens.layout = *(*layout)(unsafe.Pointer(&outcome.Layout))
	tokens.valid = outcome.Valid
	tokens.cuts[automaton.EndCut] = uint32(pos)
	return resultOf(&tokens)
}

func requireWalkAgrees(t *testing.T, g *Grammar, input string) {
	if got, want := requireKernelsAgree(t, g, input), plainWalk(g, input); got != want {
		t.Helper()
		t.Fatalf("%s %q:\nkernels %+v\nwalk    %+v", g.Name(), input, got, want)
	}
}

// webGrammars are ways in which users write a grammar for http.
var webGrammars = map[string]string{
	"imported": `url = {scheme: "http" / "https"} "://" server {path: path-abempty} query-fragment`,
	"short port": `url = {scheme: "http" / "https"} "://" {host: 1*( ALPHA / DIGIT / "-" / "." )} [ ":" {port: 1*5DIGIT} ]
		{path: path-abempty} query-fragment`,
	"short labels": `url = {scheme: "http" [ "s" ]} "://" {host: label *( "." label )} [ ":" {port: 1*DIGIT} ]
		[ {path: "/" *( pchar / "/" )} [ "?" {query: query} ] ]
		label = ( ALPHA / DIGIT ) [ 0*61( ALPHA / DIGIT / "-" ) ( ALPHA / DIGIT ) ]`,
	"own scheme": `url = {scheme: "https" / "app"} "://" [ {user: 1*unreserved} "@" ] {host: 1*unreserved} [ ":" {port: 1*4DIGIT} ]
		{path: path-abempty} query-fragment`,
}

func compileOnRFC3986(t *testing.T, name, rules string) *Grammar {
	g, err := Compile(name, []byte("@import rfc3986\n@start url\n"+rules))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// laneGrammars are the built-in grammars, users' ones, and some that tempt a lane to a wrong answer.
func laneGrammars(t *testing.T) []*Grammar {
	grammars := Grammars()
	for name, rules := range webGrammars {
		grammars = append(grammars, compileOnRFC3986(t, name, rules))
	}
	const tail = ` {path: path-abempty} query-fragment`
	for _, rules := range []string{
		`url = {scheme: scheme} "://" {host: 1*20unreserved} [ ":" {port: 2*3DIGIT} ]` + tail,
		`url = {scheme: scheme} "://" [ {user: 2*ALPHA} [ ":" {password: 1*DIGIT} ] "@" ] {host: 1*unreserved}` + tail,
		`url = {scheme: scheme - "aaa"} "://" {host: IPv4address / ALPHA *ALPHA} [ ":" {port: 1*DIGIT - "11"} ]` + tail,
		`url = {scheme: 1*OCTET - ( *OCTET ":" *OCTET )} "://" {host: 1*ALPHA} [ ":" {port: 1*HEXDIG} ]` + tail,
		`url = {scheme: "http"} "://" {host: 1*unreserved} ":" {port: 1*DIGIT}`,
	} {
		grammars = append(grammars, compileOnRFC3986(t, rules, rules))
	}
	return grammars
}

func TestLanesGiveTheWalksAnswer(t *testing.T) {
	starts := []string{
		"https://", "http://", "ftp://", "file://", "file:///", "rtsp://", "rtspu://", "ws://", "wss://", "mailto:", "news:", "app://",
		"s3://", "git+ssh://", "aaa://", "HTTP://", "ht://", "x://", "urn:", "a-scheme-of-24-bytes-end://", "a-scheme-of-25-bytes-ends://",
	}
	pieces := []string{
		"a", "b", "1", "11", "8080", "65536", ".", ".", "-", ":", ":", "@", "@", "/", "/", "?", "#", "_", "%41", "%", "é", " ", "\x00",
		"10.1.2.3", "example.com", "user:pw@", "twenty-bytes-of.name", "12345678901234567",
	}
	for _, g := range laneGrammars(t) {
		random := rand.New(rand.NewPCG(5, 6))
		var lines strings.Builder
		for i := range 10_000 {
			input := starts[random.IntN(len(starts))]
			for range random.IntN(9) {
				input += pieces[random.IntN(len(pieces))]
			}
			requireWalkAgrees(t, g, input)
			if i%8 == 0 {
				lines.WriteString(input + "\n")
			}
		}
		requireLinesAgree(t, g, lines.String(), 128)
	}
}

// Every short head, at the start of its window, at its end and across two.
func TestAllShortHeads(t *testing.T) {
	heads := []string{""}
	for i := 0; len(heads[i]) < 6; i++ {
		for _, b := range "a1.:@" {
			heads = append(heads, heads[i]+string(b))
		}
	}
	for _, g := range []*Grammar{RFC1738, RFC3986, Lenient} {
		for i, head := range heads {
			requireWalkAgrees(t, g, "rtsp://"+head)
			requireWalkAgrees(t, g, "ftp://"+strings.Repeat("a", 22+i%12)+head+"/a")
			requireWalkAgrees(t, g, "redis://"+head+"/"+strings.Repeat("p", i%70))
		}
	}
}

// The answers are right on or off a lane, so only this shows that a shape keeps to one.
func TestShapesStayOnLanes(t *testing.T) {
	everywhere := []string{
		"https://www.example.com/a/b?c=d", "http://example.com:8080", "https://example.com:8443/a?b", "http://10.1.2.3/a", "http://10.1.2.3:81/a",
		"https://a-name-of-more-than-thirty-two-bytes.example.com:8443/",
	}
	shapes := map[*Grammar][]string{
		RFC1738: {"file://deps/v8/a.cc", "file:///a", "rtsp://admin:pw@10.0.0.1:554/a", "ftp://j_doe@example.com/", "mailto:j_doe@example.com", "s3://a/b"},
		RFC3986: {
			"file://deps/v8/a.cc", "file:///a", "rtsp://admin:1234@example.com:554/a", "ws://a/", "wss://a:1/", "mailto:a@b", "news:comp.lang.go",
			"s3://bucket/key", "git+ssh://git@example.com/a.git", "redis://:pw@example.com:6379/0",
		},
		Lenient:   {"https://é:é@é.example:1/é", "s3://bucket/key"},
		Reference: {"/a/path-of-more-than-32-bytes.html?b", "s3://bucket/key"},
		Target:    {"/a-path-of-more-than-32-bytes.html?b", "http://u:pw@a:1/"},
	}
	for name, rules := range webGrammars {
		shapes[compileOnRFC3986(t, name, rules)] = nil
	}
	for g, inputs := range shapes {
		// With no steps past the second byte, any input that is left to the walk is rejected.
		stepless := *g.parts().Machine
		stepless.Steps = slices.Clone(g.parts().Machine.Steps)
		stepless.Runs = nil
		for row := uint32(0); int(row) < len(g.parts().Machine.Steps); row += g.parts().Machine.Stride {
			isEarly := row == 0 || slices.ContainsFunc(g.parts().Machine.Steps[:g.parts().Machine.Stride-1], func(s automaton.Step) bool { return s.Row() == row })
			for column := range g.parts().Machine.Stride - 1 {
				if !isEarly || column == uint32(g.parts().Machine.Class[':']) || column == uint32(g.parts().Machine.Class['/']) {
					stepless.Steps[row+column] = 0
				}
			}
		}
		for _, onKernel := range onEveryKernel((*Grammar)(grammar.New(g.Name(), &stepless))) {
			for _, input := range slices.Concat(everywhere, inputs) {
				if g.Name() == "own scheme" {
					input = strings.Replace(input, "http:", "app:", 1)
				}
				var tokens Tokens
				if onKernel.parts().Kernel.Vector && !onKernel.ScanString(&tokens, input) {
					t.Errorf("%s: %q leaves its lane at %d", g.Name(), input, tokens.Offset())
				}
			}
		}
	}
}
