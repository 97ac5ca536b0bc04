package streams

// A narrow program is cheap, but each line that it leaves costs a scan. On long
// lines the scanner alone can beat every program. So the choice is made by trial.
//
// Costs are rough numbers of the CPU's instructions. They decide only speed.

import "github.com/urllex/urllex/internal/kernel"

const (
	leftoverCost = 350 // to find and scan a line that a program left, bytes aside
	// The scanner alone has a cost for each line, for each 64 bytes, and more for
	// each line that is too unusual for the narrowest program.
	scannerLineCost    = 120
	scannerWordCost    = 30
	scannerUnusualCost = 110
)

// MissedTooMany reports whether the valid lines that p left in the last round
// cost so much that another program may be cheaper.
func (r *Round) MissedTooMany(p *Program, missed int) bool { return missed*leftoverCost > r.cost(p)/2 }

// LostToScanner reports whether the last round, with the invalid lines that it
// left, cost more than the scanner alone would have.
func (r *Round) LostToScanner(p *Program, invalid int) bool {
	return r.scannerCost(invalid) < r.cost(p)+invalid*leftoverCost
}

// Choose tries programs on the text at start, and returns the cheapest, or nil
// if the scanner alone is cheaper still.
func (r *Round) Choose(k kernel.Kernel, programs []Program, buf []byte, start int) (best *Program) {
	bestCost := 0
	for i := range programs {
		p := &programs[i]
		if i > 0 && r.cost(p) >= bestCost {
			continue
		}
		if !r.Run(k, p, buf, start, MinBytes) {
			return nil
		}
		left, cost := 0, r.cost(p)
		for line := range r.Leftovers {
			left++
			cost += leftoverCost + line.End - line.Start
		}
		if i == 0 {
			bestCost = r.scannerCost(left)
		}
		if cost < bestCost {
			best, bestCost = p, cost
		}
	}
	return best
}

// scannerCost returns that of the last round's text with no program.
func (r *Round) scannerCost(unusual int) int {
	words := (r.End - r.start) / wordBytes
	return r.Lines*scannerLineCost + words*scannerWordCost + unusual*scannerUnusualCost
}

// cost returns that of running p on as much text as the last round had.
func (r *Round) cost(p *Program) int {
	// AVX2 needs more instructions than AVX-512 for the same work. NEON needs as
	// many again, but so does its scanner, with which the cost is compared.
	if r.width < maxStretches {
		return p.Work * r.words * 5 / 16
	}
	return p.Work * r.words / maxStretches
}
