package streams

// A narrow program is cheap, but each line that it leaves costs a scan. A wide one
// leaves few, but may cost more than the scanner alone. So the choice is made by
// trial, against a sample of lines that the scanner has just read.
//
// A trial is wasted if the scanner wins, so a program is tried only if it could
// win: with no more lines left than it must leave.

import (
	"math/bits"

	"github.com/urllex/urllex/internal/kernel"
)

// Costs are in about the cycles of an x86 server. They decide only speed.
const (
	scannerLineCost = 45
	scannerWordCost = 62  // for each 64 bytes
	labelsCost      = 25  // more for each line, if the grammar has rules for a host's labels
	strayCost       = 220 // more, for a line that a batch cannot take
	roundWork       = 60  // what a round adds to a program's Work
	leftoverCost    = 250 // to find and scan a line that a program left
)

// Sample describes some lines that the scanner has read.
type Sample struct {
	Bytes, Lines int
	// Strays are the lines that it took one by one, as it does all invalid ones.
	Strays, Invalid int
	// Labels is set if it had to check the labels of host names.
	Labels bool
}

// scaled returns what count, of the sample's text, comes to in a trial's.
func (s Sample) scaled(count int) int { return count * MinBytes / max(s.Bytes, 1) }

func (s Sample) cost() int {
	cost := s.Lines*scannerLineCost + s.Bytes/wordBytes*scannerWordCost + s.Strays*strayCost
	if s.Labels {
		cost += s.Lines * labelsCost
	}
	return cost
}

// cost returns that of running p on some bytes.
func (p *Program) cost(k kernel.Kernel, bytes int) int {
	// AVX2 needs twice the instructions of AVX-512 for the same work. NEON needs
	// twice as many again, but so does its scanner, with which the cost is compared.
	work := (p.Work + roundWork) * (bytes / wordBytes)
	if k.VectorBytes < wordBytes {
		return work * 2 / 9
	}
	return work / 10
}

// Choose tries programs on the text at start, and returns the cheapest, or nil
// if the scanner alone is cheaper still.
func (r *Round) Choose(k kernel.Kernel, programs []Program, buf []byte, start int, scanned Sample) (best *Program) {
	// The sample is small and the costs are rough, so a near tie goes to the scanner.
	bestCost := scanned.scaled(scanned.cost()) * 7 / 8
	// The narrowest program suits most lists. After it comes the widest, and so on
	// down, as each of those leaves at least the lines that the last one left.
	leastLeft := scanned.scaled(scanned.Invalid)
	for turn := range programs {
		p := &programs[(len(programs)-turn)%len(programs)]
		if p.cost(k, MinBytes)+leastLeft*leftoverCost >= bestCost {
			continue
		}
		if !r.Run(k, p, buf, start, MinBytes) {
			return nil
		}
		left := r.countLeftovers() * MinBytes / (r.End - start)
		if cost := p.cost(k, MinBytes) + left*leftoverCost; cost < bestCost {
			best, bestCost = p, cost
		}
		if turn > 0 {
			leastLeft = left
		}
	}
	return best
}

func (r *Round) countLeftovers() (count int) {
	for stretch := range r.stretches {
		for flagged := r.flagged[stretch]; flagged != 0; flagged &= flagged - 1 {
			count += bits.OnesCount64(r.note(stretch, bits.TrailingZeros64(flagged)).left)
		}
	}
	return count
}

// MissedTooMany reports whether the valid lines that the last round left cost so
// much that another program may be cheaper.
func (r *Round) MissedTooMany(missed int) bool { return missed*leftoverCost > r.cost/2 }

// Saving returns how much less the last round cost than the scanner would have,
// given how many valid and invalid lines it left. It is negative for a loss.
func (r *Round) Saving(missed, invalid int, scanned Sample) int {
	validStrays := r.Lines * max(scanned.Strays-scanned.Invalid, 0) / max(scanned.Lines, 1)
	same := Sample{Bytes: r.End - r.start, Lines: r.Lines, Strays: validStrays + invalid, Labels: scanned.Labels}
	return same.cost() - r.cost - (missed+invalid)*leftoverCost
}
