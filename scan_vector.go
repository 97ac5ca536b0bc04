//go:build !purego && (amd64 || arm64)

package urllex

// The Go side of the assembly. Package automaton explains cuts, runs and lanes;
// lines.go explains batches, stops and strays.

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

// scanInPlace is scan for a line of a batch. The CR or LF after it stops every
// search, so a window may reach past it and a short line needs no copy. The line
// is not empty: an empty slice of a string need not point to its place.
//
//go:noescape
func scanInPlace(rules *Grammar, t *Tokens, line string)

// These are stages of a scan. They take their arguments in registers, and so
// only the assembly can go to them.

func findLane()   //nolint:unused // see above
func followLane() //nolint:unused // see above
func walkTable()  //nolint:unused // see above

// findStops notes the stops of buf[start:] in whole blocks of 64 bytes, until it
// has the wanted number, at most maxStops. It may note more, and returns how many.
//
//go:noescape
func findStops(rules *Grammar, b *batch, buf string, start, wanted int) int

// followLanes fills lines from buf[start:] until they or the stops run out, and
// returns how many it filled and where the next one starts. The last stop is a
// line feed. A stray gets only its span, with any blanks still in it.
//
//go:noescape
func followLanes(rules *Grammar, b *batch, buf *byte, start, stops int, lines []Line) (count, next int)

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
