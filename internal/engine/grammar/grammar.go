// Package grammar holds what a urllex.Grammar is made of.
//
// That type is defined on [Grammar], so this module's packages can convert one to the
// other. The public API thus needs no way to make a grammar from generated tables:
//
//	var Plain = (*urllex.Grammar)(grammar.New("whatwg", &plain))
package grammar

import (
	"sync"
	"sync/atomic"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/bulk"
	"github.com/urllex/urllex/internal/engine/diagnosis"
	"github.com/urllex/urllex/internal/engine/kernel"
)

// Grammar wraps its parts, as any exported field would be one of urllex.Grammar too.
type Grammar struct{ parts Parts }

// Parts returns the parts, which must not change once the grammar is in use.
func (g *Grammar) Parts() *Parts { return &g.parts }

// Parts is a grammar's tables, and the kernel that runs them. Its pointers are nil
// only in the zero value.
type Parts struct {
	Machine *automaton.Machine
	Kernel  *kernel.Kernel
	Name    string
	// IsCustom is set if a user wrote the rules.
	IsCustom bool
	// Refusal, if set, is the message of every fault. It lets a parser that has rules of
	// its own report a urllex.Fault.
	Refusal string

	widensTo widening
	facts    *Facts
}

// New returns a grammar that runs on the default kernel.
func New(name string, m *automaton.Machine) *Grammar {
	return &Grammar{Parts{Machine: m, Kernel: &kernel.Default, Name: name, facts: new(Facts)}}
}

// Facts is what has to be worked out from a machine. A single scan needs none of it.
type Facts struct {
	Traits diagnosis.Traits
	// TakesBlanks is set if a valid URL may hold a space, a tab or a CR.
	TakesBlanks bool
	// Engines has an entry for each available kernel, by its ID.
	Engines [kernel.Count]bulk.Engine

	isKnown atomic.Bool
	once    sync.Once
}

// Facts works the facts out on its first call, and never allocates.
func (p *Parts) Facts() *Facts {
	if !p.facts.isKnown.Load() { // unlike a call of Do, this lets Facts be inlined
		p.workOutFacts()
	}
	return p.facts
}

func (p *Parts) workOutFacts() {
	f, m := p.facts, p.Machine
	f.once.Do(func() {
		f.Traits = diagnosis.TraitsOf(m)
		f.TakesBlanks = m.Takes(' ') || m.Takes('\t') || m.Takes('\r')
		for _, k := range kernel.Available {
			f.Engines[k.ID] = bulk.NewEngine(m, k)
		}
		f.isKnown.Store(true)
	})
}
