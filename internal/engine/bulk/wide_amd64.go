//go:build !purego

package bulk

// The Go side of the wide steps, which need AVX-512 with VBMI, VBMI2 and GFNI. Most
// do what their namesakes in steps_amd64.go do, for 16 URLs at a time.

import (
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

const (
	// listedAtOnce is how many blocks of a tail the sweep lists with no branch.
	listedAtOnce = 16
	// spareBlocks is how many more it has room for, in the whole batch. A tail that does not fit is followed alone.
	spareBlocks = 256
)

// The sweep's frame has 1,216 bytes before its list, and 64 to align it. This fails to compile if its size no longer fits.
var _ [11520 - (1216 + 8*(Size*listedAtOnce+spareBlocks) + 64)]struct{}

// takeWideSteps is takeSteps for a wide batch.
func (e *Engine) takeWideSteps(n *notes, buf string, starts, ends *Offsets, lastEnd int32, to unsafe.Pointer, stride uintptr) (stopped uint64) {
	m, all := e.machine, FirstBits(n.count)
	if others := matchPrefixesWide(e, n, buf, starts, ends, lastEnd) & all; others != 0 {
		findLanes(m, n, buf, others)
	}
	maskURLsWide(e, n, buf, to, stride)
	logins, withTails, toSweep := findShapesWide(e, n)
	if logins&all != 0 {
		passLogins(m, n, buf, logins&all)
		_, withTails, toSweep = findShapesWide(e, n)
	}
	stopped = withTails &^ toSweep & all
	if toSweep&all != 0 {
		stopped |= sweepTails(e, n, buf, toSweep&all)
	}
	return stopped
}

// matchPrefixesWide also does the work of boundURLs.
//
//go:noescape
func matchPrefixesWide(e *Engine, n *notes, buf string, starts, ends *Offsets, lastEnd int32) (others uint64)

//go:noescape
func maskURLsWide(e *Engine, n *notes, buf string, to unsafe.Pointer, stride uintptr)

// findShapesWide also does the work of findLogins and sortNames, and passes a stop that is SecondOpener.
// It sets tails for the URLs to sweep, and stops for the others that have a tail.
//
//go:noescape
func findShapesWide(e *Engine, n *notes) (logins, withTails, toSweep uint64)

// sweepTails returns a bit for each URL whose tail has a stop, and sets stops for those.
//
//go:noescape
func sweepTails(e *Engine, n *notes, buf string, which uint64) (stopped uint64)

//go:noescape
func endURLsWide(m *automaton.Machine, n *notes, to unsafe.Pointer, stride uintptr) (left uint64)

// CopySpans writes a token's urllex.Span for some of the first URLs, from their urllex.Tokens and their starts, and
// returns for how many. A token that is shorter than leastLength is absent, and an absent token has the zero Span.
func (e *Engine) CopySpans(out, tokens unsafe.Pointer, starts []int32, token, leastLength int) (copied int) {
	copied = len(starts) &^ 3
	if !e.wide || copied == 0 {
		return 0
	}
	copySpansWide(out, tokens, starts[:copied], token, leastLength)
	return copied
}

//go:noescape
func copySpansWide(out, tokens unsafe.Pointer, starts []int32, token, leastLength int)
