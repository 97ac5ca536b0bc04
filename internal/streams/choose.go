package streams

// A narrow program is cheap, but each line that it leaves costs a scan. On long
// lines the scanner alone can beat every program. So the choice is made by trial.
//
// Costs are rough numbers of the CPU's instructions. They decide only speed.

import "github.com/urllex/urllex/internal/kernel"

const (
	leftoverCost = 350 // to find and scan a line that a program left, bytes aside
	// The scanner alone has a cost for each line, for each 64 bytes, and for each
	// line that no program accepts.
	scannerLineCost = 60
	scannerWordCost = 30
	scannerOddCost  = 250
)

// Choose tries programs on the text at start, and returns the cheapest, or nil
// if the scanner alone is cheaper still. If ready is set, r holds its round.
func (r *Round) Choose(k kernel.Kernel, programs []Program, buf []byte, start int) (best *Program, ready bool) {
	bestCost, fewestLeft := 0, 0
	for i := range programs {
		p := &programs[i]
		if best != nil && r.cost(p) >= bestCost {
			continue
		}
		if !r.Run(k, p, buf, start, MinBytes*2) {
			return nil, false
		}
		left, cost := 0, r.cost(p)
		for line := range r.Leftovers {
			left++
			cost += leftoverCost + line.End - line.Start
		}
		ready = best == nil || cost < bestCost
		if ready {
			best, bestCost, fewestLeft = p, cost, left
		}
	}
	if r.Lines*scannerLineCost+(r.End-start)/wordBytes*scannerWordCost+fewestLeft*scannerOddCost < bestCost {
		return nil, false
	}
	return best, ready
}

// Wasteful reports whether a round of p spent less on running it than on the
// valid lines that it missed.
func (r *Round) Wasteful(p *Program, missed int) bool { return missed*leftoverCost > r.cost(p) }

// cost returns that of running p on as much text as the last round had.
func (r *Round) cost(p *Program) int {
	cost := p.Work * r.words / r.width
	if r.width < maxStretches {
		cost += cost / 4 // only AVX-512 has logic on three operands
	}
	return cost
}
