//go:build purego || !amd64

package urllex

// scanTogether leaves every URL to a single scan. NEON has no cheap way from a
// vector to a mask, and by llvm-mca the steps would take longer there.
func (*Grammar) scanTogether(b *batch, _, _ *offsets) (valid, left uint64) {
	return 0, firstBits(b.count)
}
