package urllex

import (
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/builtin"
	"github.com/urllex/urllex/internal/engine/diagnosis"
	"github.com/urllex/urllex/internal/engine/streams"
)

func init() {
	builtin.NewGrammar = func(name string, m *automaton.Machine, programs []streams.Program) any {
		return newGrammar(name, m, programs, nil)
	}
	builtin.NewFault = func(offset int, part uint8, reason, message string) error {
		return Fault{Offset: offset, Part: Token(part), Reason: Reason(reason), wording: diagnosis.Plain(message)}
	}
}
