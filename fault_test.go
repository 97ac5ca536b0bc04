package urllex

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/dev/testkit"
)

// requireSoundFault checks what holds of every diagnosis, whatever its cause.
func requireSoundFault(tb testing.TB, g *Grammar, input string) {
	tb.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			tb.Fatalf("%s %q: %v\n%s", g.Name(), input, cause, debug.Stack())
		}
	}()
	scanned := requireKernelsAgree(tb, g, input)
	for k, span := range scanned.spans {
		if span.Start > span.End || span.End > scanned.offset {
			tb.Fatalf("%s %q: %s lies at %v", g.Name(), input, Token(k), span)
		}
	}
	fault, invalid := Diagnose(g, input)
	if invalid == scanned.valid {
		tb.Fatalf("%s %q: Diagnose and Scan disagree", g.Name(), input)
	}
	if !invalid {
		return
	}
	message := fault.Message()
	isPrintable := utf8.ValidString(message) && !strings.ContainsFunc(message, func(r rune) bool { return r < ' ' })
	if fault.Reason == "" || fault.Offset != scanned.offset || fault.Part > Fragment || message == "" || !isPrintable {
		tb.Fatalf("%s %q: %#v", g.Name(), input, fault)
	}
}

type faultCase struct {
	g       *Grammar
	input   string
	part    Token
	reason  Reason
	message string // a part of it
}

func requireFaults(t *testing.T, cases []faultCase) {
	t.Helper()
	for _, test := range cases {
		_, err := Parse(test.g, test.input)
		fault, ok := errors.AsType[Fault](err)
		if !ok || fault.Part != test.part || fault.Reason != test.reason || !strings.Contains(fault.Message(), test.message) {
			t.Errorf("%s %q: got %s, %s, %v; want %s, %s, %q", test.g.Name(), test.input, fault.Part, fault.Reason, err, test.part, test.reason, test.message)
		}
	}
}

func TestCauses(t *testing.T) {
	requireFaults(t, []faultCase{
		{RFC1738, "", Scheme, Empty, "empty"},
		{RFC1738, "ht<p://example.com", Scheme, BadScheme, "`<` cannot be in a scheme"},
		{RFC1738, "1a:b", Scheme, BadScheme, "start with a letter"},
		{RFC1738, "www.example.com/a", Scheme, NoScheme, "no scheme"},
		{RFC3986, "192.0.2.1:80", Scheme, NoScheme, "no scheme"},
		{Target, "www.example.com/a", Scheme, NoScheme, "no scheme"},
		{RFC3986, "http:/a", Scheme, NoSlashes, "://"},
		{RFC1738, " http://a", Scheme, Whitespace, "starts with a space"},
		{RFC1738, "https://u:pw@example.com/", User, LoginNotAllowed, "rfc3986 allows it"},
		{RFC1738, "rtsp://admin:ab#12@192.0.2.1/ch", Password, BadLogin, "`#` in a password must be written %23"},
		{RFC3986, "rtsp://admin:ab/12@192.0.2.1/ch", Password, BadLogin, "`/` in a password must be written %2F"},
		{RFC1738, "rtsp://admin:p@ss!x@192.0.2.1/ch", Password, BadLogin, "`@` in a password must be written %40"},
		{RFC1738, "ftp://a^b@h", User, BadLogin, "`^` in a user"},
		{RFC3986, "http://:80/", Host, NoHost, "missing"},
		{Target, "file:///a", Host, NoHost, "missing"},
		{RFC1738, "ftp://a_b/", Host, BadHost, "`_` cannot be in a host under rfc1738; rfc3986 allows it"},
		{Lenient, "http://a|b/", Host, BadHost, "`|` cannot be in a host"},
		{RFC1738, "http://a b/", Host, Whitespace, "a space cannot be in a host"},
		{RFC1738, "http://a-.com", Host, BadLabel, "ends in a hyphen"},
		{RFC1738, "http://a.b-", Host, BadLabel, "ends in a hyphen"},
		{RFC1738, "http://-a.com", Host, BadLabel, "starts with a hyphen"},
		{RFC1738, "http://a..com", Host, BadLabel, "empty label"},
		{RFC1738, "http://a.com./", Host, BadLabel, "ends in a dot"},
		{RFC1738, "http://1.2.3/", Host, BadLabel, "four numbers"},
		{RFC1738, "http://a.9b", Host, BadLabel, "must start with a letter"},
		{RFC3986, "http://ä.example", Host, NonASCIIHost, "xn--"},
		{RFC1738, "http://[::1]/", Host, BadIPLiteral, "no IPv6"},
		{RFC3986, "http://[1::2::3]", Host, BadIPLiteral, "not a valid IPv6"},
		{RFC3986, "http://[::1/a", Host, BadIPLiteral, "not closed"},
		{RFC3986, "http://[fe80::1%25a]", Host, BadIPLiteral, "zone"},
		{RFC3986, "http://a:8x/", Port, BadPort, "digits"},
		{RFC1738, "http://2001:db8::1/", Host, BadIPLiteral, "brackets"},
		{RFC3986, "http://::1/", Host, BadIPLiteral, "brackets"},
		{RFC1738, "https://http://a.com", Scheme, BadScheme, "two schemes"},
		{Reference, "//://^@", Password, BadLogin, "in a password"},
		{RFC1738, "http：//a.com", Scheme, BadScheme, "full-width"},
		{RFC1738, "http://a.com，b", Host, BadHost, "`，` cannot be in a host"},
		{RFC3986, "http://a.com:8080 (see bob@x.com)", Password, Whitespace, "other text follows"},
		{RFC1738, "http://a:/", Port, BadPort, "empty"},
		{RFC1738, "file://h:1/a", Port, BadPort, "no port"},
		{Target, "example.com:80x", Port, BadPort, "digits"},
		{RFC1738, "http://a?x", Path, NoPath, "between the host and `?`"},
		{RFC1738, "file://a", Path, NoPath, "must follow"},
		{RFC1738, `file://D:\a\b.json`, Path, WindowsPath, "file:///D:/a/b.json"},
		{Lenient, `file://D:\a\b.json`, Path, WindowsPath, "Windows"},
		{RFC3986, `C:\a`, Path, WindowsPath, "Windows"},
		{RFC3986, `\\server\share`, Path, WindowsPath, "Windows"},
		{RFC1738, "https://example.com/~user/", Path, Unescaped, "NATIONAL character) in the path must be written %7E under rfc1738; rfc3986 allows it"},
		{RFC1738, "http://a/<", Path, Unescaped, "PUNCTUATION"},
		{RFC1738, "http://a/b?c/d", Query, Unescaped, "%2F"},
		{RFC1738, "ftp://a/b#c", Path, Unescaped, "%23"},
		{RFC3986, "http://a?x[]", Query, Unescaped, "%5B under rfc3986; lenient allows it"},
		{RFC1738, "https://example.com/bid?u=a%22%", Query, BadEscape, "cut short"},
		{RFC3986, "http://a/#%4g", Fragment, BadEscape, "two hex digits"},
		{Lenient, "http://a/\x1b", Path, Whitespace, "control byte 0x1B"},
		{RFC3986, "http://a/文", Path, NonASCII, "`文` in the path must be written %E6%96%87"},
		{RFC3986, "http://a/\xff", Path, NonASCII, "0xFF (not UTF-8)"},
		{RFC3986, "http://a/\u202e", Path, NonASCII, "U+202E"},
		{RFC3986, "http://a/\u00a0", Path, NonASCII, "U+00A0 in the path must be written %C2%A0"},
		{RFC3986, "http://a/\U000e0001", Path, NonASCII, "U+E0001 in"},
		{RFC1738, "ftp://h/a;type=x", Path, BadFTPType, ";type="},
		{RFC1738, "mailto:user", Path, BadMailAddress, "needs an address"},
		{RFC1738, "mailto:a@b,c@d", Path, BadMailAddress, "one address"},
		{RFC1738, "news://h/g", Path, BadNews, "server"},
		{RFC1738, "telnet://h/a", Path, NotAllowed, "this path"},
	})
}

