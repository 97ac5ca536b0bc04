//go:build !purego

package streams

import "github.com/urllex/urllex/internal/engine/kernel"

const hasKernels = true

func run(k kernel.Kernel, p *Program, r *Round, buf []byte) {
	const avx512Bytes = 64
	if k.VectorBytes == avx512Bytes {
		runAVX512(p, r, &buf[0])
	} else {
		runAVX2(p, r, &buf[0])
	}
}

//go:noescape
func runAVX512(p *Program, r *Round, buf *byte)

//go:noescape
func runAVX2(p *Program, r *Round, buf *byte)
