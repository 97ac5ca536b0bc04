//go:build !purego && (amd64 || arm64)

package urllex

// The Go side of a single scan's assembly. Package automaton explains cuts, runs and lanes.

import (
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/grammar"
	"github.com/urllex/urllex/internal/engine/kernel"
)

// go_asm.h gives the assembly the offsets and values of this package's names only.
//
//nolint:unused // read by the assembly
type (
	grammarParts grammar.Parts
	scanKernel   kernel.Kernel
	machine      automaton.Machine
	lane         automaton.Lane
	turn         automaton.Turn
	login        automaton.Login
	word         automaton.Word
	sets         automaton.LaneSets
	run          automaton.Run
	outcome      automaton.Outcome
)

//nolint:unused // read by the assembly
const (
	plainName = automaton.PlainName
	isNumber  = automaton.IsNumber
	endCut    = automaton.EndCut
	cutMask   = automaton.CutMask
	runShift  = automaton.RunShift
	runMask   = automaton.RunMask
	rowShift  = automaton.RowShift

	// The next URLs often lie after this one in memory, so a kernel asks the CPU
	// to fetch what is this many bytes ahead. That is a hint, which cannot fault.
	fetchAhead = 1024

	// A kernel may enter a run once in runSpacing bytes, and once more
	// with runCredit. So input that leaves each run at once costs little more
	// than the table walk.
	runSpacing = 40
	runCredit  = runSpacing
)

// scan is the vector kernel. It passes input that reaches the kernel's ScanLimit, or has a zero
// Grammar, on to scanPastLimit.
//
//go:noescape
func scan(rules *Grammar, t *Tokens, src string)

// resume goes on with a scan at pos, in the state at row, and returns the state
// in which it stops. Src is at least 32 bytes long.
//
//go:noescape
//nolint:unused // scanPastLimit calls it
func resume(rules *Grammar, t *Tokens, src string, pos int, row uint32) uint32

// These are stages of a scan. They take their arguments in registers, and so
// only the assembly can go to them.

func findLane()   //nolint:unused // see above
func followLane() //nolint:unused // see above
func walkTable()  //nolint:unused // see above

// scanPastLimit takes what scan hands back: all input of the portable kernel,
// and long input, which it feeds to the assembly in pieces.
//
//nolint:unused // called by the assembly
func scanPastLimit(g *Grammar, t *Tokens, src string) {
	if k := g.parts().Kernel; k == nil || !k.Vector || len(src) > MaxLength {
		scanGeneric(g, t, src)
		return
	}
	var row uint32
	for pos := 0; pos < len(src); {
		end := min(pos+kernel.MaxVectorBytes, len(src))
		row = resume(g, t, src[:end], pos, row)
		pos = t.Offset()
		if pos < end {
			return
		}
	}
}
