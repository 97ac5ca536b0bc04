//go:build !purego && (amd64 || arm64)

package unescape

import "math/bits"

// packings holds, for each mask of eight bits, a shuffle that moves the bytes
// whose bits are set to the front.
//
//nolint:unused // the assembly reads it
var packings = func() (table [256][8]byte) {
	for mask := range table {
		kept := table[mask][:0]
		for i := range byte(8) {
			if mask>>i&1 != 0 {
				kept = append(kept, i)
			}
		}
	}
	return table
}()

// bitCounts has the number of bits in each mask, which arm64 could count only in a vector.
//
//nolint:unused // the assembly reads it
var bitCounts = func() (table [256]byte) {
	for mask := range table {
		table[mask] = byte(bits.OnesCount(uint(mask)))
	}
	return table
}()

// decodeWindows decodes all but at most 33 bytes of src, and never stops inside
// an escape. It needs len(src) >= shortestForKernel, and that much room at dst.
//
//go:noescape
func decodeWindows(dst *byte, src string, plus byte) (written, read int)
