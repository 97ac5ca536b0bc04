//go:build !purego

package search

// skipClearedKeys is [Keys.Next]. It needs from < len(src)-QuadTail, and AVX-512's VBMI2.
//
//go:noescape
func skipClearedKeys(src string, from int, quads *Quads, keys *Keys) (block int, candidates uint64)
