//go:build !purego && (amd64 || arm64)

package urllex

// The Go side of a single scan's assembly. Package automaton explains cuts, runs and lanes.

import "github.com/urllex/urllex/internal/automaton"

// go_asm.h gives the assembly the offsets and values of this package's names only.
//
//nolint:unused // read by the assembly
type (
	machine automaton.Machine
	lane    automaton.Lane
	turn    automaton.Turn
	login   automaton.Login
	word    automaton.Word
	sets    automaton.LaneSets
	run     automaton.Run
	outcome automaton.Outcome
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

// scan is the vector kernel. It passes input of vectorLimit bytes or more on
// to scanPastLimit.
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
	if !g.kernel.Vector || len(src) > MaxLength {
		scanGeneric(g, t, src)
		return
	}
	var row uint32
	for pos := 0; pos < len(src); {
		end := min(pos+maxVectorBytes, len(src))
		row = resume(g, t, src[:end], pos, row)
		pos = t.Offset()
		if pos < end {
			return
		}
	}
}

// findFeeds lists the line feeds of src in l.ends, a whole feedBlock at a time,
// until it has the wanted number, at most batchSize. It returns how many it listed,
// and sets l.starts to match. Src has at least two blocks; the last is not listed.
//
//go:noescape
func findFeeds(l *lineBatch, src string, wanted int) int
