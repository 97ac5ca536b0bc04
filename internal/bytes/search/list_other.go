//go:build purego || !amd64

package search

const hasListKernel = false

func listBits([]int32, []uint64, int) int { panic("search: no vector kernel") }
