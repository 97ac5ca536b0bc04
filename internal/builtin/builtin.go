// Package builtin lets this module's other packages make a grammar from generated
// tables, which the public API has no reason to offer.
package builtin

import (
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/streams"
)

// NewGrammar returns a *urllex.Grammar. That package sets it, and so cannot be named here.
var NewGrammar func(name string, m *automaton.Machine, programs []streams.Program) any