func TestErrorsQuoteNoSecret(t *testing.T) {
	for _, input := range []string{"ftp://u:se^cret@h", "http://h/?token=se^cret", "x://u:se^cret@h", "http://h/?u=ftp://u:se^cret@h"} {
		for _, g := range []*Grammar{RFC1738, RFC3986} {
			_, err := Parse(g, input)
			if printed := fmt.Sprintf("%v %#v", err, err); err == nil || strings.Contains(printed, "^") || strings.Contains(printed, "%5E") || strings.Contains(printed, "cret") {
				t.Errorf("%s %q: %s", g.Name(), input, printed)
			}
		}
	}
}

// What a fault says depends on a grammar's rules, and not on its name.
func TestCausesIgnoreTheGrammarsName(t *testing.T) {
	strict := mustCompile(t, "mine", "@import rfc1738")
	namesake := mustCompile(t, "rfc1738", "@import rfc3986")
	requireFaults(t, []faultCase{
		{strict, "mailto:a@b^", Path, BadMailAddress, "needs an address"},
		{strict, "news:a@^", Path, BadNews, "a group"},
		{strict, "http://a/^", Path, Unescaped, "`^` (a NATIONAL character) in"},
		{namesake, "http://a/^", Path, Unescaped, "`^` in the path"},
	})
}

func reasonsIn(t *testing.T, file string) (reasons []string) {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(`Reason = "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
		reasons = append(reasons, match[1])
	}
	return reasons
}

func TestReasonsArePublishedAndDocumented(t *testing.T) {
	public := reasonsIn(t, "fault.go")
	if len(public) < 20 {
		t.Errorf("found only %d reasons", len(public))
	}
	if diff := cmp.Diff(public, reasonsIn(t, "internal/engine/diagnosis/diagnosis.go")); diff != "" {
		t.Errorf("(-public +internal):\n%s", diff)
	}
	page, err := os.ReadFile("docs/errors.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, reason := range public {
		if !strings.Contains(string(page), "| `"+reason+"` |") {
			t.Errorf("docs/errors.md lacks %s", reason)
		}
	}
}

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
			wider := (*Grammar)(g.parts().Wider())
			for wider != nil && !wider.ScanString(&tokens, input) {
				wider = (*Grammar)(wider.parts().Wider())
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
