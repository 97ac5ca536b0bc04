package urllex

import (
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/builtin"
	"github.com/urllex/urllex/internal/streams"
)

func init() {
	builtin.NewGrammar = func(name string, m *automaton.Machine, programs []streams.Program) any {
		return newGrammar(name, m, programs, nil)
	}
}
