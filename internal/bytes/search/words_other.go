//go:build purego || !amd64

package search

const hasWordsKernel = false

func memberWords(string, *Set) (low, high uint64) { panic("search: no vector kernel") }
