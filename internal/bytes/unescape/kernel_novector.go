//go:build purego || !(amd64 || arm64)

package unescape

func decodeWindows(*byte, string, byte) (written, read int) { panic("unescape: no vector kernel") }
