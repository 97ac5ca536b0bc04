package programs

import (
	"testing"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/streams"
	"github.com/urllex/urllex/tables"
)

// The generator proves them too; this holds the committed files against each other.
func TestProgramsAreProven(t *testing.T) {
	for name, grammar := range map[string]struct {
		programs []streams.Program
		machine  *automaton.Machine
	}{
		"rfc1738":   {RFC1738, &tables.RFC1738},
		"rfc3986":   {RFC3986, &tables.RFC3986},
		"reference": {Reference, &tables.Reference},
		"lenient":   {Lenient, &tables.Lenient},
		"target":    {Target, &tables.Target},
	} {
		if len(grammar.programs) == 0 {
			t.Errorf("%s has no programs", name)
		}
		for i := range grammar.programs {
			if err := streams.Prove(&grammar.programs[i], grammar.machine); err != nil {
				t.Errorf("%s, program %d: %v", name, i, err)
			}
		}
	}
}
