package grammar

import (
	"github.com/urllex/urllex/internal/engine/kernel"
	"github.com/urllex/urllex/tables"
)

// The built-in grammars hold only constants and addresses. So they need no set-up,
// and the linker drops the tables of each one that a program does not use.
var (
	RFC1738 = Grammar{Parts{
		Name: "rfc1738", Machine: &tables.RFC1738,
		Kernel: &kernel.Default, facts: &Facts{}, widensTo: toRFC3986,
	}}
	RFC3986 = Grammar{Parts{
		Name: "rfc3986", Machine: &tables.RFC3986,
		Kernel: &kernel.Default, facts: &Facts{}, widensTo: toLenient,
	}}
	Reference = Grammar{Parts{
		Name: "reference", Machine: &tables.Reference,
		Kernel: &kernel.Default, facts: &Facts{}, widensTo: toLenient,
	}}
	Lenient = Grammar{Parts{
		Name: "lenient", Machine: &tables.Lenient,
		Kernel: &kernel.Default, facts: &Facts{},
	}}
	Target = Grammar{Parts{
		Name: "target", Machine: &tables.Target,
		Kernel: &kernel.Default, facts: &Facts{},
	}}
)

// widening names a wider grammar. A pointer would link that one's tables into
// programs that never diagnose a fault.
type widening uint8

const (
	toRFC3986 widening = iota + 1
	toLenient
)

// Wider returns the grammar that a fault suggests next, or nil.
func (p *Parts) Wider() *Grammar {
	switch p.widensTo {
	case toRFC3986:
		return &RFC3986
	case toLenient:
		return &Lenient
	}
	return nil
}
