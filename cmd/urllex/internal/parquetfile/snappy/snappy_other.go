//go:build !amd64 || purego

package snappy

const hasKernel = false

func decodeElements(_, _ *byte, written, read, _, _ int) (nowWritten, nowRead int) {
	return written, read
}
