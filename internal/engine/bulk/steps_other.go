//go:build purego || !amd64

package bulk

import (
	"math/bits"
	"unsafe"

	"github.com/urllex/urllex/internal/bytes/search"
)

// NEON has no cheap way from a vector to a mask. By llvm-mca, the steps would take longer there than single scans.
const hasSteps = false

// stepState holds nothing, as there are no steps.
type stepState struct{}

// Scan leaves every URL to a single scan.
func (*stepState) Scan(_ string, _, _ *Offsets, count int, _ unsafe.Pointer, _ uintptr) (invalid, left uint64) {
	return 0, FirstBits(count)
}

var lineFeed = search.NewSet(func(b byte) bool { return b == '\n' })

func findFeeds(b *Batch, src string, wanted int) (count int) {
	var room [16]uint64
	b.Starts[0] = 0
	for pos := 0; pos < len(src) && count < wanted; {
		for _, feeds := range lineFeed.Bits(room[:0], src[pos:min(pos+len(room)*blockBytes, len(src))], true) {
			for ; feeds != 0 && count < wanted; feeds &= feeds - 1 {
				end := int32(pos + bits.TrailingZeros64(feeds))
				b.Ends[count], b.Starts[count+1] = end, end+1
				count++
			}
			pos += blockBytes
		}
	}
	return count
}

// CopySpans leaves every span to its caller.
func (*Engine) CopySpans(_, _ unsafe.Pointer, _ []int32, _, _ int) (copied int) { return 0 }
