// Package fsm compiles ABNF into a minimal deterministic automaton with byte
// classes, token marks and the data for vector shortcuts. It knows nothing of
// URLs: the names of the tokens and the prefixes worth a shortcut are options.
//
//	text -> rules -> NFA -> DFA with cuts -> minimal DFA -> tables, runs, lanes
//
// A cut is a slot in which a scan notes a position, so that tokens can be read
// from it. A run is a state that loops on a set of bytes, and a lane a whole
// common shape of input; vector code skips through both.
//
// Programs that want their own grammar call urllex.Compile. The tables that
// come out of this package are in a private format.
package fsm

import (
	"fmt"

	"github.com/urllex/urllex/internal/automaton"
)

// Limits keep a hostile or mistaken grammar from taking long to refuse.
const (
	maxSourceBytes = 1 << 20
	maxDepth       = 100
	maxNodes       = 250_000
	maxStates      = 20_000
	maxTableSteps  = 1 << (32 - automaton.RowShift)
	maxWork        = 10_000_000
)

// Options describes the family of languages that a grammar belongs to.
type Options struct {
	// Tokens names the tokens, at most eight, in the order of their marks.
	Tokens []string
	// Import returns the grammar that "@import name" refers to.
	Import func(name string) (source []byte, ok bool)
	// Prefixes are common starts of input, of at most eight bytes. Each gets a
	// shortcut if the automaton allows one. They never change an answer.
	Prefixes []string
	// Dot and Dash are the bytes that part and join the labels of a name that
	// follows a prefix. They never change an answer either.
	Dot, Dash byte
	// Separator follows the first word of most input, as "://" does a scheme.
	// The words that a grammar names get shortcuts as Prefixes do, and all other
	// words share one. It never changes an answer.
	Separator string
	// Colon stands before the number that may follow a name, and between the two
	// words that may come before it. At ends those. They never change an answer.
	Colon, At byte
}

// Automaton is a compiled grammar.
type Automaton struct {
	// Machine is what a scanner runs.
	Machine *automaton.Machine
	// StateNames holds, for each state, the rules that it is part of.
	StateNames []string
}

// Error is a fault in a grammar. If a limit was passed, it names the line of the
// compiled file, not of an import, that is most to blame.
type Error struct {
	File    string
	Line    int
	Rule    string // empty outside any rule
	Message string
}

// Error returns the fault as "file:line: rule name: message".
func (e *Error) Error() string {
	if e.Rule == "" {
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
	}
	return fmt.Sprintf("%s:%d: rule %s: %s", e.File, e.Line, e.Rule, e.Message)
}

// place is where something stands in a grammar.
type place struct {
	file string
	line int
	rule string
	// imported is set outside the file that was given to Compile.
	imported bool
}

// fail abandons the compilation; Compile returns the error.
func (p place) fail(format string, args ...any) {
	panic(&Error{File: p.file, Line: p.line, Rule: p.rule, Message: fmt.Sprintf(format, args...)})
}

// Compile builds the automaton of a grammar. File names it in errors, which are
// of type [*Error].
func Compile(file string, source []byte, opts Options) (result *Automaton, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			result, err = nil, cause
		default:
			panic(cause)
		}
	}()
	if len(opts.Tokens) > automaton.MaxTokens {
		place{file: file, line: 1}.fail("more than %d tokens", automaton.MaxTokens)
	}
	rules := load(file, source, opts)
	graph := buildNFA(rules, opts.Tokens)
	states := minimize(determinize(graph))
	result = pack(states, graph)
	addRuns(result.Machine)
	addLanes(result.Machine, opts)
	addEndings(result.Machine)
	return result, nil
}
