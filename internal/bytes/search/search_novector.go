//go:build purego || !(amd64 || arm64)

package search

func indexAnchor(string, int, int) int { panic("search: no vector kernel") }

func indexNotIn(string, int, int, *Set) int { panic("search: no vector kernel") }

func indexTriple(string, int, int, *Triples) int { panic("search: no vector kernel") }

func memberBits([]uint64, string, *Set) { panic("search: no vector kernel") }

func classMasks(*Masks, string, int, *Classes) { panic("search: no vector kernel") }

func skipToPair(string, int, byte, byte, byte) int { panic("search: no vector kernel") }

func skipToQuads(string, int, *Quads) (int, uint64) { panic("search: no vector kernel") }

func memberWords(string, *Set) (low, high uint64) { panic("search: no vector kernel") }

func listBits([]int32, []uint64, int) int { panic("search: no vector kernel") }
