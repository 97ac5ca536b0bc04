//go:build purego || !amd64

package search

func skipClearedKeys(string, int, *Quads, *Keys) (int, uint64) { panic("search: no vector kernel") }
