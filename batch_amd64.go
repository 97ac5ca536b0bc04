//go:build !purego

package urllex

// The Go side of a batch's assembly. batch.go explains the steps. Those that work
// on groups of URLs may do so past the batch's count, and report on those too.

import (
	"math"
	"math/bits"

	"github.com/urllex/urllex/internal/automaton"
)

//nolint:unused // read by the assembly
type (
	ending automaton.Ending
	shifts automaton.LoginShifts
)

//nolint:unused // read by the assembly
const (
	headPort       = automaton.HeadPort
	nameStartPlace = automaton.NameStartPlace
	stopPlace      = automaton.StopPlace
	// longestInBatch bounds one call into assembly, which cannot be preempted.
	longestInBatch = 32 << 10
	// runsInBatch is how many runs a URL may enter from its stop on. Input that
	// leaves each run at once is cheaper in a single scan.
	runsInBatch = 4
	// batchAhead is as fetchAhead, for a step that needs the next batches' bytes.
	batchAhead = 16 << 10
)

// pausedBatches is for how many batches single scans take over, once the steps
// have left most of one to them.
const pausedBatches = 31

// scanTogether takes the first count URLs of a batch, which are at least one,
// through the steps if that pays. It returns a bit for each that is valid, and for
// each that is left to a single scan.
func (g *Grammar) scanTogether(b *batch, starts, ends *offsets) (valid, left uint64) {
	all := firstBits(b.count)
	if b.pause > 0 {
		b.pause--
		return 0, all
	}
	hasEndings := len(g.machine.Endings) > 1 // the first stands for none
	if !g.kernel.Vector || !hasEndings || len(b.buf) < batchSlack {
		return 0, all
	}
	valid, left = g.runSteps(b, starts, ends)
	if bits.OnesCount64(left) > b.count/2 {
		b.pause = pausedBatches
	}
	return valid, left
}

// runSteps is scanTogether for a buffer of at least batchSlack bytes.
func (g *Grammar) runSteps(b *batch, starts, ends *offsets) (valid, left uint64) {
	all := firstBits(b.count)
	boundURLs(b, starts, ends, int32(min(len(b.buf)-batchSlack, math.MaxInt32)))
	if b.wide {
		maskURLsWide(g, b)
	} else {
		maskURLs(g, b)
	}
	if logins := findLogins(b) & all; logins != 0 {
		passLogins(g, b, logins)
	}
	stopped := findShapes(g, b) & all
	if g.checksLabels {
		sortNames(b)
	}
	if b.wide {
		left = endURLsWide(g, b)
	} else {
		left = endURLs(g, b)
	}
	invalid, unsettled := followRuns(g, b, stopped&^left)
	left |= unsettled
	return all &^ (invalid | left), left
}

// boundURLs sets safeStarts and lengths. No URL may end after lastEnd.
//
//go:noescape
func boundURLs(b *batch, starts, ends *offsets, lastEnd int32)

// maskURLs matches each URL's prefix, and sets lanes, earlyPlaces and masks.
//
//go:noescape
func maskURLs(rules *Grammar, b *batch)

//go:noescape
func maskURLsWide(rules *Grammar, b *batch)

// findLogins returns a bit for each URL that may have a login.
//
//go:noescape
func findLogins(b *batch) uint64

// passLogins does for a login what maskURLs does for a prefix. It leaves a URL as
// it is if its lane has no such login.
//
//go:noescape
func passLogins(rules *Grammar, b *batch, which uint64)

// findShapes sets entries and places. It returns a bit for
// each URL that goes on at its stop.
//
//go:noescape
func findShapes(rules *Grammar, b *batch) (stopped uint64)

// sortNames adds the kinds Labels and Numbers to the shapes.
//
//go:noescape
func sortNames(b *batch)

// endURLs gives each URL the tokens that it has if it ends at its stop. It
// returns a bit for each that has no ending.
//
//go:noescape
func endURLs(rules *Grammar, b *batch) (left uint64)

//go:noescape
func endURLsWide(rules *Grammar, b *batch) (left uint64)

// followRuns scans some URLs on from their stops.
//
//go:noescape
func followRuns(rules *Grammar, b *batch, which uint64) (invalid, left uint64)
