// Package fsm compiles ABNF into a minimal deterministic automaton with byte
// classes, token marks and the data for vector shortcuts. It knows nothing of
// URLs: the names of the tokens and the prefixes worth a shortcut are options.
//
//	text -> rules -> NFA -> DFA with cuts -> minimal DFA -> tables, runs, lanes
//
// A cut is a slot in which a scan stores a position, such as the start or the end of a
// token. A run is a state that loops on a set of bytes. A lane is a common shape of a
// whole input, such as a prefix, a name and a path. Vector code skips through runs and
// lanes.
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

// Options tells [Compile] about the kind of input that a grammar describes.
//
// The fields from Prefixes on are hints for shortcuts. They can make a scan faster, but
// never change its result.
type Options struct {
	// Tokens lists the names that a grammar may mark, as in {host: ...}. There may be at most
	// eight, and a token's index in the list is its number.
	Tokens []string
	// Import returns the grammar that "@import name" refers to.
	Import func(name string) (source []byte, ok bool)
	// Prefixes are common starts of the input, such as "https://", of at most eight bytes
	// each. Each gets a shortcut if the automaton allows one.
	Prefixes []string
	// Dot and Dash describe the name that follows a prefix. Dot separates the name's labels,
	// and Dash may stand inside a label.
	Dot, Dash byte
	// Separator is the text that follows the first word of most input, as "://" follows a
	// scheme. Each first word that the grammar names gets a shortcut, as a prefix does. All
	// other words share one shortcut.
	Separator string
	// Colon and At are the delimiters around a name, as in user:password@name:80. Colon stands
	// between the two words before the name, and before the number after it. At stands between
	// those two words and the name.
	Colon, At byte
}

// Automaton is a compiled grammar.
type Automaton struct {
	// Machine is what a scanner runs.
	Machine *automaton.Machine
	// StateNames holds, for each state, the rules that it is part of.
	StateNames []string
}

// Error describes a fault in a grammar. If the grammar exceeds a limit, the error names
// the line that is most to blame. That line is always in the compiled file, never in a
// grammar that the file imports.
type Error struct {
	// File and Line say where the fault lies. Lines count from 1.
	File string
	Line int
	// Rule names the rule that holds the fault. It is empty outside any rule.
	Rule string
	// Message says what is wrong.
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

// Compile builds the automaton for the ABNF in source. The file name is used only in
// errors, which are of type [*Error].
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
