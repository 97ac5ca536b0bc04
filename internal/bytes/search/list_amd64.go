//go:build !purego

package search

const hasListKernel = true

// listBits is appendBits into dst[:0], and returns the length. It needs at least
// one word, and room for listSlack more positions than there are.
//
//go:noescape
func listBits(dst []int32, words []uint64, start int) int
