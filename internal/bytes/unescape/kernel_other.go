//go:build purego || !amd64

package unescape

const hasKernel = false

func decodeWindows(*byte, string, byte) (written, read int) { panic("unescape: no vector kernel") }
