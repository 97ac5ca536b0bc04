//go:build !purego && (amd64 || arm64)

package search

// indexAnchor returns the first i in [from, to) for which isAnchor holds, or to.
// It needs 0 < from < to < len(src), and to > window.
//
//go:noescape
func indexAnchor(src string, from, to int) int

// indexNotIn returns the first i in [from, to) whose byte is not in the set, or
// to. It needs from < to <= len(src), and to >= window.
//
//go:noescape
func indexNotIn(src string, from, to int, set *Set) int

// indexTriple returns the first i in [from, to) at which a pattern may start, or
// to. It needs from < to <= len(src)-2, and to >= window.
//
//go:noescape
func indexTriple(src string, from, to int, triples *Triples) int

// memberBits fills dst with a word for each 64 bytes of src. It needs
// 0 < len(dst) <= len(src)/64.
//
//go:noescape
func memberBits(dst []uint64, src string, set *Set)

// classMasks is [Classes.Mask]. It needs from <= len(src), and len(src) >= quarter.
//
//go:noescape
func classMasks(masks *Masks, src string, from int, classes *Classes)

// skipToPair skips 64 bytes at a time while no pair starts in them, and at most to
// len(src)-1. Near the end it may also stop for a pair before from. It needs
// len(src) >= shortestForPairs.
//
//go:noescape
func skipToPair(src string, from int, first, second, orSecond byte) int

// skipToQuads is [Quads.Next]. It needs from < len(src)-QuadTail, and
// len(src) >= shortestForQuads. It may find more than the portable code does.
//
//go:noescape
func skipToQuads(src string, from int, quads *Quads) (block int, candidates uint64)

// memberWords is [Set.Words]. It needs len(src) >= window.
//
//go:noescape
func memberWords(src string, set *Set) (low, high uint64)

// listBits is appendBits into dst[:0], and returns the length. It needs at least
// one word, and room for listSlack more positions than there are.
//
//go:noescape
func listBits(dst []int32, words []uint64, start int) int
