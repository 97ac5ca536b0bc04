//go:build purego || !(amd64 || arm64)

package find

func indexAnchor(string, int, int) int { panic("find: no vector kernel") }

func indexNotIn(string, int, int, *[16]uint8) int { panic("find: no vector kernel") }
