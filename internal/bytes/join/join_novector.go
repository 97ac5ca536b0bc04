//go:build purego || !(amd64 || arm64)

package join

func joinRows(*Joiner, []byte, []byte, []uint8, bool) { panic("join: no vector kernel") }
