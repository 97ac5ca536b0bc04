package urllex

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

// plainWalk gives the automaton's answer, with none of its shortcuts.
func plainWalk(g *Grammar, input string) result {
	var tokens Tokens
	var row uint32
	pos := 0
	for ; pos < len(input) && g.machine.Step(row, input[pos]) != 0; pos++ {
		step := g.machine.Step(row, input[pos])
		tokens.cuts[step.Cut()] = uint32(pos)
		row = step.Row()
	}
	outcome := g.machine.Outcome(row, pos == len(input))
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
		stepless := *g
		stepless.machine.Steps = slices.Clone(g.machine.Steps)
		stepless.machine.Runs = nil
		for row := uint32(0); int(row) < len(g.machine.Steps); row += g.machine.Stride {
			isEarly := row == 0 || slices.ContainsFunc(g.machine.Steps[:g.machine.Stride-1], func(s automaton.Step) bool { return s.Row() == row })
			for column := range g.machine.Stride - 1 {
				if !isEarly || column == uint32(g.machine.Class[':']) || column == uint32(g.machine.Class['/']) {
					stepless.machine.Steps[row+column] = 0
				}
			}
		}
		for _, onKernel := range onEveryKernel(&stepless) {
			for _, input := range slices.Concat(everywhere, inputs) {
				if g.Name() == "own scheme" {
					input = strings.Replace(input, "http:", "app:", 1)
				}
				var tokens Tokens
				if onKernel.kernel.Vector && !onKernel.ScanString(&tokens, input) {
					t.Errorf("%s: %q leaves its lane at %d", g.Name(), input, tokens.Offset())
				}
			}
		}
	}
}
