package urllex

import (
	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/bulk"
	"github.com/urllex/urllex/internal/engine/grammar"
	"github.com/urllex/urllex/internal/engine/kernel"
)

// Grammar is a compiled set of rules for URLs: a built-in one, or the result of
// [Compile]. It never changes, and is safe for concurrent use. A nil or zero
// Grammar has no rules, and scanning with one panics.
type Grammar grammar.Grammar

func (g *Grammar) parts() *grammar.Parts { return (*grammar.Grammar)(g).Parts() }

const noGrammar = "urllex: nil or zero Grammar; use a built-in one such as urllex.RFC3986, or call urllex.Compile"

// These are the built-in grammars. Their rules are in gen/*.abnf.
var (
	// RFC1738 is the strict 1994 syntax, with rules of their own for http,
	// https, ftp, file, mailto, news, telnet, rtsp and rtspu.
	RFC1738 = (*Grammar)(&grammar.RFC1738)
	// RFC3986 is today's syntax of absolute URIs. Network schemes such as http
	// must have a host.
	RFC3986 = (*Grammar)(&grammar.RFC3986)
	// Reference accepts what RFC3986 does, and also relative references such as "../a",
	// "//host/a" and "?q".
	Reference = (*Grammar)(&grammar.Reference)
	// Lenient accepts URLs as logs hold them. It extends RFC3986 by allowing any visible byte
	// where that byte cannot be misread.
	Lenient = (*Grammar)(&grammar.Lenient)
	// Target accepts the target of an HTTP request: "/a?b", "http://a/b", "example.com:443" or
	// "*". It allows the same bytes as Lenient.
	Target = (*Grammar)(&grammar.Target)
)

// Grammars returns the built-in grammars.
func Grammars() []*Grammar { return []*Grammar{RFC1738, RFC3986, Reference, Lenient, Target} }

// GrammarByName returns the built-in grammar with a name such as "rfc3986", in
// any letter case, and whether there is one.
func GrammarByName(name string) (*Grammar, bool) {
	for _, g := range Grammars() {
		if text.EqualLower(name, g.parts().Name) {
			return g, true
		}
	}
	return nil, false
}

// Compile builds a grammar from ABNF, which may import the built-in rules. The grammar
// runs on the same kernels as the built-in ones. Error messages use the name, which is
// often a file's name. docs/own-grammar.md describes the format.
//
// An error in the rules is an *fsm.Error, with the rule and line.
func Compile(name string, abnf []byte) (*Grammar, error) {
	compiled, err := gen.Compile(name, abnf)
	if err != nil {
		return nil, err
	}
	g := grammar.New(name, compiled.Machine)
	g.Parts().IsCustom = true
	return (*Grammar)(g), nil
}

// engine returns what a batch needs to know of g.
func (g *Grammar) engine() *bulk.Engine {
	g.mustHaveRules()
	return &g.parts().Facts().Engines[g.parts().Kernel.ID]
}

func (g *Grammar) mustHaveRules() {
	if g == nil || g.parts().Machine == nil {
		panic(noGrammar)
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
	return g.parts().Name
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

// Kernel returns the name of the kernel that scans for g. That is the first of [Kernels],
// unless the environment variable URLLEX_KERNEL named another at start-up, or g comes from
// [Grammar.WithKernel].
func (g *Grammar) Kernel() string {
	g.mustExist()
	if g.parts().Kernel == nil {
		return kernel.Generic.Name
	}
	return g.parts().Kernel.Name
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

// Generic returns the same grammar on the portable kernel, so that a caller can compare
// that kernel with the vector ones.
func (g *Grammar) Generic() *Grammar { return g.withKernel(kernel.Generic) }

func (g *Grammar) withKernel(k kernel.Kernel) *Grammar {
	g.mustExist()
	other := *g
	if g.parts().Machine != nil { // the assembly knows a zero Grammar by its having no kernel
		other.parts().Kernel = &k
	}
	return &other
}
