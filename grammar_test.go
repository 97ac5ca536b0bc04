package urllex

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/dev/testkit"
)

var compilePolicy = sync.OnceValues(func() (*Grammar, error) {
	abnf, err := os.ReadFile("testdata/policy.abnf")
	if err != nil {
		return nil, err
	}
	return Compile("policy.abnf", abnf)
})

func policy(tb testing.TB) *Grammar {
	tb.Helper()
	g, err := compilePolicy()
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func mustCompile(tb testing.TB, name, abnf string) *Grammar {
	tb.Helper()
	g, err := Compile(name, []byte(abnf))
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func TestGrammarByName(t *testing.T) {
	for name, want := range map[string]*Grammar{
		"rfc1738": RFC1738, "RFC3986": RFC3986, "Reference": Reference, "lenient": Lenient, "tarGet": Target,
		"": nil, "rfc": nil, "rfc3986.abnf": nil,
	} {
		if got, ok := GrammarByName(name); got != want || ok != (want != nil) {
			t.Errorf("%q: wrong grammar, or found = %t", name, ok)
		}
	}
}

func TestPolicy(t *testing.T) {
	g := policy(t)
	u, err := Parse(g, "https://a.Example.com/b?c#d")
	if err != nil || u.Host() != "a.Example.com" || u.Query() != "c" || g.Kernel() != RFC3986.Kernel() {
		t.Errorf("host %q, query %q, kernel %s, error %v", u.Host(), u.Query(), g.Kernel(), err)
	}
	requireFaults(t, []faultCase{
		{g, "http://example.com/", Scheme, NotAllowed, "policy.abnf does not allow this scheme"},
		{g, "https://example.org/", Host, NotAllowed, "this host"},
		{g, "https://example.org", Host, NotAllowed, "this host"},
		{g, "https://example.com.evil.test/", Host, NotAllowed, "this host"},
		{g, "https://internal.example.com/", Host, NotAllowed, "this host"},
		{g, "https://example.com:8443/", Port, NotAllowed, "this port"},
		{g, "https://u:pw@example.com/", User, LoginNotAllowed, "no login"},
		{g, "https://example.com/a b", Path, Whitespace, "%20"},
	})
}

func TestCompileGivesTheBuiltInTables(t *testing.T) {
	for _, builtIn := range Grammars() {
		abnf, _ := gen.Source(builtIn.Name())
		g, err := Compile("copy", abnf)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(g.parts().Machine.Steps, builtIn.parts().Machine.Steps) {
			t.Errorf("%s: the steps are stale; run go generate ./...", builtIn.Name())
		}
		g.parts().Machine.Steps = builtIn.parts().Machine.Steps
		if diff := cmp.Diff(g.parts().Machine.Lanes, builtIn.parts().Machine.Lanes); diff != "" {
			t.Errorf("%s: the lanes are stale; run go generate ./...\n%s", builtIn.Name(), diff)
		}
	}
}

// Users' grammars get shortcuts too. These come close to the shapes that have
// one, so that a lane or run wrongly granted would show.
func TestKernelsAgreeOnOwnGrammars(t *testing.T) {
	for _, abnf := range []string{
		"@import rfc1738\ntoplabel = 2*6ALPHA",
		"@import rfc1738\ndomainlabel = alphadigit *( [ \"-\" ] alphadigit )",
		"@import rfc1738\nhost = hostname\nescape = \"%\" 2DIGIT",
		"@import rfc1738\nescape = \"%\" HEXDIG DIGIT",
		"@import rfc1738\nescape = \"~\" 2ALPHA\nsearch = 1*uchar",
		"@import rfc3986\npath-abempty = 1*( \"/\" segment )\nquery = *OCTET\nquery-fragment = [ \"?\" {query: query} ]",
		"@import rfc3986\nreg-name = 3*unreserved\npchar =/ %x80-BF",
		"@import rfc3986\npchar =/ %x80-FF\nquery = 1*pchar",
		"@import lenient\nquery-fragment = \"?\" {query: query}",
		"url = \"https://\" 1*ALPHA *( \"/\" *VCHAR )",
		"url = {scheme: \"https\"} \"://\" {host: 1*( ALPHA / \".\" )} \"/\" {path: *( VCHAR - \"?\" )} [ \"?\" *VCHAR ]",
	} {
		g, err := Compile(strconv.Quote(abnf), []byte(abnf))
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(9, 10))
		var buf strings.Builder
		for range 4000 {
			input := randomURL(random)
			requireSoundFault(t, g, input)
			buf.WriteString(input + "\n")
		}
		requireLinesAgree(t, g, buf.String(), 64)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("@import rfc1738\nport = 2DIGIT", "http://a:12/")
	f.Add(`a = {scheme: "http"} "://" {host: 1*ALPHA - "x"} [ {path: "/" *%x21-FF} ]`, "http://a/b")
	f.Add("a = b / %s\"x\" 2*3[ %d1.2 ]\nb = %b11-111\nb =/ 0<c>", "x")
	f.Fuzz(func(t *testing.T, abnf, input string) {
		if g, err := Compile("fuzz", []byte(abnf)); err == nil {
			requireKernelsAgree(t, g, input)
			requireSoundFault(t, g, input)
		}
	})
}

type releasedCase struct {
	Grammar, Input string
	Valid          bool
	Offset         int
	Tokens         map[string]string
}

func readReleased(t *testing.T, name string) []byte {
	t.Helper()
	abnf, err := os.ReadFile(filepath.Join("testdata", "released", name))
	if err != nil {
		t.Fatal(err)
	}
	return abnf
}

func TestReleasedFormat(t *testing.T) {
	compiled := map[string]*Grammar{}
	for _, want := range testkit.Rows[releasedCase](t, "released/cases.jsonl") {
		name := want.Grammar
		if compiled[name] == nil {
			compiled[name] = mustCompile(t, name, string(readReleased(t, name)))
		}
		for _, g := range onEveryKernel(compiled[name]) {
			var tokens Tokens
			valid := g.ScanString(&tokens, want.Input)
			got := releasedCase{name, want.Input, valid, tokens.Offset(), tokenTexts(&tokens, want.Input)}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", g.Kernel(), diff)
			}
		}
	}
	files, err := filepath.Glob("testdata/released/*.abnf")
	if err != nil || len(files) != len(compiled) {
		t.Errorf("%d of %d grammars have cases; error %v", len(compiled), len(files), err)
	}
}

// An editor or git could mend these, and the cases would still pass.
func TestReleasedFilesKeepTheirLineEnds(t *testing.T) {
	windows := readReleased(t, "layout-crlf-bom.abnf")
	if !bytes.HasPrefix(windows, []byte("\ufeff")) || !bytes.Contains(windows, []byte("\r\n")) {
		t.Error("layout-crlf-bom.abnf has lost its byte order mark or its CRLFs")
	}
	if bytes.Contains(readReleased(t, "layout-cr.abnf"), []byte("\n")) {
		t.Error("layout-cr.abnf has line feeds")
	}
}

func panicOf(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}

func requirePanics(t *testing.T, advice string, calls map[string]func()) {
	t.Helper()
	for name, call := range calls {
		if cause := panicOf(call); !strings.Contains(fmt.Sprint(cause), advice) {
			t.Errorf("%s: panicked with %v, want a mention of %s", name, cause, advice)
		}
	}
}

func TestGrammarWithoutRulesSaysWhatToCall(t *testing.T) {
	list := []byte(strings.Repeat("http://a/\n", 50))
	for _, g := range append(onEveryKernel(&Grammar{}), &Grammar{}, nil) {
		requirePanics(t, "urllex.Compile", map[string]func(){
			"Scan":            func() { g.Scan(new(Tokens), nil) },
			"ScanString":      func() { g.ScanString(new(Tokens), "https://example.com/a/long/enough/path") },
			"ScanColumn":      func() { g.ScanColumn(&Columns{}, list, []int32{0}, []int32{1}) },
			"ScanLines":       func() { g.ScanLines(make([]Line, 8), list) },
			"Parse":           func() { _, _ = Parse(g, "a:") },
			"MustParse":       func() { MustParse(g, "a:") },
			"Diagnose":        func() { _, _ = Diagnose(g, "a:") },
			"DiagnoseScanned": func() { _, _ = DiagnoseScanned(g, new(Tokens), "a:") },
		})
	}
	var none *Grammar
	requirePanics(t, "urllex.Compile", map[string]func(){
		"Name":       func() { none.Name() },
		"Kernel":     func() { none.Kernel() },
		"Generic":    func() { none.Generic() },
		"WithKernel": func() { none.WithKernel("generic") },
	})
	if got := new(Grammar).Kernel(); got != "generic" {
		t.Errorf("the zero Grammar has the kernel %q", got)
	}
}

func TestScannerWithoutInputSaysWhatToCall(t *testing.T) {
	requirePanics(t, "urllex.NewScanner", map[string]func(){
		"Scan":       func() { new(Scanner).Scan() },
		"Fault":      func() { _, _ = new(Scanner).Fault() },
		"no grammar": func() { NewScanner(nil, strings.NewReader("a:")).Scan() },
		"no reader":  func() { NewScanner(RFC3986, nil).Scan() },
	})
	var s Scanner
	if len(s.Bytes()) != 0 || s.URL().Valid() || s.Tokens().Valid() || s.Line() != 0 || s.Err() != nil {
		t.Error("the zero Scanner has a line or an error")
	}
}

func TestZeroURL(t *testing.T) {
	var u URL[[]byte]
	if u.Valid() || u.Has(Scheme) || len(u.Host()) != 0 || u.String() != "" {
		t.Error("the zero URL is valid or has tokens")
	}
}

func TestUnknownTokenIsAbsent(t *testing.T) {
	u := MustParse(RFC3986, "http://u:p@h:1/a?b#c")
	tokens := u.Tokens()
	for _, k := range []Token{Fragment + 1, 16, 255} {
		span, present := tokens.Span(k)
		if span != (Span{}) || present || u.Has(k) || u.Token(k) != "" {
			t.Errorf("token %d is at %v, present = %t", k, span, present)
		}
	}
}

func TestMustParsePanicsWithTheFault(t *testing.T) {
	cause := panicOf(func() { MustParse(RFC3986, "http://a/%") })
	if fault, ok := cause.(Fault); !ok || fault.Reason != BadEscape {
		t.Errorf("panicked with %v", cause)
	}
}
