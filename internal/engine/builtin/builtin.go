// Package builtin lets this module's other packages make grammars and faults, which
// the public API has no reason to offer.
package builtin

import (
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/streams"
)

// NewGrammar returns a *urllex.Grammar. That package sets it, and so cannot be named here.
var NewGrammar func(name string, m *automaton.Machine, programs []streams.Program) any

// NewFault returns a urllex.Fault. Its part is a urllex.Token.
var NewFault func(offset int, part uint8, reason, message string) error
