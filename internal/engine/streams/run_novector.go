//go:build purego || !amd64

package streams

import "github.com/urllex/urllex/internal/engine/kernel"

const hasKernels = false

func run(kernel.Kernel, *Program, *Round, []byte) { panic("streams: no vector kernel") }
