package urllex

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/gen"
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
		if !slices.Equal(g.machine.Steps, builtIn.machine.Steps) {
			t.Errorf("%s: the steps are stale; run go generate ./...", builtIn.Name())
		}
		g.machine.Steps = builtIn.machine.Steps
		if diff := cmp.Diff(g.machine.Lanes, builtIn.machine.Lanes); diff != "" {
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
