package urllex

import (
	"slices"

	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/diagnosis"
	"github.com/urllex/urllex/internal/engine/kernel"
	"github.com/urllex/urllex/internal/engine/programs"
	"github.com/urllex/urllex/internal/engine/streams"
	"github.com/urllex/urllex/tables"
)

// Grammar is a compiled set of rules for URLs: a built-in one, or the result of
// [Compile]. It never changes, and is safe for concurrent use. A nil or zero
// Grammar has no rules, and scanning with one panics.
type Grammar struct {
	machine automaton.Machine
	// vectorLimit is the length below which the assembly scans input itself.
	// It hands all other input back to Go, so the portable kernel sets it to 0.
	vectorLimit  int
	kernel       kernel.Kernel
	name         string
	custom       bool // from Compile
	traits       diagnosis.Traits
	wider        *Grammar          // the grammar that a fault suggests next, if any
	programs     []streams.Program // for CheckLines
	checksLabels bool              // some lane does
	takesBlanks  bool              // a valid URL may hold a space, a tab or a CR
}

const noGrammar = "urllex: nil or zero Grammar; use a built-in one such as urllex.RFC3986, or call urllex.Compile"

// The built-in grammars. Their rules are in gen/*.abnf.
var (
	// RFC1738 is the strict 1994 syntax, with rules of their own for http,
	// https, ftp, file, mailto, news, telnet, rtsp and rtspu.
	RFC1738 = newGrammar("rfc1738", &tables.RFC1738, programs.RFC1738, RFC3986)
	// RFC3986 is today's syntax of absolute URIs. Network schemes such as http
	// must have a host.
	RFC3986 = newGrammar("rfc3986", &tables.RFC3986, programs.RFC3986, Lenient)
	// Reference is RFC3986 and relative references: "../a", "//host/a", "?q".
	Reference = newGrammar("reference", &tables.Reference, programs.Reference, Lenient)
	// Lenient is URLs as logs hold them: RFC3986, with any visible byte allowed
	// where it cannot be misread.
	Lenient = newGrammar("lenient", &tables.Lenient, programs.Lenient, nil)
	// Target is the target of an HTTP request, with Lenient's bytes: "/a?b",
	// "http://a/b", "example.com:443" or "*".
	Target = newGrammar("target", &tables.Target, programs.Target, nil)
)

// Grammars returns the built-in grammars.
func Grammars() []*Grammar { return []*Grammar{RFC1738, RFC3986, Reference, Lenient, Target} }

// GrammarByName returns the built-in grammar with a name such as "rfc3986", in
// any letter case, and whether there is one.
func GrammarByName(name string) (*Grammar, bool) {
	for _, g := range Grammars() {
		if text.EqualLower(name, g.name) {
			return g, true
		}
	}
	return nil, false
}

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
	g := newGrammar(name, compiled.Machine, streams.Derive(compiled.Machine), nil)
	g.custom = true
	return g, nil
}

// maxVectorBytes bounds one call into assembly, which cannot be preempted.
const maxVectorBytes = 128 << 10

func newGrammar(name string, m *automaton.Machine, programs []streams.Program, wider *Grammar) *Grammar {
	g := &Grammar{machine: *m, name: name, traits: diagnosis.TraitsOf(m), wider: wider, programs: programs}
	g.checksLabels = slices.ContainsFunc(m.Lanes, func(lane automaton.Lane) bool { return lane.Name == automaton.DottedName })
	g.takesBlanks = m.Takes(' ') || m.Takes('\t') || m.Takes('\r')
	g.setKernel(kernel.Default)
	return g
}

func (g *Grammar) setKernel(k kernel.Kernel) {
	if len(g.machine.Steps) == 0 {
		k = kernel.Generic // the only one that checks for a zero Grammar
	}
	g.kernel = k
	g.vectorLimit = 0
	if k.Vector {
		g.vectorLimit = maxVectorBytes
	}
}

func (g *Grammar) mustExist() {
	if g == nil {
		panic(noGrammar)
	}
}

// Name returns the grammar's name, such as "rfc1738".
func (g *Grammar) Name() string {
	g.mustExist()
	return g.name
}

// Kernels returns the names of the kernels that this CPU can run, best first.
// A kernel is the code that scans, written for one instruction set: "avx512",
// "avx2", "neon", or the portable "generic", which is always last. All give the
// same results.
func Kernels() []string {
	names := make([]string, len(kernel.Available))
	for i, k := range kernel.Available {
		names[i] = k.Name
	}
	return names
}

// Kernel returns which of [Kernels] scans for g. That is the best one, unless
// the environment variable URLLEX_KERNEL named another of them at start-up, or g
// comes from [Grammar.WithKernel].
func (g *Grammar) Kernel() string {
	g.mustExist()
	if g.kernel.Name == "" {
		return kernel.Generic.Name
	}
	return g.kernel.Name
}

// WithKernel returns the same grammar on another of [Kernels], named in any
// letter case. It returns nil and false if this CPU has no such kernel.
func (g *Grammar) WithKernel(name string) (*Grammar, bool) {
	k, ok := kernel.ByName(name)
	if !ok {
		return nil, false
	}
	return g.withKernel(k), true
}

// Generic returns the same grammar on the portable kernel, to compare with.
func (g *Grammar) Generic() *Grammar { return g.withKernel(kernel.Generic) }

func (g *Grammar) withKernel(k kernel.Kernel) *Grammar {
	g.mustExist()
	other := *g
	other.setKernel(k)
	return &other
}
