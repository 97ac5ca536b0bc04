package streams

// A narrow program is cheap, but each line that it leaves costs a scan. A wide one
// leaves few, but may cost more than scanning every line. So a text starts with the
// narrowest, and what each round leaves decides how the next one goes on.

import "github.com/urllex/urllex/internal/engine/kernel"

// RunsOn reports whether a kernel runs programs. NEON's vectors are too narrow for
// them to beat its scanner.
func RunsOn(k kernel.Kernel) bool { return hasKernels && k.Vector }

// Costs are in about the cycles of an x86 server. They decide only speed.
const (
	scannerLineCost = 55
	scannerWordCost = 62  // for each 64 bytes
	unusualCost     = 40  // more, for a line that the narrowest program misses
	roundWork       = 60  // what a round adds to a program's Work
	leftoverCost    = 250 // to find and scan a line that a program left
)

// Next returns the programs that are still worth running after a round of the
// first of them. That round left some valid lines, the missed ones, and some invalid.
func (r *Round) Next(programs []Program, missed, invalid int) []Program {
	r.unusualCost = max(r.unusualCost, unusualCost*missed/max(r.Lines, 1))
	scanner := r.Lines*(scannerLineCost+r.unusualCost) + r.words*scannerWordCost
	if r.wideBatches {
		scanner = scanner * 4 / 5
	}
	cost := r.cost(&programs[0]) + (missed+invalid)*leftoverCost
	// A wider program is worth a round if it would win by missing nothing.
	if len(programs) > 1 && r.cost(&programs[1])+invalid*leftoverCost < min(cost, scanner) {
		return programs[1:]
	}
	if cost < scanner {
		return programs
	}
	return nil
}

// cost returns that of running p on the round's text.
func (r *Round) cost(p *Program) int {
	work := (p.Work + roundWork) * r.words
	if r.width < maxStretches { // AVX2 needs twice the instructions of AVX-512
		return work * 2 / 9
	}
	return work / 10
}
