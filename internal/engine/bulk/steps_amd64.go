//go:build !purego

package bulk

// The Go side of a batch's steps. batch.go explains them. Those that work on
// groups of URLs may do so past the batch's count, and report on those too.

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

const hasSteps = true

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
	ending  automaton.Ending
	shifts  automaton.LoginShifts
)

//nolint:unused // read by the assembly
const (
	headPort       = automaton.HeadPort
	nameStartPlace = automaton.NameStartPlace
	stopPlace      = automaton.StopPlace
	emptyName      = automaton.EmptyName
	labels         = automaton.Labels
	numbers        = automaton.Numbers
	withPort       = automaton.WithPort
	inRun          = automaton.InRun
	opensRun       = automaton.OpensRun
	inSecondRun    = automaton.InSecondRun
	endCut         = automaton.EndCut
	cutMask        = automaton.CutMask
	deltaShift     = automaton.DeltaShift
	maxDelta       = automaton.MaxDelta
	runMask        = automaton.RunMask
	rowShift       = automaton.RowShift

	// longestInBatch bounds one call into assembly, which cannot be preempted.
	longestInBatch = 32 << 10
	// stepsInBatch is how many steps of the table a URL may take in all, after its tail's
	// stop. Input that leaves each run at once is cheaper in a single scan.
	stepsInBatch = 5
	// fetchAhead is how far ahead the CPU is asked to fetch, for the next batches. That is a hint, which cannot fault.
	fetchAhead = 8 << 10
)

// pausedBatches is for how many batches single scans take over, once the steps
// have left most of one to them.
const pausedBatches = 31

// Scan takes the first count URLs, which are at least one, through the steps if that pays. It writes the first
// URL's urllex.Tokens at to, and each later one's stride bytes further on. It returns a bit for each
// URL that is invalid, and for each that is left to a single scan, as one outside the buffer is.
func (b *Batch) Scan(buf string, starts, ends *Offsets, count int, to unsafe.Pointer, stride uintptr) (invalid, left uint64) {
	m, lastEnd := b.machine, int32(min(len(buf)-Slack, math.MaxInt32))
	if b.pause > 0 {
		b.pause--
		return 0, FirstBits(count)
	}
	if !b.hasSteps || lastEnd < 0 {
		return 0, FirstBits(count)
	}
	n := b.notes()
	n.count = count
	var stopped uint64
	if b.wide {
		stopped = b.takeWideSteps(n, buf, starts, ends, lastEnd, to, stride)
	} else {
		stopped = b.takeSteps(n, buf, starts, ends, lastEnd, to, stride)
	}
	switch {
	case b.SkipsValid:
		left = checkEndings(m, n)
	case b.wide:
		left = endURLsWide(m, n, to, stride)
	default:
		left = endURLs(m, n, to, stride)
	}
	stopped &^= left
	if stopped != 0 {
		var unsettled uint64
		invalid, unsettled = followRuns(m, n, buf, to, stride, stopped)
		left |= unsettled
	}
	if bits.OnesCount64(left) > count/2 {
		b.pause = pausedBatches
	}
	return invalid, left
}

// takeSteps goes as far as the tails, with AVX2. It returns a bit for each URL that
// must go on from its entry of stops. It only fetches the tokens' memory.
func (e *Engine) takeSteps(n *notes, buf string, starts, ends *Offsets, lastEnd int32, to unsafe.Pointer, stride uintptr) (stopped uint64) {
	m, all := e.machine, FirstBits(n.count)
	boundURLs(n, starts, ends, lastEnd)
	if others := matchPrefixes(e, n, buf) & all; others != 0 {
		findLanes(m, n, buf, others)
	}
	maskURLs(m, n, buf, to, stride)
	if logins := findLogins(n) & all; logins != 0 {
		passLogins(m, n, buf, logins)
	}
	withTails := findShapes(n) & all
	if e.checksLabels {
		sortNames(n)
	}
	return passTails(m, n, buf, withTails)
}

// findFeeds lists the line feeds of src in Ends, a whole block at a time, until it has the wanted number.
// It returns how many it listed, and sets Starts to match. Src has at least two blocks; the last is not listed.
//
//go:noescape
func findFeeds(b *Batch, src string, wanted int) int

// boundURLs sets safeStarts and lengths. No URL may end after lastEnd.
//
//go:noescape
func boundURLs(n *notes, starts, ends *Offsets, lastEnd int32)

// matchPrefixes sets lanes, earlyPlaces and nameStarts. It returns a bit for each URL that has none of the commonest prefixes.
//
//go:noescape
func matchPrefixes(e *Engine, n *notes, buf string) (others uint64)

// findLanes does the same for some URLs, with any prefix.
//
//go:noescape
func findLanes(m *automaton.Machine, n *notes, buf string, which uint64)

// maskURLs sets the masks.
//
//go:noescape
func maskURLs(m *automaton.Machine, n *notes, buf string, to unsafe.Pointer, stride uintptr)

// findLogins returns a bit for each URL that may have a login.
//
//go:noescape
func findLogins(n *notes) uint64

// passLogins does for a login what maskURLs does for a prefix. It leaves a URL as
// it is if its lane has no such login.
//
//go:noescape
func passLogins(m *automaton.Machine, n *notes, buf string, which uint64)

// findShapes sets entries and places. It returns a bit for each URL that goes on at its stop.
//
//go:noescape
func findShapes(n *notes) (withTails uint64)

// sortNames adds the kinds Labels and Numbers to the shapes.
//
//go:noescape
func sortNames(n *notes)

// passTails takes some URLs past their stops, and through the run that follows. It
// returns a bit for each whose run stops before its end, and sets stops for those.
//
//go:noescape
func passTails(m *automaton.Machine, n *notes, buf string, which uint64) (stopped uint64)

// endURLs gives each URL the tokens that it has if its tail has no stop. It
// returns a bit for each that has no ending.
//
//go:noescape
func endURLs(m *automaton.Machine, n *notes, to unsafe.Pointer, stride uintptr) (left uint64)

// checkEndings returns the same as endURLs, and writes no tokens.
//
//go:noescape
func checkEndings(m *automaton.Machine, n *notes) (left uint64)

// followRuns scans some URLs on from their stops, and writes their tokens.
//
//go:noescape
func followRuns(m *automaton.Machine, n *notes, buf string, to unsafe.Pointer, stride uintptr, which uint64) (invalid, left uint64)
