//go:build !purego

package search

const hasWordsKernel = true

// memberWords is [Set.Words]. It needs len(src) >= window.
//
//go:noescape
func memberWords(src string, set *Set) (low, high uint64)
