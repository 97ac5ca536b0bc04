package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/judge"
)

func (a *app) grammarCommand() *cobra.Command {
	var dot bool
	cmd := &cobra.Command{
		Use:   "grammar NAME|FILE",
		Short: "Print a grammar's ABNF, or draw its automaton",
		Long: "Print the ABNF of a built-in grammar (" + strings.Join(abnfNames(), ", ") + "),\n" +
			"as a start for your own. Given a file, compile it and print its size.",
		Example: `  urllex grammar rfc3986 > mine.abnf
  urllex grammar mine.abnf
  urllex grammar --dot mine.abnf | dot -Tsvg > mine.svg`,
		ValidArgsFunction: completeGrammar,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("grammar takes one of %s, or an .abnf file", strings.Join(abnfNames(), ", "))
			}
			return a.grammar(args[0], dot)
		},
	}
	cmd.Flags().BoolVar(&dot, "dot", false, "print the automaton in Graphviz's language")
	return cmd
}

// abnfNames are the built-in grammars that are written in ABNF.
func abnfNames() (names []string) {
	for _, g := range urllex.Grammars() {
		names = append(names, g.Name())
	}
	return names
}

func (a *app) grammar(name string, dot bool) (err error) {
	if j, ok := judge.ByName(name); ok && j.Repairs() {
		return errors.New("whatwg has no ABNF: it is the algorithm of the WHATWG URL Standard")
	}
	abnf, builtIn := gen.Source(strings.ToLower(name))
	if builtIn && !dot {
		return a.print(string(abnf))
	}
	if !builtIn {
		abnf, err = plan.ReadGrammarFile(name)
		if err != nil {
			return err
		}
	}
	compiled, err := gen.Compile(name, abnf)
	switch {
	case err != nil:
		return err
	case dot:
		return a.print(compiled.Dot())
	}
	m := compiled.Machine
	return a.print(fmt.Sprintf("%d states, %d byte classes, %d vector runs, %d lanes\n", len(compiled.StateNames), m.Stride-1, len(m.Runs)-1, len(m.Lanes)-1))
}
