package urllex

// Diagnose slices its input by a guessed outline, and a grammar can stop
// anywhere in that outline. These tests look for a pair of grammar and input
// that it did not expect.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/dev/testkit"
)

// pieces are what the outline and the causes look for.
var pieces = []string{
	"http", "file", "ftp", "mailto", "news", "a", "C", "1", ":", "://", "//", "/", "?", "#", "@", "[", "]", "::",
	".", "-", "%", "%41", ";", ",", "|", "^", " ", `\`, "é", "\xff", "：//", "token=",
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomPieces(random *rand.Rand, most int) string {
	var input strings.Builder
	for range random.IntN(most + 1) {
		input.WriteString(pick(random, pieces...))
	}
	return input.String()
}

func randomExpression(random *rand.Rand, depth int) string {
	if depth == 0 {
		if random.IntN(3) == 0 {
			return pick(random, "ALPHA", "DIGIT", "VCHAR", "OCTET", "pchar", "pct-encoded", `""`)
		}
		hexBytes := fmt.Sprintf("% x", pick(random, pieces...))
		return "%x" + strings.ReplaceAll(hexBytes, " ", ".")
	}
	form := pick(random, "( %s %s )", "( %s %s )", "( %s / %s )", "( *%s %s )", "( %s [ %s ] )", "( ( *%s ) - %s )")
	return fmt.Sprintf(form, randomExpression(random, depth-1), randomExpression(random, random.IntN(depth)))
}

// randomGrammar returns a grammar whose name is its ABNF: either a built-in one
// with a rule replaced, or tokens and delimiters in any order.
func randomGrammar(random *rand.Rand) *Grammar {
	for {
		var abnf string
		if random.IntN(4) == 0 {
			rule := pick(random, "scheme", "user", "password", "host", "port")
			abnf = "@import " + pick(random, "rfc1738", "reference", "target") + " " + rule + " = " + randomExpression(random, 2)
		} else {
			abnf = "@import rfc3986 mine = " + pick(random, `""`, `"//"`, `"a://"`, `"file:"`, `[ scheme ":" ] "//"`)
			for _, k := range random.Perm(8)[:random.IntN(4)] {
				abnf += fmt.Sprintf(" {%s: %s} %s", Token(k), randomExpression(random, 2), randomExpression(random, 0))
			}
		}
		// Many are refused, as their tokens are ambiguous.
		if g, err := Compile(abnf, []byte(abnf)); err == nil {
			return g
		}
	}
}

// randomPrefix returns input that g takes without a fault, so that what follows
// it fails deep in the grammar.
func randomPrefix(random *rand.Rand, g *Grammar) (prefix string) {
	var tokens Tokens
	for range random.IntN(60) {
		longer := prefix + pick(random, pieces...)
		g.ScanString(&tokens, longer)
		prefix = longer[:tokens.Offset()]
	}
	return prefix
}

func TestDiagnoseAllShortInput(t *testing.T) {
	inputs := []string{""}
	for i := 0; len(inputs[i]) < 5; i++ {
		for _, b := range "a:/@^[" {
			inputs = append(inputs, inputs[i]+string(b))
		}
	}
	for _, g := range append(Grammars(), policy(t)) {
		for _, input := range inputs {
			requireSoundFault(t, g, input)
			requireSoundFault(t, g, "//"+input)
		}
	}
}

func TestDiagnoseRandomInput(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, g := range append(Grammars(), policy(t)) {
		for range 10000 {
			requireSoundFault(t, g, randomURL(random))
			requireSoundFault(t, g, randomPrefix(random, g)+randomPieces(random, 6))
		}
	}
}

func TestDiagnoseUnderRandomGrammars(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	grammars := 100
	if testing.Short() {
		grammars = 10
	}
	for range grammars {
		g := randomGrammar(random)
		for range 300 {
			requireSoundFault(t, g, randomPieces(random, 8))
			requireSoundFault(t, g, randomPrefix(random, g)+randomPieces(random, 6))
		}
	}
}

func FuzzDiagnose(f *testing.F) {
	f.Add(uint8(0), "//://^@")
	for i, row := range testkit.Rows[goldenRow](f, "scan.jsonl") {
		if !row.Valid && i%40 == 0 {
			f.Add(uint8(i/40), row.Input)
		}
	}
	// Compiling takes far longer than diagnosing, so each grammar is kept.
	var generated [256]*Grammar
	f.Fuzz(func(t *testing.T, seed uint8, input string) {
		if generated[seed] == nil {
			generated[seed] = randomGrammar(rand.New(rand.NewPCG(uint64(seed), 0)))
		}
		own := generated[seed]
		for _, g := range append(Grammars(), own) {
			requireSoundFault(t, g, input)
		}
		random := rand.New(rand.NewPCG(uint64(len(input)), 0))
		requireSoundFault(t, own, randomPrefix(random, own)+input)
	})
}

// Without its tokens, a scan leaves the diagnosis no shortcut.
func TestShortcutsChangeNoFault(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	for _, g := range Grammars() {
		for range 20000 {
			start := pick(random, "http://a.b/", "https://a.b/c?", "https://1.2.3.4/#", "http://@a/", "httpp://a/", "Https://a/", "https://", "")
			input := start + pick(random, "", "a/b", "%4") + randomPieces(random, 5)
			var tokens Tokens
			if g.ScanString(&tokens, input) {
				continue
			}
			got, _ := DiagnoseScanned(g, &tokens, input)
			tokens.layout = layout{}
			if want, _ := DiagnoseScanned(g, &tokens, input); got != want {
				t.Fatalf("%s %q: got %#v, want %#v", g.Name(), input, got, want)
			}
			wider := g.wider
			for wider != nil && !wider.ScanString(&tokens, input) {
				wider = wider.wider
			}
			if got.AcceptedBy() != wider {
				t.Fatalf("%s %q: %v names the wrong wider grammar", g.Name(), input, got)
			}
		}
	}
}

func TestDiagnoseScannedSurvivesTheWrongTokens(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 16))
	for _, g := range append(Grammars(), policy(t)) {
		for range 5000 {
			var tokens Tokens
			valid := g.ScanString(&tokens, randomURL(random))
			input := randomURL(random)
			if fault, invalid := DiagnoseScanned(g, &tokens, input); invalid == valid || fault.Offset > len(input) {
				t.Fatalf("%s %q: %v", g.Name(), input, fault)
			}
		}
	}
}

func TestAppendMessageAllocatesNothing(t *testing.T) {
	buf := make([]byte, 0, 200)
	for _, input := range []string{"http://a/~", "http://a/文", "http://a/\xff", "http://a/\x01", "http://a/\U000e0001", "a"} {
		fault, _ := Diagnose(RFC1738, input)
		testkit.NoAllocs(t, input, func() { buf = fault.AppendMessage(append(buf[:0], '>')) })
		if string(buf) != ">"+fault.Message() {
			t.Errorf("%q: got %q", input, buf)
		}
	}
}
