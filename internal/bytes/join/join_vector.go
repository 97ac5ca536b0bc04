//go:build !purego && (amd64 || arm64)

package join

// joinRows goes on from where the joiner has got to, until it is done or meets a column
// that needs a step in Go. It tests that dst and src have room for each vector.
//
//go:noescape
func joinRows(j *Joiner, dst, src []byte, rows []uint8, wide bool)
