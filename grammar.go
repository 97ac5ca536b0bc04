package urllex

import (
	"os"

	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/tables"
)

// Grammar is a compiled set of rules for URLs: a built-in one, or the result of
// [Compile]. It never changes, and is safe for concurrent use.
type Grammar struct {
	machine automaton.Machine
	// vectorLimit is the length below which input takes one call of the vector
	// kernel. It is 0 for the portable kernel, so one compare settles both.
	vectorLimit int
	name        string
	custom      bool
}

// The built-in grammars. Their rules are in gen/*.abnf.
var (
	// RFC1738 is the strict 1994 syntax, with rules of their own for http,
	// https, ftp, file, mailto, news, telnet, rtsp and rtspu.
	RFC1738 = newGrammar("rfc1738", &tables.RFC1738)
	// RFC3986 is today's syntax of absolute URIs. Network schemes such as http
	// must have a host.
	RFC3986 = newGrammar("rfc3986", &tables.RFC3986)
	// Reference is RFC3986 and relative references: "../a", "//host/a", "?q".
	Reference = newGrammar("reference", &tables.Reference)
	// Lenient is URLs as logs hold them: RFC3986, with any visible byte allowed
	// where it cannot be misread.
	Lenient = newGrammar("lenient", &tables.Lenient)
	// Target is the target of an HTTP request, with Lenient's bytes: "/a?b",
	// "http://a/b", "example.com:443" or "*".
	Target = newGrammar("target", &tables.Target)
)

// Grammars returns the built-in grammars.
func Grammars() []*Grammar { return []*Grammar{RFC1738, RFC3986, Reference, Lenient, Target} }

// Compile builds a grammar from ABNF, which may import the built-in rules. It
// runs on the same kernels as those. The name, often a file's, stands in error
// messages. The format is described in docs/own-grammar.md.
//
// An error in the rules is an *fsm.Error, with the rule and line.
func Compile(name string, abnf []byte) (*Grammar, error) {
	compiled, err := gen.Compile(name, abnf)
	if err != nil {
		return nil, err
	}
	g := newGrammar(name, compiled.Machine)
	g.custom = true
	return g, nil
}

// maxVectorBytes bounds one call into assembly, which cannot be preempted.
const maxVectorBytes = 128 << 10

var useVector = hasVector && os.Getenv("URLLEX_KERNEL") != "generic"

func newGrammar(name string, m *automaton.Machine) *Grammar {
	g := &Grammar{machine: *m, name: name}
	if useVector {
		g.vectorLimit = maxVectorBytes
	}
	return g
}

// Name returns the grammar's name, such as "rfc1738".
func (g *Grammar) Name() string { return g.name }

// Kernel names the code that scans for g: "avx2", "neon" or "generic". The best
// one that the CPU can run is chosen at start-up, unless the environment has
// URLLEX_KERNEL=generic. All give the same results.
func (g *Grammar) Kernel() string {
	if g.vectorLimit == 0 {
		return "generic"
	}
	return vectorKernel
}

// Generic returns the same grammar on the portable kernel, to compare with.
func (g *Grammar) Generic() *Grammar {
	generic := *g
	generic.vectorLimit = 0
	return &generic
}
